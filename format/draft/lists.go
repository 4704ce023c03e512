package draft

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
	"espalier/tree/outline"
)

var (
	anyList = lazyregexp.New(`:\s*(#.*\s*|&\S+\s+)*(\[|- )`)
	// flowList finds a value that is one list in brackets, closed or not. PICT's "[0, 5), [5, 9]" is none.
	flowList = lazyregexp.New(`(?m)^[^#:\n]+:[ \t]+(&\S+ +)?\[` + flowItems + `,` +
		flowItems + `(\][ \t]*(#.*)?)?$`)
	// ruleEnd finds the constraints of PICT, and source code.
	ruleEnd   = lazyregexp.New(`(?m);[ \t]*$`)
	jsonStart = lazyregexp.New(`^\s*(//.*\s*)*(\{\s*["'}]|\[\s*(\{|\[|"[^"\n]*"\s*[,\]]))`)
)

const flowItems = `([^\[\]()\n]|\([^()\n]*\)|"[^"\n]*")*`

// IsLists reports whether text is a map of names to lists, without any fault.
func IsLists(text string) bool {
	const inspected = 1 << 16 // bytes; enough to get past the comments at the top
	if !anyList.MatchString(text[:min(len(text), inspected)]) {
		return false
	}
	_, _, err := ReadLists(&tree.Node{Kind: tree.Composition}, text)
	return err == nil
}

// ResemblesLists reports whether the start of a file looks like JSON, or like YAML with lists in brackets.
func ResemblesLists(text string) bool {
	return jsonStart.MatchString(text) || flowList.MatchString(text) && !ruleEnd.MatchString(text)
}

type lists struct {
	*builder.Builder
	lines []string
	items int
}

// ReadLists reads a map of names to lists, in YAML or JSON.
// root arrives with the file's place and its title.
func ReadLists(root *tree.Node, text string) (*tree.Document, []tree.Problem, error) {
	if err := checkSize(root.Position, text); err != nil {
		return nil, nil, err
	}
	r := &lists{Builder: builder.New(root), lines: strings.Split(text, "\n")}
	top := &outline.Item{At: root.Position}
	if content := r.parse(text); content != nil {
		r.readContent(top, content, 1)
	}
	if !r.Failed() && top.IsFlat() {
		r.failShape(top.At, "no name here has a list of classes")
	}
	followMarks(r.Builder, top)
	return build(r.Builder, top)
}

func (r *lists) at(line, column int) tree.Position {
	return tree.Position{File: r.Doc.Root.Position.File, Line: max(line, 1), Column: max(column, 1)}
}

func (r *lists) failShape(at tree.Position, cause string) {
	r.Fail(at, `%s; Espalier reads YAML and JSON that give each name a list, as in "Payment": ["cash", "card"]`, cause)
}

func (r *lists) parse(text string) *yaml.Node {
	var file, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(asYAML(text)))
	err := decoder.Decode(&file)
	if err == nil {
		err = decoder.Decode(&second)
	}
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		r.Fail(r.at(syntax.Mark.Line, syntax.Mark.Column), "this is not valid YAML or JSON: %s; "+
			"check the indentation and brackets, and put quotes around names with : # [ ] { } or commas",
			syntax.Message)
		return nil
	}
	if !errors.Is(err, io.EOF) {
		r.Fail(r.at(second.Line, second.Column), "a second YAML document starts here; a file holds only one")
	}
	if len(file.Content) == 0 {
		return nil
	}
	return file.Content[0]
}

// readContent reads what stands under a name. The entries of a map apply together.
func (r *lists) readContent(item *outline.Item, content *yaml.Node, depth int) {
	r.Check((&tree.Node{Position: item.At}).CheckLimits(0, depth))
	if r.Failed() {
		return
	}
	content = resolved(content)
	switch content.Kind {
	case yaml.MappingNode:
		item.Role = outline.Composition
		for i := 0; i < len(content.Content) && !r.Failed(); i += 2 {
			r.readContent(r.add(item, content.Content[i]), content.Content[i+1], depth+1)
		}
	case yaml.SequenceNode:
		if len(content.Content) == 0 {
			item.Role = outline.Classification
		}
		for i := 0; i < len(content.Content) && !r.Failed(); i++ {
			r.readEntry(item, resolved(content.Content[i]), depth)
		}
	default:
		r.failShape(r.at(content.Line, content.Column), "this is not a list")
	}
}

// readEntry reads an entry of a list: a name, perhaps with more under it.
func (r *lists) readEntry(list *outline.Item, entry *yaml.Node, depth int) {
	if entry.Kind == yaml.MappingNode && len(entry.Content) == 2 {
		r.readContent(r.add(list, entry.Content[0]), entry.Content[1], depth+1)
	} else {
		r.add(list, entry)
	}
}

// add takes a name as it was typed, so that 010 is not 8, and no is not false.
func (r *lists) add(parent *outline.Item, name *yaml.Node) *outline.Item {
	item := &outline.Item{Name: resolved(name).Value, At: r.at(name.Line, name.Column)}
	parent.Children = append(parent.Children, item)
	r.items++
	r.Check((&tree.Node{Position: item.At}).CheckLimits(r.items, 1))
	isTag := name.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(name.Tag, "!!")
	switch {
	case resolved(name).Kind != yaml.ScalarNode:
		r.failShape(item.At, "this is a list or a map, where a name is expected")
	case isTag || name.Tag == "!!merge" || name.Anchor != "" && name.Value == "":
		r.Fail(item.At, "YAML reads a name that starts with !, & or << as something else; put quotes around it")
	case r.isFolded(name):
		r.Fail(item.At,
			"YAML joins this name with the next line; put a colon or a comma after it, or indent them alike")
	}
	return item
}

func (r *lists) isFolded(name *yaml.Node) bool {
	isPlain := name.Kind == yaml.ScalarNode && name.Style == 0
	line := r.lines[min(max(name.Line, 1), len(r.lines))-1]
	return isPlain && strings.Contains(name.Value, " ") && !strings.Contains(line, name.Value)
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

var jsonEscape = lazyregexp.New(`\\u[dD][89abAB]..\\u....|\\.`)

// asYAML rewrites the two things that JSON may have and YAML may not: tabs, and emoji escaped in two halves.
func asYAML(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return jsonEscape.ReplaceAllStringFunc(strings.ReplaceAll(text, "\t", " "), func(escape string) string {
		var character string
		if len(escape) > len(`\n`) && json.Unmarshal([]byte(`"`+escape+`"`), &character) == nil {
			return character
		}
		return escape
	})
}
