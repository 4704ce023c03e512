package diagram

import (
	"strings"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
)

const (
	fontSize, lineHeight       = 13, 16
	captionSize, captionHeight = 10.5, 13

	widestClass, widestBox = 96, 170
	maxLines               = 3
)

// Typesetter lays out trees, and remembers how it has wrapped each name.
type Typesetter struct {
	Measure paint.Measure
	// WholeNames wraps a long name over as many lines as it needs, instead of cutting it short.
	WholeNames bool
	names      map[nameKey]wrappedName
}

type nameKey struct {
	name, note string
	kind       tree.Kind
}

type wrappedName struct {
	lines []string
	isCut bool
	// note says in small letters what is special about the node.
	note             string
	width, noteWidth float32
}

func (n wrappedName) height() float32 { return float32(len(n.lines)) * lineHeight }

func fontOf(kind tree.Kind) paint.Font {
	return paint.Font{Size: fontSize, Bold: kind == tree.Composition}
}

var noteFont = paint.Font{Size: captionSize, Italic: true}

func noteOf(node *tree.Node, isStart bool) string {
	switch {
	case node.Invalid:
		return "bad input"
	case isStart:
		return "start"
	case node.Changes.IsRestricted:
		return wording.Count(len(node.Changes.Transitions), "transition")
	case node.IsOutput:
		return "output"
	case node.IsUse() && node.Part == node.Name:
		return "part"
	case node.IsUse():
		return "part " + node.Part
	default:
		return ""
	}
}

func (ts *Typesetter) nameOf(node *tree.Node, isStart bool) wrappedName {
	key := nameKey{node.Name, noteOf(node, isStart), node.Kind}
	if name, ok := ts.names[key]; ok {
		return name
	}
	if ts.names == nil {
		ts.names = map[nameKey]wrappedName{}
	}
	name := ts.wrap(key)
	ts.names[key] = name
	return name
}

func (ts *Typesetter) wrap(key nameKey) wrappedName {
	const longWord = 1.4 // how much wider a name may be to keep a word whole
	font := fontOf(key.kind)
	room := float32(widestBox)
	if key.kind == tree.Class {
		room = widestClass
	}
	for word := range strings.FieldsSeq(key.name) {
		if width := ts.Measure(word, font); width <= longWord*widestClass {
			room = max(room, width)
		}
	}
	lines := maxLines
	if ts.WholeNames {
		lines = len(key.name)
	}
	name := wrappedName{lines: ts.Measure.Wrap(key.name, font, room, lines)}
	for _, line := range name.lines {
		name.width = max(name.width, ts.Measure(line, font))
	}
	name.isCut = !strings.HasSuffix(wording.OneLine(key.name), name.lines[len(name.lines)-1])
	if key.note != "" {
		name.note = ts.Measure.Shorten(key.note, noteFont, widestBox)
		name.noteWidth = ts.Measure(name.note, noteFont)
	}
	return name
}
