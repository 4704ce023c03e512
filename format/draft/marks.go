package draft

import (
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree/outline"
)

// mark may follow tags such as [smoke], by which FMPict selects nodes.
var mark = lazyregexp.New(`^(\[\w+\]\s*)*[@＠]\s*`)

// followMarks gives each item its role, if the draft marks any classification. The marks are those of FMPict.
func followMarks(b *builder.Builder, top *outline.Item) {
	m := marks{b, map[*outline.Item]bool{}, map[string]bool{}}
	if !m.find(top) {
		return
	}
	if !m.above[top] { // the only classification is at the centre
		centre := *top
		*top = outline.Item{Name: top.Name, At: top.At, Children: []*outline.Item{&centre}}
	}
	m.assignBranches(top)
}

type marks struct {
	*builder.Builder
	// above has the items with a mark somewhere beneath them.
	above map[*outline.Item]bool
	// shared has the names of the lists that FMPict would copy to other places.
	shared map[string]bool
}

// find takes the marks off the names, and reports whether there is one at the item or beneath it.
func (m marks) find(item *outline.Item) bool {
	if item.IsLeaf() { // @home is a class
		return false
	}
	if found := mark.FindString(item.Name); found != "" {
		item.Name = item.Name[len(found):]
		item.Role = outline.Classification
	}
	if name, isShared := strings.CutPrefix(item.Name, ">"); isShared {
		m.shared["<"+name] = true
	}
	for _, child := range item.Children {
		if m.find(child) {
			m.above[item] = true
		}
	}
	return m.above[item] || isMarked(item)
}

func isMarked(item *outline.Item) bool { return item.Role == outline.Classification }

func (m marks) assignBranches(parent *outline.Item) {
	m.dropComments(parent)
	parent.Children = slices.DeleteFunc(parent.Children, func(item *outline.Item) bool {
		isLoose := !isMarked(item) && !m.above[item]
		if isLoose {
			m.Note(item.At, "%q is not marked as a classification and is no class of one, so it is left out", item.Name)
		}
		return isLoose
	})
	for _, item := range parent.Children {
		if isMarked(item) && !slices.ContainsFunc(item.Children, isMarked) {
			m.assignClasses(item)
		} else {
			item.Role = outline.Composition
			m.assignBranches(item)
		}
	}
}

func (m marks) assignClasses(parent *outline.Item) {
	m.dropComments(parent)
	for _, item := range parent.Children {
		if item.IsLeaf() && m.shared[item.Name] {
			m.Fail(item.At, "%q stands for the items under %q, and Espalier follows no such link; copy them here",
				item.Name, ">"+item.Name[1:])
		}
		item.Role = outline.Class
		if m.above[item] {
			m.assignBranches(item)
		} else {
			m.assignClasses(item)
		}
	}
}

func (m marks) dropComments(parent *outline.Item) {
	parent.Children = slices.DeleteFunc(parent.Children, func(item *outline.Item) bool {
		isComment := strings.HasPrefix(item.Name, "#")
		if isComment {
			m.Note(item.At, "%q starts with #, so it is a comment and is left out", item.Name)
		}
		return isComment
	})
}
