// Package markup walks through an XML file element by element, with places for messages.
// It holds only the open elements, so a file costs no more memory than what is kept of it.
package markup

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// maxDepth leaves room for the elements around and within the deepest tree.
const maxDepth = tree.MaxDepth + 10

// cursor keeps its first error, and from then on sees the end of every element.
type cursor struct {
	decoder *xml.Decoder
	text    string
	// at is the place of the byte offset, where the latest element starts.
	at      tree.Position
	offset  int
	depth   int
	stopped func() bool
	err     error
}

// Element is an element whose start has been read. Its content can be read once, before the walk moves on.
type Element struct {
	Name       string
	At         tree.Position
	attributes []xml.Attr
	cursor     *cursor
	depth      int
}

// Walk hands the root element of a file to visit, and returns what is wrong with the XML, if anything.
// It ends as soon as stopped, which may be nil, says so.
func Walk(file, text string, stopped func() bool, visit func(root Element)) error {
	c := newCursor(file, text)
	c.stopped = stopped
	roots := 0
	for root := range (Element{cursor: c}).Children() {
		roots++
		if roots > 1 {
			return root.At.Problemf("a second root element starts here; a file holds only one")
		}
		visit(root)
	}
	if c.err == nil && roots == 0 {
		return c.at.Problemf("this XML has no elements")
	}
	return c.err
}

// RootName returns the name of a file's root element, or nothing if it does not start like XML.
func RootName(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		for root := range (Element{cursor: newCursor("", text)}).Children() {
			return root.Name
		}
	}
	return ""
}

// Find reports whether a file has an element at a path of names beneath its root, for which accepts is true.
// It reads no further than to that element. The error says what is wrong with the XML before it.
func Find(file, text string, accepts func(Element) bool, path ...string) (bool, error) {
	found := false
	var search func(parent Element, path []string)
	search = func(parent Element, path []string) {
		if len(path) == 0 {
			found = accepts == nil || accepts(parent)
			return
		}
		for child := range parent.Children() {
			if strings.EqualFold(child.Name, path[0]) {
				search(child, path[1:])
			}
		}
	}
	err := Walk(file, text, func() bool { return found }, func(root Element) { search(root, path) })
	return found, err
}

func newCursor(file, text string) *cursor {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	decoder.Entity = xml.HTMLEntity // Freeplane writes &nbsp; without declaring it
	return &cursor{decoder: decoder, text: text, at: tree.Position{File: file, Line: 1, Column: 1}}
}

func (c *cursor) moveTo(offset int64) {
	c.at = c.at.After(c.text[c.offset:offset])
	c.offset = int(offset)
}

// next returns the next token within the element at depth, and nil at its end.
func (c *cursor) next(depth int) xml.Token {
	if c.err != nil || c.depth < depth || c.stopped != nil && c.stopped() {
		return nil
	}
	start := c.decoder.InputOffset()
	token, err := c.decoder.Token()
	if err != nil && !errors.Is(err, io.EOF) {
		c.fail(err)
	}
	switch token.(type) {
	case xml.StartElement:
		c.moveTo(start)
		c.depth++
		if c.depth > maxDepth {
			c.err = c.at.Problemf("the file nests more than %d deep; flatten it", tree.MaxDepth)
			return nil
		}
	case xml.EndElement:
		c.depth--
	}
	return token
}

func (c *cursor) fail(err error) {
	cause := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		cause = strings.Replace(syntax.Msg, "unexpected EOF", "the file ends too early", 1)
	}
	c.moveTo(c.decoder.InputOffset())
	c.err = c.at.Problemf(
		"this is not well-formed XML: %s; fix it, or save it again in the tool that wrote it", cause)
}

// Children yields the elements directly within e. Whatever the caller does not read of one is skipped.
func (e Element) Children() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		c := e.cursor
		for token := c.next(e.depth); token != nil; token = c.next(e.depth) {
			start, ok := token.(xml.StartElement)
			if ok && c.depth == e.depth+1 && !yield(Element{start.Name.Local, c.at, start.Attr, c, c.depth}) {
				return
			}
		}
	}
}

// Text returns the text within e, without the space around it.
func (e Element) Text() string {
	var text strings.Builder
	for token := e.cursor.next(e.depth); token != nil; token = e.cursor.next(e.depth) {
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	return strings.TrimSpace(text.String())
}

// RichText returns what the HTML within e shows, with a line for each paragraph.
func (e Element) RichText() string {
	var text strings.Builder
	isHead := false
	for token := e.cursor.next(e.depth); token != nil; token = e.cursor.next(e.depth) {
		switch token := token.(type) {
		case xml.StartElement:
			isHead = isHead || token.Name.Local == "head"
			if slices.Contains(lineStarts, token.Name.Local) {
				text.WriteByte(0) // XML cannot hold it, and its own line breaks are only space
			}
		case xml.EndElement:
			isHead = isHead && token.Name.Local != "head"
		case xml.CharData:
			if !isHead {
				text.Write(token)
			}
		}
	}
	var lines []string
	for line := range strings.SplitSeq(text.String(), "\x00") {
		lines = append(lines, wording.OneLine(line))
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

var lineStarts = []string{"p", "br", "div", "li", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6"}

// Attribute returns the value of an attribute, or nothing.
func (e Element) Attribute(name string) string {
	for _, attribute := range e.attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}
