package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/tree/rule"
	"espalier/ui/kit"
)

// ruleField is where a rule is typed. It suggests how to go on, and says what is wrong so far.
type ruleField struct {
	*kit.Field
	window  *Window
	content fyne.CanvasObject
	submit  func()
	// isCondition marks the field of an expected result, which is no rule by itself.
	isCondition bool

	verdict *kit.Painted
	remark  string
	isFault bool

	list        *kit.Rows
	suggestions []string
	// A suggestion replaces the bytes from start to end; picked is the one that Tab takes.
	start, end, picked int
	// mendable is the fault whose mend is offered in place of the suggestions, or nil.
	mendable *rule.Error
}

func newRuleField(w *Window, submit func()) *ruleField {
	const rowHeight, shownSuggestions = 21, 4
	f := &ruleField{Field: kit.NewArea("IF Payment = Cash THEN Channel = Shop", 3), window: w, submit: submit}
	f.OnChanged = func(string) { f.check() }
	f.OnCursorChanged = f.suggest
	f.OnKey = f.key
	f.WantsTab = func() bool { return len(f.suggestions) > 0 && !kit.Held(fyne.KeyModifierShift) }
	f.verdict = kit.NewPainted(fyne.NewSize(0, 48), f.paintVerdict)
	f.list = kit.NewRows(rowHeight, func() int { return len(f.suggestions) }, f.paintSuggestion)
	f.list.Minimum.Height = rowHeight * shownSuggestions
	f.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { f.take(row) }
	f.content = container.NewVBox(f.Field, f.list, f.verdict)
	return f
}

func (f *ruleField) check() {
	f.mendable = nil
	f.suggest()
	parsed, err := rule.Parse(f.Text, f.window.editor.State().Index)
	fault, isFaulty := errors.AsType[*rule.Error](err)
	f.isFault = false
	switch {
	case strings.TrimSpace(f.Text) == "" && f.isCondition:
		f.remark = "Without a condition, the result is for the tests that meet no other."
	case strings.TrimSpace(f.Text) == "":
		f.remark = "Tab takes a suggestion, and Enter adds the rule."
	case isFaulty && fault.Offset >= len(strings.TrimRight(f.Text, " \n")):
		f.remark = sentence(fault.Message) + "." // it is merely unfinished
	case isFaulty && f.IsChanged() && fault.Offset >= f.start && f.end == len(f.Text) && f.isMidWord():
		f.remark = "Type on, or take a suggestion with Tab."
	case isFaulty:
		f.remark = fmt.Sprintf("At character %d: %s", utf8.RuneCountInString(f.Text[:fault.Offset])+1, fault.Message)
		f.isFault = true
		if fault.Fix != nil {
			f.mendable = fault
			f.suggest()
		}
	case len(parsed.Remarks) > 0:
		f.remark = sentence(parsed.Remarks[0].Message) + "."
	case f.isCondition:
		f.remark = "The condition is in order. Press Enter, and say what is expected."
	default:
		f.remark = "The rule is in order."
	}
	f.verdict.Refresh()
}

// isMidWord reports whether the cursor is after the beginning of a suggestion.
func (f *ruleField) isMidWord() bool {
	begun := strings.TrimSpace(f.Text[f.start:f.end])
	return f.mendable == nil && begun != "" && len(f.suggestions) > 0 &&
		!slices.ContainsFunc(f.suggestions, func(word string) bool { return strings.EqualFold(word, begun) })
}

// enterCompletes reports whether Enter can only mean the suggestion: it was picked, or the rule is faulty without it.
func (f *ruleField) enterCompletes() bool {
	_, err := rule.Parse(f.Text, f.window.editor.State().Index)
	return f.picked > 0 || err != nil && f.isMidWord()
}

// goToFault takes the focus, with the cursor where the rule goes wrong.
func (f *ruleField) goToFault() {
	f.window.Canvas().Focus(f.Field)
	_, err := rule.Parse(f.Text, f.window.editor.State().Index)
	if fault, isFaulty := errors.AsType[*rule.Error](err); isFaulty && fault.Fix != nil {
		f.MoveCursor(fault.Fix.End)
	} else if isFaulty {
		f.MoveCursor(fault.Offset)
	}
}

func (f *ruleField) paintVerdict(p paint.Painter, area paint.Rect) {
	label := paint.Label{Font: kit.Small, Color: kit.Palette().Faint}
	if f.isFault {
		label.Color = kit.Palette().Danger
	}
	for i, line := range kit.Measure.Wrap(f.remark, label.Font, area.W-8, 3) {
		p.Text(line, paint.Point{X: 4, Y: 9 + 15*float32(i)}, label)
	}
}

func (f *ruleField) suggest() {
	runes := []rune(f.Text)
	f.end = len(string(runes[:min(f.CursorTextOffset(), len(runes))]))
	f.picked = 0
	f.start, f.suggestions = rule.Complete(f.Text[:f.end], f.window.editor.State().Index)
	if f.isCondition {
		f.suggestions = slices.DeleteFunc(f.suggestions, func(word string) bool { return word == "IF" })
	}
	if f.mendable != nil {
		f.suggestions = []string{"Change to " + f.mendable.Fix.Text}
	}
	f.list.Reveal(0)
}

func (f *ruleField) paintSuggestion(p paint.Painter, row int, area paint.Rect) {
	y := area.Center().Y
	if row == f.picked {
		kit.PaintSelected(p, area)
		p.Text("Tab", paint.Point{X: area.W - 14, Y: y}, paint.Label{Font: kit.Small, Color: kit.Palette().Faint, Align: paint.Right})
	}
	p.Text(kit.Measure.Shorten(f.suggestions[row], kit.Body, area.W-50), paint.Point{X: 9, Y: y}, paint.Label{Font: kit.Body, Color: kit.Palette().Ink})
}

// take types a suggestion, so that the cursor ends up after it.
func (f *ruleField) take(row int) {
	if fault := f.mendable; fault != nil {
		mended := f.Text[:fault.Offset] + fault.Fix.Text
		f.SetText(mended + f.Text[fault.Fix.End:])
		f.MoveCursor(len(mended))
		f.goToFault()
		return
	}
	typed := f.suggestions[row] + " "
	replaced := utf8.RuneCountInString(f.Text[f.start:f.end])
	if f.start > 0 && !strings.ContainsAny(f.Text[f.start-1:f.start], " \n({") {
		typed = " " + typed
	}
	f.window.Canvas().Focus(f.Field)
	for range replaced {
		f.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	for _, r := range typed {
		f.TypedRune(r)
	}
}

func (f *ruleField) key(key fyne.KeyName) bool {
	switch {
	case kit.IsEnter(key) && kit.Held(fyne.KeyModifierShift):
		return false
	case kit.IsEnter(key) && f.enterCompletes():
		f.take(f.picked)
	case kit.IsEnter(key):
		f.submit()
	case len(f.suggestions) == 0:
		return false
	case key == fyne.KeyTab:
		f.take(f.picked)
	case key == fyne.KeyDown || key == fyne.KeyUp && f.picked > 0:
		f.picked++
		if key == fyne.KeyUp {
			f.picked -= 2
		}
		f.picked %= len(f.suggestions)
		f.list.Reveal(f.picked)
	default:
		return false
	}
	return true
}
