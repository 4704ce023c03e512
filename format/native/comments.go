package native

import (
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// endKey holds, among the root's comments, those at the end of the file.
const endKey = "(end)"

// itemLists are the keys whose items keep their own comments.
var itemLists = []string{
	"parts", "tree", "classes", "rules", "groups", "expected", "suites", "tests", "states", "rounds", "runs",
}

// transitionsKey has a line for each class. The comments of such a line go by this key, a slash and the class.
const transitionsKey = "transitions"

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// gatherComments moves each comment below something to above the next thing, where YAML is
// sure to write it again, and returns those that nothing follows.
func gatherComments(file *yaml.Node) string {
	pending := file.HeadComment
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		for i, child := range n.Content {
			isValue := n.Kind == yaml.MappingNode && i%2 == 1
			if pending != "" && !isValue {
				child.HeadComment = joined("\n", pending, child.HeadComment)
				pending = ""
			}
			visit(child)
			if isValue {
				pending = joined("\n", pending, child.FootComment, n.Content[i-1].FootComment)
			} else if n.Kind != yaml.MappingNode {
				pending = joined("\n", pending, child.FootComment)
			}
		}
	}
	visit(file)
	return joined("\n", pending, file.FootComment)
}

func withComment(comments tree.Comments, key string, c tree.Comment) tree.Comments {
	if c == (tree.Comment{}) {
		return comments
	}
	if comments == nil {
		comments = tree.Comments{}
	}
	old := comments[key]
	comments[key] = tree.Comment{
		Above:  joined("\n", old.Above, strings.TrimSpace(c.Above)),
		Beside: joined(" ", old.Beside, strings.ReplaceAll(strings.TrimSpace(c.Beside), "\n", " ")),
	}
	return comments
}

// commentsOf returns the comments of an item, without those of the items listed in it.
func commentsOf(item *yaml.Node) tree.Comments {
	var comments tree.Comments
	var take func(key string, n *yaml.Node, deep bool)
	take = func(key string, n *yaml.Node, deep bool) {
		comments = withComment(comments, key, tree.Comment{Above: n.HeadComment, Beside: n.LineComment})
		if !deep {
			return
		}
		for _, child := range n.Content {
			take(key, child, true)
		}
	}
	take("", item, false)
	if item.Kind != yaml.MappingNode {
		return comments
	}
	for i := 0; i < len(item.Content); i += 2 {
		key := item.Content[i].Value
		deep := !slices.Contains(itemLists, key)
		if lines := item.Content[i+1]; key == transitionsKey && lines.Kind == yaml.MappingNode {
			deep = false
			for at, part := range lines.Content {
				take(key+"/"+lines.Content[at-at%2].Value, part, true)
			}
		}
		if i == 0 {
			key = ""
		}
		take(key, item.Content[i], false)
		take(key, item.Content[i+1], deep)
	}
	return comments
}

// withComments attaches comments to an item. Those of a key that is no longer there go above it.
func withComments(item *yaml.Node, comments tree.Comments) *yaml.Node {
	whole := comments[""]
	for _, key := range slices.Sorted(maps.Keys(comments)) {
		parent, name := item, key
		if class, isLine := strings.CutPrefix(key, transitionsKey+"/"); isLine && valueOf(item, transitionsKey) != nil {
			parent, name = valueOf(item, transitionsKey), class
		}
		at := slices.IndexFunc(parent.Content, func(n *yaml.Node) bool {
			return n.Value == name && slices.Index(parent.Content, n)%2 == 0
		})
		switch c := comments[key]; {
		case key == "" || key == endKey:
		case at < 0 || at == 0 && parent == item:
			whole.Above = joined("\n", whole.Above, c.Above, c.Beside)
		default:
			item.Style = 0
			parent.Content[at].HeadComment = c.Above
			putBeside(parent.Content[at], parent.Content[at+1], c.Beside)
		}
	}
	item.HeadComment = whole.Above
	if isBlock(item) {
		putBeside(item.Content[0], item.Content[1], whole.Beside)
	} else {
		item.LineComment = whole.Beside
	}
	return item
}

func isBlock(n *yaml.Node) bool { return n.Kind != yaml.ScalarNode && n.Style&yaml.FlowStyle == 0 }

func putBeside(key, value *yaml.Node, comment string) {
	if isBlock(value) {
		key.LineComment = comment
	} else {
		value.LineComment = comment
	}
}
