package pict

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"espalier/tree"
)

var (
	ownOrder  = regexp.MustCompile(`\s*@\s*\d+$`)
	weighted  = regexp.MustCompile(`^(.*\S)\s*\(\s*(\d+(?:\.\d*)?)\s*\)$`)
	reference = regexp.MustCompile(`^<(.+)>$`)
)

func (r *reader) adopt(parent *tree.Node, node tree.Node) *tree.Node {
	r.lastNode++
	node.ID = r.lastNode
	parent.Children = append(parent.Children, &node)
	// References can double the size of a model on every line.
	if err := node.CheckLimits(int(r.lastNode-r.doc.Root.ID), 1); err != nil && len(r.faults) == 0 {
		r.faults = append(r.faults, err)
	}
	return &node
}

func (r *reader) readParameter(line piece) {
	colon := strings.IndexByte(line.text, ':')
	if colon < 0 {
		colon = strings.IndexByte(line.text, ',')
	}
	if colon < 0 || strings.HasSuffix(line.text, ";") && strings.ContainsAny(line.text[:colon], "=<>") {
		r.fail(line.at, "expected a parameter, as in \"Name: first, second\", or a constraint with its names in [brackets]")
		return
	}
	name := line.slice(0, colon).text
	if strings.HasPrefix(name, "$") {
		r.fail(line.at, "%s is a result parameter, which Espalier does not read; remove the $ to combine it like the others", name)
		return
	}
	if order := ownOrder.FindString(name); order != "" {
		name = strings.TrimSuffix(name, order)
		r.note(line.at, "the order given for %q is not carried over; it is combined at the suite's strength", name)
	}
	if !strings.Contains(line.text, ":") {
		r.note(line.at, "this line has no colon, so its first item %q is read as a parameter's name", name)
	}
	parameter := r.adopt(r.doc.Root, tree.Node{Kind: tree.Classification, Name: name, Position: line.at})
	r.readValues(parameter, line.slice(colon+1, len(line.text)))
	r.parameters[strings.ToLower(name)] = parameter
}

func (r *reader) readValues(parameter *tree.Node, list piece) {
	values := list.split(",")
	if len(values) == 1 && strings.ContainsAny(list.text, ";\t，") {
		r.note(list.at, "%q has only one value; separate values with commas if you meant several", parameter.Name)
	}
	bareNames := map[string]int{}
	for _, value := range values {
		bare, _ := splitWeight(value.text)
		bareNames[bare]++
	}
	seen := map[string]bool{}
	for _, value := range values {
		if value.text == "" || seen[value.text] {
			r.noteSkipped(parameter, value, len(values))
			continue
		}
		seen[value.text] = true
		if other := r.referredTo(value.text); other != nil {
			for i := 0; i < len(other.Children) && len(r.faults) == 0; i++ {
				r.adopt(parameter, *other.Children[i]).Position = value.at
			}
			continue
		}
		bare, weight := splitWeight(value.text)
		if weight.Set && bareNames[bare] > 1 {
			r.note(value.at, "%q keeps its whole name, since without the number it would equal another value", value.text)
			bare, weight = value.text, tree.Weight{}
		}
		r.adopt(parameter, newClass(bare, weight, value.at))
	}
}

func (r *reader) noteSkipped(parameter *tree.Node, value piece, values int) {
	if value.text != "" {
		r.note(value.at, "%q occurs twice in %q, and is read once", value.text, parameter.Name)
	} else if values > 1 {
		r.note(value.at, "an empty value of %q is left out; give it a name, such as (empty), to test it", parameter.Name)
	}
}

func (r *reader) referredTo(value string) *tree.Node {
	if parts := reference.FindStringSubmatch(value); parts != nil {
		return r.parameters[strings.ToLower(strings.TrimSpace(parts[1]))]
	}
	return nil
}

// splitWeight takes a final (n) off a value, if n is at least 1.
func splitWeight(value string) (string, tree.Weight) {
	if parts := weighted.FindStringSubmatch(value); parts != nil {
		if weight, err := tree.Usage.Parse(parts[2]); err == nil && weight.Value >= 1 {
			return parts[1], tree.Weight{Value: math.Trunc(weight.Value), Set: true}
		}
	}
	return value, tree.Weight{}
}

func newClass(value string, weight tree.Weight, at tree.Position) tree.Node {
	class := tree.Node{Kind: tree.Class, Name: value, Usage: weight, Position: at}
	names := strings.Split(value, "|")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	if len(names) > 1 && !slices.Contains(names, "") {
		class.Name, class.Aliases = names[0], names[1:]
	}
	if name, negative := strings.CutPrefix(class.Name, "~"); negative && name != "" {
		class.Name, class.Invalid = strings.TrimSpace(name), true
	}
	return class
}

// weighUnweighted gives PICT's default weight to the siblings of weighted values.
func (r *reader) weighUnweighted() {
	for _, parameter := range r.doc.Root.Children {
		if !slices.ContainsFunc(parameter.Children, func(class *tree.Node) bool { return class.Usage.Set }) {
			continue
		}
		for _, class := range parameter.Children {
			if !class.Usage.Set {
				class.Usage = tree.Weight{Value: 1, Set: true}
			}
		}
	}
}
