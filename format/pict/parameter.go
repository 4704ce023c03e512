package pict

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"espalier/format/builder"
	"espalier/tree"
	"espalier/tree/rule"
)

// emptyValue is the class for a value without a name. Rules find it as "".
const emptyValue = "(empty)"

func (r *reader) readParameters(lines []builder.Line) {
	declarations := r.declarationsIn(lines)
	hasPlainComma := slices.ContainsFunc(declarations, (*declaration).hasPlainComma)
	for _, d := range declarations {
		if r.Failed() {
			return
		}
		r.readParameter(d, r.valuesOf(d, r.commaOf(d, hasPlainComma)))
	}
}

func (r *reader) readParameter(d *declaration, values []builder.Piece) {
	name := d.name.Text
	order := 0
	parent := r.Doc.Root
	if parts := ordered.FindStringSubmatch(name); parts != nil {
		name = parts[1]
		order, _ = strconv.Atoi(parts[2]) // too many digits give the largest number, which has no effect
	}
	if other := r.parameters[rule.Fold(name)]; other != nil && other.Name == name {
		r.Fail(d.name.At, "%q occurs twice as a parameter; rename or remove one", name)
	}
	if strings.HasPrefix(name, ResultPrefix) {
		parent = r.results
		order = 0
	}
	parameter := r.Add(parent, tree.Node{
		Kind:     tree.Classification,
		Name:     name,
		Position: d.name.At,
		Comments: builder.Comments(d.comments),
	})
	if order > 0 {
		r.orders = append(r.orders, ownOrder{parameter, order})
	}
	r.readValues(parameter, values)
	r.NoteDoubtfulValues(parameter)
	r.parameters[rule.Fold(name)] = parameter
}

func (r *reader) readValues(parameter *tree.Node, values []builder.Piece) {
	bareNames := map[string]int{}
	for _, value := range values {
		bare, _ := splitWeight(value.Text)
		bareNames[bare]++
	}
	added := map[string]*tree.Node{}
	for _, value := range values {
		if r.Failed() {
			return
		}
		for _, class := range r.classesOf(parameter, value, bareNames) {
			first := added[class.Name]
			if first != nil && first.Invalid == class.Invalid && slices.Equal(first.Aliases, class.Aliases) {
				r.noteRepeated(parameter.Name, builder.Piece{Text: class.Name, At: value.At})
				continue
			}
			class.Position = value.At
			r.Doc.MarksBadInput = r.Doc.MarksBadInput || class.Invalid
			added[class.Name] = r.Add(parameter, class)
		}
	}
}

func (r *reader) noteRepeated(parameter string, value builder.Piece) {
	r.NoteOnce(value.At, "%q occurs twice in %q, and is read once", value.Text, parameter)
}

// classesOf returns the class that a value stands for, or those of the parameter that it refers to.
func (r *reader) classesOf(parameter *tree.Node, value builder.Piece, bareNames map[string]int) []tree.Node {
	if parts := reference.FindStringSubmatch(value.Text); parts != nil {
		if other := r.parameters[rule.Fold(strings.TrimSpace(parts[1]))]; other != nil {
			var classes []tree.Node
			for _, class := range other.Children {
				classes = append(classes, *class)
			}
			return classes
		}
	}
	if value.Text == "" {
		r.Note(value.At, "%q has an empty value, which PICT tests too, so it becomes the class %s; "+
			"remove the comma if that is not meant", parameter.Name, emptyValue)
		return []tree.Node{{Kind: tree.Class, Name: emptyValue, Aliases: []string{""}}}
	}
	bare, weight := splitWeight(value.Text)
	if weight.Set && bareNames[bare] > 1 {
		r.Note(value.At,
			"%q keeps its whole name, since without the number it would equal another value", value.Text)
		return []tree.Node{newClass(value.Text, tree.Weight{})}
	}
	return []tree.Node{newClass(bare, weight)}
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

func newClass(value string, weight tree.Weight) tree.Node {
	class := tree.Node{Kind: tree.Class, Name: value, Usage: weight}
	names := strings.Split(value, "|")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	if len(names) > 1 && !slices.Contains(names, "") {
		class.Name, class.Aliases = names[0], names[1:]
		class.TakesTurns = true
	}
	if name, negative := strings.CutPrefix(class.Name, "~"); negative && name != "" {
		class.Name = strings.TrimSpace(name)
		class.Invalid = true
	}
	return class
}

// noteSharedAliases points at the aliases that no test will show.
func (r *reader) noteSharedAliases() {
	for class := range r.Doc.Root.All() {
		if class.TakesTurns && len(r.Index.NamesOf(class)) <= len(class.Aliases) {
			r.Note(class.Position, "an alias of %q repeats another name, so no test shows it", class.Name)
		}
	}
}

// weighUnweighted gives PICT's default weight to the siblings of weighted values.
func (r *reader) weighUnweighted() {
	for _, parameter := range r.Doc.Root.Children {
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
