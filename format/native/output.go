package native

import (
	"bufio"
	"bytes"
	"errors"
	"maps"
	"strings"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

// The indentation of a list at the top of the file, of the keys of its items, and of a list under such a key.
const (
	itemIndent  = "  "
	keyIndent   = "    "
	innerIndent = "      "
)

// output writes the pieces of a file one below the other. Its writer keeps the first error until it is flushed.
type output struct {
	*bufio.Writer
	err    error
	dumped bytes.Buffer
	buffer []byte
}

func (o *output) finish() error { return errors.Join(o.err, o.Flush()) }

func (o *output) texts(texts ...string) {
	for _, text := range texts {
		_, _ = o.WriteString(text)
	}
}

// indented writes lines that end with a line break.
func (o *output) indented(indent, lines string) {
	for line := range strings.Lines(lines) {
		if line != "\n" {
			o.texts(indent)
		}
		o.texts(line)
	}
}

func (o *output) node(indent string, piece *yaml.Node) {
	if o.err != nil {
		return
	}
	o.dumped.Reset()
	dumper, err := yaml.NewDumper(&o.dumped,
		yaml.WithV4Defaults(), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	if err == nil {
		err = errors.Join(dumper.Dump(piece), dumper.Close())
	}
	o.err = err
	o.indented(indent, o.dumped.String())
}

// item continues a list.
func (o *output) item(indent string, item *yaml.Node) {
	o.node(indent, &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{item}})
}

// key starts a list.
func (o *output) key(indent, key string, comments tree.Comments) {
	comment := comments[key]
	if comment.Above != "" {
		o.indented(indent, comment.Above+"\n")
	}
	o.texts(indent, joined(" ", key+":", comment.Beside), "\n")
}

// head writes an item of a list at the top of the file, and starts the list under its last key unless that is empty.
func (o *output) head(item mapping, comments tree.Comments, key string, length int) {
	if length == 0 {
		o.item(itemIndent, withComments(item.block(), comments))
		return
	}
	o.item(itemIndent, withComments(item.block(), withoutKey(comments, key)))
	o.key(keyIndent, key, comments)
}

// line continues the list that [output.head] has started.
func (o *output) line(l line, comments tree.Comments) {
	if len(comments) > 0 {
		o.item(innerIndent, withComments(l.node(), comments))
		return
	}
	o.buffer = l.appendTo(append(o.buffer[:0], innerIndent...))
	_, _ = o.Write(o.buffer)
}

func withoutKey(comments tree.Comments, key string) tree.Comments {
	comments = maps.Clone(comments)
	delete(comments, key)
	return comments
}
