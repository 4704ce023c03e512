package dialogs

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/container"

	"espalier/format"
	"espalier/format/native"
	"espalier/internal/wording"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// ShowOpenError says why a file could not be opened. If the user can help, it asks and tries again.
func ShowOpenError(s *Stack, failure *editor.OpenError) {
	if stale, ok := errors.AsType[*native.MissingError](failure); ok {
		askAboutMissing(s, failure, stale.Missing)
		return
	}
	name := filepath.Base(failure.Path)
	title := name + " cannot be opened"
	undecodable, ok := errors.AsType[format.EncodingError](failure)
	if !ok {
		s.ShowError(title, strings.ReplaceAll(failure.Error(), failure.Path+":", name+":"))
		return
	}
	encoding := encodings[0]
	encodingTitle := func(e encodingChoice) string { return e.title }
	choice := kit.NewChoice(encodings, encodingTitle, func(e encodingChoice) { encoding = e })
	choice.Set(encoding)
	const question = "Line %d has bytes that cannot be read as text. In which encoding was the file saved?"
	text := kit.Paragraph(fmt.Sprintf(question, undecodable.Position.Line))
	retry := func() { failure.Retry(format.Options{Encoding: encoding.name}) }
	s.askWith(title, Width, container.NewVBox(text, choice.Select), Answer{"Open", retry})
}

// askAboutMissing asks about names that were changed by hand in a document's tree, but not in its tests.
func askAboutMissing(s *Stack, failure *editor.OpenError, all []native.Missing) {
	const asked = 50 // at a time; the next try asks for more
	const rowHeight, visibleRows = 34, 8
	options := failure.Options
	options.Renames = native.Renames{}
	maps.Copy(options.Renames, failure.Options.Renames)
	fields := kit.NewForm()
	all = all[:min(len(all), asked)]
	for _, missing := range all {
		rename := func(now string) { options.Renames[missing.Name] = now }
		choice := kit.NewChoice(append([]string{""}, missing.Candidates...), renameTitle, rename)
		choice.Set("")
		rename("")
		fields.AddRow(kit.Measure.Shorten(missing.Label(), kit.Body, Width/2), choice.Select)
	}
	title := "The tree in " + filepath.Base(failure.Path) + " has changed"
	text := kit.Paragraph("The tests use names that are no longer in the tree. Choose what happened to each name. " +
		"The file does not change until you save.")
	list := kit.AtLeast(0, rowHeight*float32(min(len(all), visibleRows)), container.NewVScroll(fields.Container))
	m := s.askWith(title, Width, container.NewVBox(text, list), Answer{"Open", func() { failure.Retry(options) }})
	m.IgnoresEnter = true
}

func renameTitle(now string) string {
	if now == "" {
		return "was removed"
	}
	return "is now “" + wording.OneLine(now) + "”"
}

type encodingChoice struct{ name, title string }

var encodings = []encodingChoice{
	{"windows-1252", "Western European (Windows-1252)"},
	{"windows-1250", "Central European (Windows-1250)"},
	{"windows-1251", "Cyrillic (Windows-1251)"},
	{"gbk", "Simplified Chinese (GBK)"},
	{"big5", "Traditional Chinese (Big5)"},
	{"shift_jis", "Japanese (Shift JIS)"},
	{"euc-kr", "Korean (EUC-KR)"},
	{"utf-16le", "UTF-16 without a byte order mark"},
}
