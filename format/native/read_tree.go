package native

import (
	"cmp"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
	"espalier/tree/rule"
)

// newNode counts nodes and depth as they come, since aliases can multiply them without end.
func (r *reader) newNode(item *yaml.Node, kind tree.Kind, depth int) *tree.Node {
	r.lastNode++
	node := &tree.Node{ID: r.lastNode, Kind: kind, Position: r.position(item), Comments: commentsOf(item)}
	if err := node.CheckLimits(int(r.lastNode-r.doc.Root.ID), depth); err != nil {
		r.errs = append(r.errs, err)
		r.overLimit = true
	}
	return node
}

func (r *reader) readEach(list *yaml.Node, read func(item *yaml.Node) *tree.Node) []*tree.Node {
	var nodes []*tree.Node
	for _, item := range r.list(list) {
		if !r.shouldStop() {
			nodes = append(nodes, read(r.resolve(item)))
		}
	}
	return nodes
}

func (r *reader) readBranches(list *yaml.Node, depth int) []*tree.Node {
	return r.readEach(list, func(item *yaml.Node) *tree.Node {
		if valueOf(item, "composition") != nil {
			node := r.newNode(item, tree.Composition, depth)
			fields := r.fields(item, "composition", "description", "tree", "use", "weights", "was")
			node.Name = r.scalar(fields["composition"])
			node.Description = r.scalar(fields["description"])
			if fields["use"] != nil {
				r.readUse(node, fields, depth)
				return node
			}
			if own := cmp.Or(fields["weights"], fields["was"]); own != nil {
				r.fail(own, "only a composition that uses a part can have this key")
			}
			node.Children = r.readBranches(fields["tree"], depth+1)
			return node
		}
		node := r.newNode(item, tree.Classification, depth)
		fields := r.fields(item, "classification", "composition", "was", "description", "output", "classes",
			"setup", "start", "transitions")
		node.Name = r.scalar(r.required(item, fields, "classification"))
		node.Was = r.texts(fields["was"])
		node.Description = r.scalar(fields["description"])
		node.Setup = r.duration(fields["setup"])
		node.IsOutput = r.boolean(fields["output"], false)
		node.Children = r.readEach(fields["classes"], func(item *yaml.Node) *tree.Node {
			class := r.readClass(item, depth+1)
			if class.When != "" && !node.IsOutput {
				r.fail(item, "only a class of an output has a condition; give %q the key \"output: true\"", node.Name)
			}
			return class
		})
		r.readChanges(node, fields["start"], fields["transitions"])
		return node
	})
}

func (r *reader) readClass(item *yaml.Node, depth int) *tree.Node {
	node := r.newNode(item, tree.Class, depth)
	if item.Kind != yaml.MappingNode {
		node.Name = r.scalar(item)
		return node
	}
	fields := r.fields(item, "class", "when", "was", "description", "number", "usage", "error", "cost", "invalid",
		"aliases", "take_turns", "values", "requirements", "tree")
	node.Name = r.scalar(r.required(item, fields, "class"))
	node.Was = r.texts(fields["was"])
	node.Description = r.scalar(fields["description"])
	if value := fields["number"]; !isEmpty(value) {
		number, err := rule.ParseNumber(r.scalar(value))
		r.check(value, err)
		node.Number = number
	}
	node.Invalid = r.boolean(fields["invalid"], false)
	node.When = r.ruleText(fields["when"])
	r.readWeights(node, fields)
	node.Aliases = r.texts(fields["aliases"])
	node.TakesTurns = r.boolean(fields["take_turns"], false)
	node.Values = r.texts(fields["values"])
	node.Requirements = r.texts(fields["requirements"])
	node.Children = r.readBranches(fields["tree"], depth+1)
	return node
}

// readWeights sets the figures that have a key. [noWeight] unsets one.
func (r *reader) readWeights(class *tree.Node, fields map[string]*yaml.Node) {
	for _, figure := range tree.Figures {
		value := fields[string(figure)]
		if value != nil {
			*class.Weight(figure) = tree.Weight{}
		}
		if !isEmpty(value) && value.Value != noWeight {
			weight, err := figure.Parse(r.scalar(value))
			r.check(value, err)
			*class.Weight(figure) = weight
		}
	}
}
