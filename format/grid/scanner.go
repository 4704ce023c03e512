package grid

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"espalier/internal/lazyregexp"
)

// scanner walks the tags of a worksheet without allocating. With encoding/xml in its place a merge
// takes three times as long, so that two workbooks of a million cells each take over 5 s.
type scanner struct {
	input *bufio.Scanner
	// before is the text between the last tag and this one, still escaped.
	before           []byte
	name, attributes []byte
	isEnd, isEmpty   bool
	depth            int
}

func newScanner(part io.Reader) *scanner {
	const longestText = 16 << 20 // bytes; far more than a cell can hold
	s := &scanner{input: bufio.NewScanner(part)}
	s.input.Buffer(make([]byte, 1<<16), longestText)
	s.input.Split(s.split)
	return s
}

// split cuts off some text and the tag that follows it.
func (s *scanner) split(data []byte, atEOF bool) (int, []byte, error) {
	start, end := nextTag(data)
	if end < 0 {
		if atEOF && (s.depth > 0 || start >= 0) {
			return 0, nil, io.ErrUnexpectedEOF
		}
		return 0, nil, nil
	}
	s.before = data[:start]
	return end + 1, data[start+1 : end], nil
}

var notTags = [][2]string{{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<?", "?>"}}

// nextTag returns the places of the angle brackets of the first tag; -1 for one that is not there yet.
func nextTag(data []byte) (start, end int) {
	from := 0
	for {
		start = bytes.IndexByte(data[from:], '<')
		if start < 0 {
			return -1, -1
		}
		start += from
		if start+1 == len(data) || data[start+1] != '!' && data[start+1] != '?' {
			return start, tagEnd(data, start)
		}
		length := -1
		for _, marks := range notTags {
			if bytes.HasPrefix(data[start:], []byte(marks[0])) {
				length = bytes.Index(data[start:], []byte(marks[1]))
			}
		}
		if length < 0 {
			return start, -1
		}
		from = start + length
	}
}

func tagEnd(data []byte, start int) int {
	quote := byte(0)
	for i := start; i < len(data); i++ {
		switch c := data[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '>':
			return i
		case c == '"' || c == '\'':
			quote = c
		}
	}
	return -1
}

func (s *scanner) next() bool {
	if !s.input.Scan() {
		return false
	}
	tag := s.input.Bytes()
	tag, s.isEnd = bytes.CutPrefix(tag, []byte("/"))
	tag, s.isEmpty = bytes.CutSuffix(tag, []byte("/"))
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	s.name, s.attributes = tag[start:end], tag[end:]
	if s.isEnd {
		s.depth--
	} else if !s.isEmpty {
		s.depth++
	}
	return true
}

func (s *scanner) err() error {
	if errors.Is(s.input.Err(), bufio.ErrTooLong) {
		return errors.New("a text in it has no end")
	}
	return s.input.Err()
}

func (s *scanner) opens(name string) bool { return !s.isEnd && string(s.name) == name }

// closes is also true of a tag such as <c/>.
func (s *scanner) closes(name string) bool { return (s.isEnd || s.isEmpty) && string(s.name) == name }

// attribute takes the next one off the tag. Its name is empty after the last.
func (s *scanner) attribute() (name, value []byte) {
	name, rest, _ := bytes.Cut(s.attributes, []byte("="))
	rest = bytes.TrimSpace(rest)
	if len(rest) == 0 {
		return nil, nil
	}
	value, s.attributes, _ = bytes.Cut(rest[1:], rest[:1])
	return bytes.TrimSpace(name), value
}

func (s *scanner) attributeNamed(wanted string) []byte {
	for {
		if name, value := s.attribute(); len(name) == 0 || string(name) == wanted {
			return value
		}
	}
}

// text returns what stands before the current tag.
func (s *scanner) text() string {
	if !bytes.ContainsAny(s.before, "&<\r") {
		return string(s.before)
	}
	var text string
	if xml.Unmarshal([]byte("<t>"+string(s.before)+"</t>"), &text) != nil {
		return string(s.before)
	}
	return text
}

// richText joins the runs of the element that has just been opened, without their phonetic guides.
func (s *scanner) richText(element string) string {
	var runs []string
	isGuide := false
	for !s.closes(element) && s.next() {
		if string(s.name) == "rPh" {
			isGuide = !s.closes("rPh")
		} else if s.isEnd && string(s.name) == "t" && !isGuide {
			runs = append(runs, unescapeUnits(s.text()))
		}
	}
	return strings.ToValidUTF8(strings.Join(runs, ""), "\uFFFD")
}

var escapedUnits = lazyregexp.New(`(_x[0-9A-Fa-f]{4}_)+`)

// unescapeUnits reads _x000D_ and the like, by which workbooks hold what XML cannot.
func unescapeUnits(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnits.ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16) // the pattern admits only digits
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
