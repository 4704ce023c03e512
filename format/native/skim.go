package native

import (
	"iter"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// The YAML parser builds the nodes of a whole file at once, which for a large document takes most of
// the time and tens of times the file's size. So of tests, runs and versions that follow each other on
// simple lines, it gets only the first and the last. The lines between become nodes as they are read.
// Of a frozen text it gets the first line.

// stretch is the lines between two simple items, which are simple items with the same indentation.
type stretch struct {
	// line and id are those of the item before it.
	line  int
	id    string
	text  string
	count int
}

// skimmed is what the parser does not get, by the number of the line before it.
type skimmed struct {
	stretches map[int]stretch
	blocks    map[int]string
}

// skimmer goes through a file line by line.
type skimmer struct {
	skimmed
	text string
	// kept has the text up to the offset copied, with the skimmed lines left empty.
	kept   strings.Builder
	copied int
	// open is the stretch that may go on. It lies between the offsets start and last.
	open                stretch
	indent, start, last int
}

const itemStart = "- {id: "

// skim returns the text of a file for the parser, and what is left out of it.
func skim(text string) (rest string, found skimmed) {
	s := &skimmer{skimmed: skimmed{map[int]stretch{}, map[int]string{}}, text: text, indent: -1}
	isInFrozen := false
	for at, number := 0, 1; at < len(text); number++ {
		line := firstLine(text[at:])
		s.takeLine(line, at, number)
		at += len(line)
		isInFrozen = isInFrozen || strings.HasPrefix(line, "frozen:")
		if isInFrozen && withoutBreak(line) == blockStart {
			length, lines := s.takeBlock(at, number)
			at += length
			number += lines
		}
	}
	s.closeStretch()
	if s.copied == 0 {
		return text, s.skimmed
	}
	s.kept.WriteString(text[s.copied:])
	return s.kept.String(), s.skimmed
}

func firstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func (s *skimmer) takeLine(line string, at, number int) {
	indent := indentOfSimpleItem(line)
	if indent >= 0 && indent == s.indent {
		s.open.count++
		s.last = at
		return
	}
	s.closeStretch()
	s.open = stretch{line: number}
	s.indent = indent
	s.start = at + len(line)
	if indent >= 0 {
		id := line[indent+len(itemStart):]
		style, length := simpleScalar(id)
		s.open.id = valueOfScalar(id[:length], style)
	}
}

func (s *skimmer) closeStretch() {
	s.open.count--
	if s.open.count > 0 {
		s.open.text = s.text[s.start:s.last]
		s.stretches[s.open.line] = s.open
		s.leaveOut(s.start, s.last, s.open.count)
	}
}

// takeBlock returns how many bytes and lines it has taken.
func (s *skimmer) takeBlock(at, number int) (length, lines int) {
	block, length := readBlock(s.text[at:])
	if length == 0 {
		return 0, 0
	}
	lines = strings.Count(block, "\n")
	s.blocks[number] = block
	s.leaveOut(at+len(firstLine(s.text[at:])), at+length, lines-1)
	return length, lines
}

func (s *skimmer) leaveOut(start, end, lines int) {
	s.kept.WriteString(s.text[s.copied:start])
	s.kept.WriteString(strings.Repeat("\n", lines))
	s.copied = end
}

// indentOfSimpleItem returns -1 for any other line.
func indentOfSimpleItem(line string) int {
	item := strings.TrimLeft(line, " ")
	if !strings.HasPrefix(item, itemStart) || !eachScalar(line, func(string, yaml.Style, int) {}) {
		return -1
	}
	return len(line) - len(item)
}

// items yields the nodes that the YAML parser would have made of a stretch. Each is valid until the next.
func (s stretch) items() iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		item := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Line: s.line}
		var scalars []*yaml.Node
		for line := range strings.Lines(s.text) {
			item.Line++
			item.Column = strings.IndexByte(line, '{') + 1
			column := 1
			counted, count := 0, 0
			eachScalar(line, func(written string, style yaml.Style, at int) {
				column += utf8.RuneCountInString(line[counted:at])
				counted = at
				if count == len(scalars) {
					scalars = append(scalars, &yaml.Node{Kind: yaml.ScalarNode})
				}
				scalar := scalars[count]
				if style != 0 || scalar.Value != written { // keys and many values repeat from line to line
					scalar.Value = valueOfScalar(written, style)
				}
				scalar.Style = style
				scalar.Line = item.Line
				scalar.Column = column
				count++
			})
			item.Content = scalars[:count]
			if !yield(item) {
				return
			}
		}
	}
}

// longLists has the keys of the lists whose items may be skimmed, by the key of the list that they are in.
var longLists = map[string]string{"suites": "tests", "rounds": "runs", "versions": "items"}

// attach finds the item that each stretch follows, and completes the frozen texts.
// It fails if some lines only looked like those.
func (s skimmed) attach(top *yaml.Node) (after map[*yaml.Node]stretch, ok bool) {
	after = map[*yaml.Node]stretch{}
	for outer, inner := range longLists {
		for _, parent := range blockItems(valueOf(top, outer)) {
			for _, item := range blockItems(valueOf(parent, inner)) {
				id := valueOf(item, "id")
				if next, found := s.stretches[item.Line]; found && id != nil && id.Value == next.id {
					after[item] = next
				}
			}
		}
	}
	blocks := 0
	for _, item := range blockItems(valueOf(top, "frozen")) {
		if text := valueOf(item, "text"); text != nil && text.Value != "" {
			if block, found := s.blocks[text.Line]; found && text.Value == firstLine(block) {
				text.Value = block
				blocks++
			}
		}
	}
	return after, len(after) == len(s.stretches) && blocks == len(s.blocks)
}

func blockItems(list *yaml.Node) []*yaml.Node {
	if list == nil || list.Kind != yaml.SequenceNode || !isBlock(list) {
		return nil
	}
	return list.Content
}

// items returns the items of a long list with their stretches, and how many there are. Each is valid until the next.
func (r *reader) items(list *yaml.Node) (iter.Seq[*yaml.Node], int) {
	parsed := r.list(list)
	count := len(parsed)
	for _, item := range parsed {
		count += r.stretches[item].count
	}
	return func(yield func(*yaml.Node) bool) {
		for _, item := range parsed {
			if r.shouldStop() || !yield(item) {
				return
			}
			for skimmed := range r.stretches[item].items() {
				if r.shouldStop() || !yield(skimmed) {
					return
				}
			}
		}
	}, count
}
