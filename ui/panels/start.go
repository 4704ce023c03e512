package panels

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/assets"
	"espalier/ui/editor"
	"espalier/ui/kit"
	"espalier/ui/parts"
)

// StartHost is what the start screen needs of its window.
type StartHost interface {
	Buttons
	RecentFiles() []string
	Open(path string)
	OpenExample(assets.Example)
	RecoverDraft(editor.Draft)
	// DiscardDraft asks the user first.
	DiscardDraft(editor.Draft)
}

// StartScreen is shown while no document is open.
type StartScreen struct {
	Content fyne.CanvasObject

	editor         *editor.Editor
	host           StartHost
	drafts, recent *fyne.Container
	// cards has the buttons of each column.
	cards [2][]*kit.Button
}

const cardWidth, cardHeight = 470, 52

const (
	exampleColumn = iota
	recentColumn
)

// NewStartScreen returns the start screen. Call Fill before you show it.
func NewStartScreen(e *editor.Editor, host StartHost) *StartScreen {
	s := &StartScreen{editor: e, host: host, drafts: container.NewVBox(), recent: container.NewVBox()}
	examples := container.NewVBox(kit.Heading("Examples"))
	for _, example := range assets.Examples {
		examples.Add(s.addCard(exampleColumn, example.Title, example.Summary, func() { host.OpenExample(example) }))
	}
	columns := container.New(layout.NewCustomPaddedHBoxLayout(20), examples, kit.AtLeast(cardWidth, 0, s.recent))
	page := container.New(layout.NewCustomPaddedVBoxLayout(14), s.newHeader(), s.drafts, columns)
	s.Content = container.NewVScroll(container.NewCenter(page))
	return s
}

func (s *StartScreen) newHeader() fyne.CanvasObject {
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.FillMode = canvas.ImageFillContain
	name := kit.Heading("Espalier")
	name.SizeName = theme.SizeNameHeadingText
	motto := widget.NewLabel("Draw a classification tree, and test the most important combinations first.")
	create := s.host.Button(NewDocument, "New tree", theme.ContentAddIcon())
	create.Importance = widget.HighImportance
	open := s.host.Button(Open, "Open…", theme.FolderOpenIcon())
	open.Importance = widget.MediumImportance
	return container.NewHBox(
		kit.AtLeast(76, 76, icon),
		container.New(layout.NewCustomPaddedVBoxLayout(-8), name, motto),
		layout.NewSpacer(),
		container.NewCenter(container.NewHBox(kit.AtLeast(120, 36, create), kit.AtLeast(120, 36, open))))
}

// addCard returns a button with two lines of text, for the end of a column.
func (s *StartScreen) addCard(column int, title, detail string, tapped func()) fyne.CanvasObject {
	heading := kit.Heading(title)
	heading.Truncation = fyne.TextTruncateEllipsis
	note := &widget.Label{Text: detail, SizeName: theme.SizeNameCaptionText, Truncation: fyne.TextTruncateEllipsis}
	lines := container.New(layout.NewCustomPaddedVBoxLayout(-11), heading, note)
	text := container.New(layout.NewCustomPaddedLayout(3, 3, 8, 8), lines)
	button := kit.NewIconButton(nil, title+"\n"+detail, tapped)
	row := len(s.cards[column])
	button.OnKey = func(key fyne.KeyName) bool { return s.moveFrom(column, row, key) }
	s.cards[column] = append(s.cards[column], button)
	return container.NewStack(kit.NewPaper(cardWidth, cardHeight), button, text)
}

// TypedKey takes the keys while no card has the focus. An arrow goes to the latest file, or to the first example.
func (s *StartScreen) TypedKey(key fyne.KeyName) {
	if key == fyne.KeyUp || key == fyne.KeyDown || key == fyne.KeyLeft || key == fyne.KeyRight {
		s.focusCard(exampleColumn, 0)
		s.focusCard(recentColumn, 0)
	}
}

// moveFrom follows an arrow key, and reports whether the key was one.
func (s *StartScreen) moveFrom(column, row int, key fyne.KeyName) bool {
	switch key {
	case fyne.KeyUp:
		s.focusCard(column, row-1)
	case fyne.KeyDown:
		s.focusCard(column, row+1)
	case fyne.KeyLeft:
		s.focusCard(exampleColumn, row)
	case fyne.KeyRight:
		s.focusCard(recentColumn, row)
	default:
		return false
	}
	return true
}

func (s *StartScreen) focusCard(column, row int) {
	if cards := s.cards[column]; len(cards) > 0 {
		kit.Focus(cards[max(min(row, len(cards)-1), 0)])
	}
}

// Fill lists the recent files and the recovery drafts.
func (s *StartScreen) Fill() {
	s.drafts.RemoveAll()
	for _, draft := range s.editor.Drafts() {
		s.drafts.Add(s.newDraftRow(draft))
	}
	s.cards[recentColumn] = nil
	s.recent.RemoveAll()
	s.recent.Add(kit.Heading("Recent files"))
	paths := s.host.RecentFiles()
	for _, path := range paths {
		s.recent.Add(s.addCard(recentColumn, filepath.Base(path), filepath.Dir(path), func() { s.host.Open(path) }))
	}
	if len(paths) == 0 {
		s.recent.Add(kit.Paragraph("None yet. Open an Espalier document, a spreadsheet, a mind map, an outline, " +
			"lists in YAML or JSON, or a file of CTE XL, TESTONA, ACTS or PICT. " +
			"You can also drop a file on this window."))
	}
}

func (s *StartScreen) newDraftRow(draft editor.Draft) fyne.CanvasObject {
	restore := kit.NewButton("Recover", func() { s.host.RecoverDraft(draft) })
	restore.Importance = widget.HighImportance
	discard := kit.NewButton("Discard…", func() { s.host.DiscardDraft(draft) })
	text := kit.Paragraph(parts.DescribeDraft(draft))
	row := container.NewBorder(nil, nil, widget.NewIcon(theme.WarningIcon()), container.NewHBox(discard, restore), text)
	return container.NewStack(kit.NewPaper(0, 0), container.New(layout.NewCustomPaddedLayout(8, 8, 12, 8), row))
}
