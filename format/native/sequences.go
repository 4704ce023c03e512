package native

import (
	"slices"

	"go.yaml.in/yaml/v4"

	"espalier/format/sheet"
	"espalier/tree"
)

// readChanges reads the start and the transitions of a classification whose classes have been read.
func (r *reader) readChanges(node *tree.Node, start, transitions *yaml.Node) {
	if start == nil && transitions == nil || len(r.errs) > 0 {
		return
	}
	index := tree.NewIndex(node)
	class := func(name *yaml.Node) string {
		id, err := index.ClassOf(node.ID, r.scalar(name))
		r.check(name, err)
		if err != nil {
			return ""
		}
		return index.Node(id).Name
	}
	if !isEmpty(start) {
		node.Changes.Start = class(start)
	}
	transitions = r.as(transitions, yaml.MappingNode, "expected classes with lists here, such as \"Off: [Standby]\"")
	if transitions == nil {
		return
	}
	node.Changes.IsRestricted = true
	isListed := map[tree.NamedTransition]bool{}
	for pair := range slices.Chunk(transitions.Content, 2) {
		from := class(pair[0])
		for _, to := range r.list(pair[1]) {
			t := tree.NamedTransition{From: from, To: class(to)}
			if t.From != t.To && !isListed[t] { // a class may always stay
				node.Changes.Transitions = append(node.Changes.Transitions, t)
			}
			isListed[t] = true
		}
	}
}

func transitionsNode(node *tree.Node) *yaml.Node {
	if !node.Changes.IsRestricted {
		return nil
	}
	var item mapping
	lists := map[string]*yaml.Node{}
	for _, t := range node.Changes.Transitions {
		if lists[t.From] == nil {
			lists[t.From] = &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
			item = append(item, text(t.From), lists[t.From])
		}
		lists[t.From].Content = append(lists[t.From].Content, text(t.To))
	}
	if len(item) == 0 {
		return item.flow()
	}
	return item.block()
}

// readStates makes a test a sequence. The cells of extra columns are those of its first state.
func (r *reader) readStates(test *tree.Test, list *yaml.Node, columns []column) {
	items := r.list(list)
	if len(items) == 0 || len(items) > tree.MaxStates {
		r.fail(list, "a sequence has from 1 to %d states, and this one has %d", tree.MaxStates, len(items))
		return
	}
	for at, item := range items {
		state := tree.State{Position: r.position(item), Comments: commentsOf(item)}
		choices := item
		if item.Kind == yaml.MappingNode {
			fields := r.fields(item, "choices", "time", "description", "expected")
			choices = fields["choices"]
			state.Time = r.duration(fields["time"])
			state.Description = r.scalar(fields["description"])
			state.Expected = r.scalar(fields["expected"])
		}
		line := tree.Test{Turns: test.Turns}
		r.readChoices(&line, item, choices, columns)
		state.Classes = line.Classes
		test.Turns = line.Turns
		if at == 0 {
			test.Extra = line.Extra
		} else if slices.ContainsFunc(line.Extra, func(cell string) bool { return cell != "" }) {
			r.fail(item, "only the first state of a sequence has cells in extra columns; move the text there")
		}
		test.States = append(test.States, state)
	}
}

// sequence continues the list of a suite's tests. head has all of the test but its states.
func (o *output) sequence(head line, test *tree.Test, layout *sheet.Layout) {
	var states []*yaml.Node
	for at, state := range test.States {
		marks := test.Line(at)
		if at > 0 {
			marks.Extra = nil
		}
		item := mapping{}.
			with("choices", text(joinCells(layout.Cells(marks)))).
			with("time", literal(tree.FormatDuration(state.Time))).
			with("description", optional(state.Description)).
			with("expected", optional(state.Expected))
		states = append(states, withComments(item.shortest(), state.Comments))
	}
	item := mapping(head.node().Content).with("states", &yaml.Node{Kind: yaml.SequenceNode, Content: states})
	o.item(innerIndent, withComments(item.block(), test.Comments))
}
