package ui

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"espalier/assets"
	"espalier/draw/paint"
	"espalier/ui/kit"
)

// startScreen is shown while no document is open.
type startScreen struct {
	window                   *Window
	content                  fyne.CanvasObject
	drafts, examples, recent *fyne.Container
}

const cardWidth, cardHeight = 470, 52

func newStartScreen(w *Window) *startScreen {
	s := &startScreen{window: w, drafts: container.NewVBox(), examples: container.NewVBox(kit.Heading("Examples")), recent: container.NewVBox()}
	icon := canvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.FillMode = canvas.ImageFillContain
	name := &widget.Label{Text: "Espalier", TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameHeadingText}
	motto := widget.NewLabel("Draw a classification tree, and test the most important combinations first.")
	create := w.actions.create.button("New tree", theme.ContentAddIcon())
	open := w.actions.open.button("Open…", theme.FolderOpenIcon())
	create.Importance = widget.HighImportance
	open.Importance = widget.MediumImportance
	header := container.NewHBox(kit.AtLeast(76, 76, icon), container.New(layout.NewCustomPaddedVBoxLayout(-8), name, motto),
		layout.NewSpacer(), container.NewCenter(container.NewHBox(kit.AtLeast(120, 36, create), kit.AtLeast(120, 36, open))))
	for _, example := range assets.Examples {
		s.examples.Add(newCard(example.Title, example.Summary, func() { w.OpenExample(example) }))
	}
	columns := container.New(layout.NewCustomPaddedHBoxLayout(20), s.examples, kit.AtLeast(cardWidth, 0, s.recent))
	s.content = container.NewVScroll(container.NewCenter(container.New(layout.NewCustomPaddedVBoxLayout(14), header, s.drafts, columns)))
	return s
}

// newCard returns a button with two lines of text.
func newCard(title, detail string, tapped func()) fyne.CanvasObject {
	text := kit.NewPainted(fyne.NewSize(cardWidth, cardHeight), func(p paint.Painter, area paint.Rect) {
		bold := paint.Font{Size: 14, Bold: true}
		p.Text(kit.Measure.Shorten(title, bold, area.W-28), paint.Point{X: 14, Y: 17}, paint.Label{Font: bold, Color: kit.Palette().Ink})
		p.Text(kit.Measure.Shorten(detail, kit.Small, area.W-28), paint.Point{X: 14, Y: 36}, paint.Label{Font: kit.Small, Color: kit.Palette().Faint})
	})
	return container.NewStack(kit.NewPaper(0, 0), &widget.Button{OnTapped: tapped, Importance: widget.LowImportance}, text)
}

// fill lists the recent files, and any unsaved work that a crash has left.
func (s *startScreen) fill() {
	w := s.window
	s.drafts.RemoveAll()
	for _, draft := range w.editor.Drafts() {
		restore := &widget.Button{Text: "Recover", Importance: widget.HighImportance, OnTapped: func() { w.recoverDraft(draft) }}
		discard := widget.NewButton("Discard…", func() {
			w.ask("Discard the unsaved work?", describeDraft(draft)+" They will be gone for good.", answer{"Discard", func() {
				draft.Discard()
				s.fill()
			}})
		})
		row := container.NewBorder(nil, nil, widget.NewIcon(theme.WarningIcon()), container.NewHBox(discard, restore), kit.Paragraph(describeDraft(draft)))
		s.drafts.Add(container.NewStack(kit.NewPaper(0, 0), container.New(layout.NewCustomPaddedLayout(8, 8, 12, 8), row)))
	}
	s.recent.RemoveAll()
	s.recent.Add(kit.Heading("Recent files"))
	for _, path := range w.prefs.recentFiles() {
		s.recent.Add(newCard(filepath.Base(path), filepath.Dir(path), func() { w.Open(path) }))
	}
	if len(w.prefs.recentFiles()) == 0 {
		s.recent.Add(kit.Paragraph("None yet. Open an Espalier document, a CTE XL or TESTONA tree, an ACTS or PICT model, or a spreadsheet, or drop one on this window."))
	}
}
