package native

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v4"

	"espalier/internal/spelling"
	"espalier/tree"
)

// noWeight is for a figure that a part has, and a use of it has not.
const noWeight = "none"

// writtenPart is an item of the list of parts. Its tree is read anew for each use.
type writtenPart struct {
	name        string
	item        *yaml.Node
	tree, rules *yaml.Node
	// isOpen is true while the part is being read, and isUsed once it has been.
	isOpen, isUsed bool
}

func (r *reader) listParts(list *yaml.Node) {
	r.partsByName = map[string]*writtenPart{}
	for _, item := range r.list(list) {
		item = r.resolve(item)
		fields := r.fields(item, "part", "tree", "rules")
		part := &writtenPart{item: item, tree: fields["tree"], rules: fields["rules"]}
		part.name = r.scalar(r.required(item, fields, "part"))
		if part.name == "" && len(r.errs) == 0 {
			r.fail(item, "this part has no name; give it one")
		} else if r.partsByName[part.name] != nil {
			r.fail(item, "two parts are named %q; rename one", part.name)
		}
		r.parts = append(r.parts, part)
		r.partsByName[part.name] = part
		if comments := commentsOf(item); comments != nil {
			if r.doc.PartComments == nil {
				r.doc.PartComments = map[string]tree.Comments{}
			}
			r.doc.PartComments[part.name] = comments
		}
	}
}

// readUse fills a composition with the nodes of the part that it uses, if it uses one.
func (r *reader) readUse(use *tree.Node, fields map[string]*yaml.Node, depth int) {
	at := fields["use"]
	name := r.scalar(at)
	part := r.partsByName[name]
	switch {
	case part == nil:
		r.check(at, spelling.Unknown("part", name, slices.Sorted(maps.Keys(r.partsByName))))
	case fields["tree"] != nil:
		r.fail(at, "a composition has either a use or a tree; remove one")
	case part.isOpen:
		r.fail(at, "the part %q cannot use itself", name)
	default:
		r.fillUse(use, part, depth)
		use.HasOwnWeights = fields["weights"] != nil
		r.readByPath(use, fields["weights"], r.readOwnWeights)
		r.readByPath(use, fields["was"], func(node *tree.Node, value *yaml.Node) { node.Was = r.texts(value) })
	}
}

func (r *reader) fillUse(use *tree.Node, part *writtenPart, depth int) {
	part.isOpen = true
	use.Part = part.name
	use.Children = r.readBranches(part.tree, depth+1)
	part.isOpen = false
	part.isUsed = true
}

// readByPath reads what a use has of its own. Each key is the whole path of a node in it.
func (r *reader) readByPath(use *tree.Node, byPath *yaml.Node, read func(*tree.Node, *yaml.Node)) {
	byPath = r.as(byPath, yaml.MappingNode, "expected paths and values here, such as \"Sensor/Valid: …\"")
	if byPath == nil || len(r.errs) > 0 {
		return
	}
	for pair := range slices.Chunk(byPath.Content, 2) {
		path := r.scalar(pair[0])
		if node := use.At(path); node != nil {
			read(node, pair[1])
			continue
		}
		var paths []string
		index := tree.NewIndex(use)
		for node := range use.All() {
			paths = append(paths, index.PathWithin(use, node.ID))
		}
		r.check(pair[0], spelling.Unknown("path", path, paths[1:]))
	}
}

func (r *reader) readOwnWeights(class *tree.Node, weights *yaml.Node) {
	if class.Kind != tree.Class {
		r.fail(weights, "%q is a %s, and only classes have weights", class.Name, class.Kind)
	}
	r.readWeights(class, r.fields(weights, "usage", "error", "cost"))
}

// readUnusedParts gives each part that the tree does not use a use in a document of its own.
func (r *reader) readUnusedParts() {
	root := &tree.Node{ID: r.doc.Root.ID, Kind: tree.Composition}
	for _, part := range r.parts {
		if !part.isUsed && !r.shouldStop() {
			use := r.newNode(part.item, tree.Composition, 1)
			use.Name = part.name
			r.fillUse(use, part, 1)
			root.Children = append(root.Children, use)
		}
	}
	if len(root.Children) == 0 || len(r.errs) > 0 {
		return
	}
	if err := root.Validate(); err != nil {
		r.errs = append(r.errs, err)
		return
	}
	r.doc.Unused = &tree.Document{Root: root, Rules: r.readRulesOfParts(tree.NewIndex(root))}
}

func (r *reader) readRulesOfParts(index *tree.Index) []tree.Rule {
	var rules []tree.Rule
	for _, name := range index.Parts() {
		for _, item := range r.list(r.partsByName[name].rules) {
			rules = append(rules, r.readRule(item, name, index))
		}
	}
	return rules
}

// treeWriter turns the nodes of a document into YAML.
type treeWriter struct {
	index *tree.Index
	// definitions has the use that stands for each part.
	definitions map[string]*tree.Node
	// isInPart is true within the list of parts. Earlier names are left out there, as each use has its own.
	isInPart bool
}

// partsNode returns the list of parts, and the writer for the tree that uses them.
func partsNode(doc *tree.Document, index *tree.Index) (*yaml.Node, treeWriter) {
	w := treeWriter{index: index, definitions: map[string]*tree.Node{}}
	var items []*yaml.Node
	add := func(from *tree.Document, index *tree.Index) {
		isDefined := func(part string) bool { return w.definitions[part] != nil }
		parts := slices.DeleteFunc(slices.Clone(index.Parts()), isDefined)
		for _, part := range parts {
			w.definitions[part] = index.Definition(part)
		}
		inPart := treeWriter{index: index, definitions: w.definitions, isInPart: true}
		for _, part := range parts {
			item := mapping{}.
				with("part", text(part)).
				with("tree", listOf(w.definitions[part].Children, inPart.node)).
				with("rules", rulesNode(from.Rules, part))
			items = append(items, withComments(item.block(), doc.PartComments[part]))
		}
	}
	add(doc, index)
	if doc.Unused != nil {
		add(doc.Unused, tree.NewIndex(doc.Unused.Root))
	}
	return listOf(items, func(item *yaml.Node) *yaml.Node { return item }), w
}

func (w treeWriter) use(item mapping, use *tree.Node) *yaml.Node {
	var weights, was mapping
	for node := range use.All() {
		if node == use {
			continue
		}
		path := w.index.PathWithin(use, node.ID)
		if own := ownWeightsNode(node, w.definitions[use.Part].At(path)); own != nil {
			weights = append(weights, text(path), own)
		}
		if len(node.Was) > 0 && !w.isInPart {
			was = append(was, text(path), onOneLine(listOf(node.Was, text)))
		}
	}
	item = item.with("use", text(use.Part))
	if len(weights) > 0 {
		item = item.with("weights", weights.block())
	} else if use.HasOwnWeights {
		item = item.with("weights", weights.flow())
	}
	if len(was) > 0 {
		item = item.with("was", was.block())
	}
	return item.shortest()
}

// ownWeightsNode has the figures in which a class differs from that of the part.
func ownWeightsNode(class, shared *tree.Node) *yaml.Node {
	if shared == nil || class.HasWeightsOf(shared) {
		return nil
	}
	var item mapping
	for _, figure := range tree.Figures {
		if own := *class.Weight(figure); own != *shared.Weight(figure) && own.Set {
			item = item.with(string(figure), literal(own.String()))
		} else if own != *shared.Weight(figure) {
			item = item.with(string(figure), literal(noWeight))
		}
	}
	return item.flow()
}
