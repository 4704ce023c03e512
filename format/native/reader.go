package native

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
	"go.yaml.in/yaml/v4"

	"espalier/internal/spelling"
	"espalier/tree"
)

// maxErrors is how many errors of one file are reported. Later ones often follow from the first.
const maxErrors = 10

// reader takes values from YAML nodes and collects what is wrong with them.
// Its methods read a missing (nil) node as the zero value.
type reader struct {
	file, text  string
	lineStarts  []int
	doc         *tree.Document
	index       *tree.Index // once the tree has been read
	lastNode    tree.NodeID
	treeText    int // bytes read so far
	endComment  string
	parts       []*writtenPart
	partsByName map[string]*writtenPart
	format      int
	stretches   map[*yaml.Node]stretch // by the item that each follows
	lastFields  map[string]*yaml.Node

	versions map[string]*tree.Version
	// versionGroups has the classifications of each group of versions, which those share.
	versionGroups [][]string
	// written has what each test of each suite says besides its content.
	written [][]writtenTest
	// unfinished has the runs that were written without an ID or a version.
	unfinished map[tree.RoundID][]writtenRun

	renames Renames
	renamed map[oldName]*tree.Node
	missing []Missing
	removed []tree.FormerClass

	// editedFrozen has the frozen texts that no longer fit their IDs.
	editedFrozen []tree.Frozen

	errs      []error
	overLimit bool
	notes     []tree.Problem
}

func (r *reader) position(n *yaml.Node) tree.Position {
	return tree.Position{File: r.file, Line: n.Line, Column: n.Column}
}

func (r *reader) fail(at *yaml.Node, format string, args ...any) {
	r.failAt(r.position(at), format, args...)
}

func (r *reader) failAt(at tree.Position, format string, args ...any) {
	if !r.shouldStop() {
		r.errs = append(r.errs, at.Problemf(format, args...))
	}
}

func (r *reader) shouldStop() bool { return r.overLimit || len(r.errs) >= maxErrors }

func (r *reader) check(at *yaml.Node, err error) {
	if err != nil {
		r.fail(at, "%v", err)
	}
}

// within returns the place in the file that follows a prefix of a scalar's value.
// It matches the prefix against the file, skipping quotes, escapes and folded lines.
func (r *reader) within(scalar *yaml.Node, prefix string) tree.Position {
	if r.lineStarts == nil {
		at := 0
		for line := range strings.Lines(r.text) {
			r.lineStarts = append(r.lineStarts, at)
			at += len(line)
		}
	}
	start := r.position(scalar)
	if start.Line < 1 || start.Line > len(r.lineStarts) {
		return start
	}
	source := r.text[r.lineStarts[start.Line-1]:]
	column := 1
	for at := range source {
		column++
		if column > start.Column {
			source = source[at:]
			break
		}
	}
	at := 0
	if scalar.Style != 0 && source != "" {
		at = 1 // past the quote or block sign
	}
	for _, wanted := range prefix {
		if found := strings.IndexRune(source[at:], wanted); found >= 0 && !unicode.IsSpace(wanted) {
			at += found + len(string(wanted))
		}
	}
	return start.After(source[:len(source)-len(strings.TrimLeftFunc(source[at:], unicode.IsSpace))])
}

func isEmpty(n *yaml.Node) bool {
	return n == nil || n.Kind == yaml.ScalarNode && n.Value == "" && n.Style == 0
}

// isTagged reports whether YAML took the start of a text for a tag of the user's own.
func isTagged(n *yaml.Node) bool {
	return strings.HasPrefix(n.Tag, "!") && !strings.HasPrefix(n.Tag, "!!")
}

// resolve follows an alias. Only the tree may have them, as its size is checked while it is read.
func (r *reader) resolve(n *yaml.Node) *yaml.Node {
	if n == nil || n.Kind != yaml.AliasNode {
		return n
	}
	if r.index != nil {
		r.fail(n, "YAML aliases may be used only in the tree; write *%s out", n.Value)
		return nil
	}
	return n.Alias
}

// as returns n if it is of the wanted kind, and nil if it is not or is empty.
func (r *reader) as(n *yaml.Node, kind yaml.Kind, message string) *yaml.Node {
	n = r.resolve(n)
	if isEmpty(n) {
		return nil
	}
	if n.Kind != kind {
		r.fail(n, "%s", message)
		return nil
	}
	if isTagged(n) {
		r.fail(n, "YAML reads %s as a tag; put quotes around text that starts with !", n.Tag)
	}
	return n
}

func (r *reader) scalar(n *yaml.Node) string {
	n = r.as(n, yaml.ScalarNode, "expected text here; put quotes around it if it has a colon or brackets")
	if n == nil {
		return ""
	}
	if r.index == nil {
		r.countTreeText(n)
	}
	return n.Value
}

// countTreeText bounds what aliases repeat, as a few of them can make gigabytes of a small file.
func (r *reader) countTreeText(scalar *yaml.Node) {
	const maxRepeated = 16 << 20 // far more than a real tree repeats, and still little memory
	r.treeText += len(scalar.Value) + 1
	if r.treeText > 2*len(r.text)+maxRepeated {
		r.fail(scalar, "YAML aliases repeat more than %s of text; use fewer of them", humanize.IBytes(maxRepeated))
		r.overLimit = true
	}
}

func (r *reader) list(n *yaml.Node) []*yaml.Node {
	n = r.as(n, yaml.SequenceNode, `expected a list here; write [a, b], or start each item's line with "- "`)
	if n == nil {
		return nil
	}
	return n.Content
}

// texts reads a list of texts, or a single one.
func (r *reader) texts(n *yaml.Node) []string {
	if !isEmpty(n) && n.Kind == yaml.ScalarNode {
		return []string{r.scalar(n)}
	}
	var texts []string
	for _, item := range r.list(n) {
		texts = append(texts, r.scalar(item))
	}
	return texts
}

// cells reads a list that may be written as one scalar, as "a | b".
func (r *reader) cells(n *yaml.Node) []string {
	if !isEmpty(n) && n.Kind == yaml.ScalarNode {
		return splitCells(r.scalar(n))
	}
	return r.texts(n)
}

// fields returns the values of a mapping by key.
func (r *reader) fields(n *yaml.Node, keys ...string) map[string]*yaml.Node {
	return r.fill(map[string]*yaml.Node{}, n, keys)
}

// lineFields is [reader.fields] for the items of long lists. Its result is valid until the next call.
func (r *reader) lineFields(n *yaml.Node, keys []string) map[string]*yaml.Node {
	if r.lastFields == nil {
		r.lastFields = map[string]*yaml.Node{}
	}
	clear(r.lastFields)
	return r.fill(r.lastFields, n, keys)
}

func (r *reader) fill(fields map[string]*yaml.Node, n *yaml.Node, keys []string) map[string]*yaml.Node {
	if n == nil || n.Kind != yaml.MappingNode || n.Tag != "" { // making the message takes time
		n = r.as(n, yaml.MappingNode, "expected keys and values here, such as \""+keys[0]+": …\"")
	}
	if n == nil {
		return nil
	}
	for pair := range slices.Chunk(n.Content, 2) {
		key := r.scalar(pair[0])
		switch {
		case isEmpty(pair[1]) && isInteger(key):
			r.fail(pair[0], "a comma ends the value before %s; "+
				"write decimals with a point, and put quotes around names with commas", key)
		case !slices.Contains(keys, key):
			r.check(pair[0], spelling.Unknown("key", key, keys))
		case fields[key] != nil:
			r.fail(pair[0], "the key %q occurs twice; remove one", key)
		}
		fields[key] = pair[1]
	}
	return fields
}

func isInteger(text string) bool {
	_, err := strconv.Atoi(text)
	return err == nil
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	if mapping.Kind != yaml.MappingNode {
		return nil
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

func (r *reader) required(item *yaml.Node, fields map[string]*yaml.Node, key string) *yaml.Node {
	if fields[key] == nil && len(r.errs) == 0 {
		r.fail(item, "the key %q is missing here", key)
	}
	return fields[key]
}

func (r *reader) boolean(n *yaml.Node, otherwise bool) bool {
	text := r.scalar(n)
	switch strings.ToLower(text) {
	case "":
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	default:
		r.fail(n, "expected true or false, not %q", text)
	}
	return otherwise
}

func (r *reader) integer(n *yaml.Node, most int) int {
	if n == nil {
		return 0
	}
	value, err := strconv.Atoi(r.scalar(n))
	if err != nil || value < 1 || value > most {
		r.fail(n, "expected a whole number from 1 to %d, not %q", most, n.Value)
		return 0
	}
	return value
}

func oneOf[T ~string](r *reader, n *yaml.Node, what string, choices []T) T {
	if n == nil {
		return ""
	}
	choice, err := spelling.Choose(what, r.scalar(n), choices)
	r.check(n, err)
	return choice
}

func (r *reader) testID(n *yaml.Node) tree.TestID {
	if n == nil {
		return 0
	}
	id, err := tree.ParseTestID(r.scalar(n))
	r.check(n, err)
	return id
}

func (r *reader) duration(n *yaml.Node) time.Duration {
	if n == nil {
		return 0
	}
	duration, err := tree.ParseDuration(r.scalar(n), 0)
	r.check(n, err)
	return duration
}
