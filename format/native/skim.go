package native

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// The YAML parser builds the nodes of a whole file at once, which for a large suite takes most of
// the time and tens of times the file's size. So it gets only the first and last line of each run
// of simple tests, and the lines between become nodes one by one as they are read.

// run is the lines between two simple tests, which are simple tests with the same indentation.
type run struct {
	// line and id are those of the test before it.
	line  int
	id    string
	text  string
	count int
}

const testStart = "- {id: "

// skim returns the runs of a file, and its text with their lines left empty.
func skim(text string) (rest string, runs []run) {
	var kept strings.Builder
	var open run
	var copied, start, last, at int // offsets in text
	number := 0                     // of the line
	indent := -1                    // of the open run
	finish := func() {
		open.count--
		if indent >= 0 && open.count > 0 {
			open.text = text[start:last]
			runs = append(runs, open)
			kept.WriteString(text[copied:start])
			kept.WriteString(strings.Repeat("\n", open.count))
			copied = last
		}
	}
	for line := range strings.Lines(text) {
		number++
		own, id := indentOfSimpleTest(line)
		if own >= 0 && own == indent {
			open.count++
			last = at
		} else {
			finish()
			open = run{line: number, id: id}
			indent = own
			start = at + len(line)
		}
		at += len(line)
	}
	finish()
	if len(runs) == 0 {
		return text, nil
	}
	kept.WriteString(text[copied:])
	return kept.String(), runs
}

// indentOfSimpleTest returns -1 for any other line.
func indentOfSimpleTest(line string) (indent int, id string) {
	indent = len(line) - len(strings.TrimLeft(line, " "))
	if !strings.HasPrefix(line[indent:], testStart) {
		return -1, ""
	}
	scalars := 0
	isSimple := eachScalar(line, func(value string, _ yaml.Style, _ int) {
		scalars++
		if scalars == 2 {
			id = value
		}
	})
	if !isSimple {
		return -1, ""
	}
	return indent, id
}

// eachScalar visits the keys and values of a line like "- {id: T1, choices: 'a, b'}", with the
// byte at which each starts. It reports whether the line is nothing but that.
func eachScalar(line string, visit func(value string, style yaml.Style, at int)) bool {
	rest := line[strings.IndexByte(line, '{')+1:]
	for isKey := true; ; isKey = !isKey {
		value, style, length := simpleScalar(rest)
		if length == 0 || isKey && (style != 0 || length > longestKey) {
			return false
		}
		visit(value, style, len(line)-len(rest))
		rest = rest[length:]
		switch {
		case isKey && strings.HasPrefix(rest, ": "), !isKey && strings.HasPrefix(rest, ", "):
			rest = rest[len(", "):]
		default:
			return !isKey && (rest == "}\n" || rest == "}")
		}
	}
}

// longestKey is longer than any key of a test, and far below YAML's own limit on a key.
const longestKey = 100

// simpleScalar reads a scalar that YAML can read in only one way. Its length is zero if there is none.
func simpleScalar(text string) (value string, style yaml.Style, length int) {
	switch {
	case text == "":
		return "", 0, 0
	case text[0] == '"':
		if end := 1 + printablePrefix(text[1:], &endsDoubleQuoted); strings.HasPrefix(text[end:], `"`) {
			return text[1:end], yaml.DoubleQuotedStyle, end + 1
		}
	case text[0] == '\'':
		for end := 1; ; end += len("''") {
			end += printablePrefix(text[end:], &endsSingleQuoted)
			if !strings.HasPrefix(text[end:], "'") {
				break
			}
			if !strings.HasPrefix(text[end:], "''") {
				return strings.ReplaceAll(text[1:end], "''", "'"), yaml.SingleQuotedStyle, end + 1
			}
		}
	case !strings.ContainsAny(text[:1], "&*!|>%@` "):
		value = text[:printablePrefix(text, &endsPlain)]
		if value != "-" && !strings.HasPrefix(value, "- ") && !strings.HasSuffix(value, " ") {
			return value, 0, len(value)
		}
	}
	return "", 0, 0
}

// stops marks the bytes at which a scan has to look closer.
type stops [256]bool

var (
	endsPlain        = stopsAt(",[]{}#:?")
	endsSingleQuoted = stopsAt("'")
	endsDoubleQuoted = stopsAt(`"\`)
)

func stopsAt(signs string) (s stops) {
	for b := range s {
		s[b] = b < ' ' || b > '~' || strings.ContainsRune(signs, rune(b))
	}
	return s
}

func printablePrefix(text string, ends *stops) int {
	for at := 0; at < len(text); at++ {
		if ends[text[at]] {
			r, size := utf8.DecodeRuneInString(text[at:])
			if size == 1 || !unicode.IsPrint(r) {
				return at
			}
			at += size - 1
		}
	}
	return len(text)
}

// items yields the nodes that the YAML parser would have made of a run.
func (r run) items() iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		number := r.line
		for line := range strings.Lines(r.text) {
			number++
			item := &yaml.Node{
				Kind:   yaml.MappingNode,
				Style:  yaml.FlowStyle,
				Line:   number,
				Column: strings.IndexByte(line, '{') + 1,
			}
			column := 1
			counted := 0
			eachScalar(line, func(value string, style yaml.Style, at int) {
				column += utf8.RuneCountInString(line[counted:at])
				counted = at
				item.Content = append(item.Content, &yaml.Node{
					Kind:   yaml.ScalarNode,
					Style:  style,
					Value:  strings.Clone(value), // a part of the file's text would keep all of it in memory
					Line:   number,
					Column: column,
				})
			})
			if !yield(item) {
				return
			}
		}
	}
}

// attach finds the test that each run follows. It fails if some lines only looked like tests.
func attach(top *yaml.Node, runs []run) (after map[*yaml.Node]run, ok bool) {
	after = map[*yaml.Node]run{}
	for _, suite := range blockItems(valueOf(top, "suites")) {
		for _, test := range blockItems(valueOf(suite, "tests")) {
			id := valueOf(test, "id")
			if len(runs) > 0 && test.Line == runs[0].line && id != nil && id.Value == runs[0].id {
				after[test] = runs[0]
				runs = runs[1:]
			}
		}
	}
	return after, len(runs) == 0
}

func blockItems(list *yaml.Node) []*yaml.Node {
	if list == nil || list.Kind != yaml.SequenceNode || !isBlock(list) {
		return nil
	}
	return list.Content
}

// testItems returns the items of a list of tests with their runs, and how many there are.
func (r *reader) testItems(list *yaml.Node) (iter.Seq[*yaml.Node], int) {
	parsed := r.list(list)
	count := len(parsed)
	for _, item := range parsed {
		count += r.runs[item].count
	}
	return func(yield func(*yaml.Node) bool) {
		for _, item := range parsed {
			if !yield(item) {
				return
			}
			for skimmed := range r.runs[item].items() {
				if !yield(skimmed) {
					return
				}
			}
		}
	}, count
}
