package parts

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
	"espalier/tree"
	"espalier/tree/rule"
	"espalier/ui/editor"
	"espalier/ui/kit"
)

// Language is what is typed in a [RuleField].
type Language struct {
	// Example is shown in the empty field.
	Example string
	// Parse fails with a [*rule.Error].
	Parse    func(text string, index *tree.Index) (rule.Parsed, error)
	Complete func(text string, index *tree.Index) (start int, suggestions []string)
	// Empty and Valid are the notes for no text, and for one without an error.
	Empty, Valid string
}

var ruleLanguage = Language{
	Example:  "IF Payment = Cash THEN Channel = Shop",
	Parse:    func(text string, index *tree.Index) (rule.Parsed, error) { return rule.ParseLookingBack(text, index) },
	Complete: func(text string, index *tree.Index) (int, []string) { return rule.Complete(text, index) },
	Empty:    "Tab accepts a suggestion. Enter adds the rule.",
	Valid:    "The rule is valid.",
}

// Condition returns the language of rules, but for a condition that is not a whole rule.
func Condition(example, empty, valid string) Language {
	complete := func(text string, index *tree.Index) (int, []string) {
		start, suggestions := rule.Complete(text, index)
		needsWholeRule := func(word string) bool { return word == "IF" || word == rule.PreviousStart }
		return start, slices.DeleteFunc(suggestions, needsWholeRule)
	}
	parse := func(text string, index *tree.Index) (rule.Parsed, error) { return rule.Parse(text, index) }
	return Language{Example: example, Parse: parse, Complete: complete, Empty: empty, Valid: valid}
}

// RuleField is where a rule is typed. It suggests how to continue, and says what is wrong so far.
type RuleField struct {
	*kit.Field
	// Content is the field with its suggestions and its note.
	Content fyne.CanvasObject
	// OnChecked, if set, is called whenever the text has been checked.
	OnChecked func()

	// Scope, if set, returns where the names are looked up, instead of in the whole tree.
	Scope func() *tree.Index
	// Judge, if set, may find fault with a text that has been parsed.
	Judge func(rule.Parsed) error

	language Language
	editor   *editor.Editor
	canvas   fyne.Canvas
	submit   func()

	noteView *kit.Painted
	note     string
	isError  bool

	list        *kit.Rows
	suggestions []string
	// A suggestion replaces the bytes from start to end; picked is the one that Tab accepts.
	start, end, picked int
	// basis is what the suggestions are for. Fyne reports a move of the cursor on every refresh.
	basis suggestionBasis
	// fixable is the error whose fix is offered instead of the suggestions, or nil.
	fixable *rule.Error
}

type suggestionBasis struct {
	beforeCursor string
	scope        *tree.Index
	fixable      *rule.Error
}

// NewRuleField returns an empty field that calls submit on Enter.
func NewRuleField(e *editor.Editor, canvas fyne.Canvas, submit func()) *RuleField {
	const rowHeight, shownSuggestions = 21, 4
	f := &RuleField{editor: e, canvas: canvas, submit: submit}
	f.Field = kit.NewArea("", 3)
	f.SetLanguage(ruleLanguage)
	f.OnChanged = func(string) { f.Check() }
	f.OnCursorChanged = f.suggest
	f.OnKey = f.key
	f.WantsTab = func() bool { return len(f.suggestions) > 0 && !kit.Held(fyne.KeyModifierShift) }
	f.noteView = kit.NewPainted(fyne.NewSize(0, 48), f.paintNote)
	f.list = kit.NewRows(rowHeight, func() int { return len(f.suggestions) }, f.paintSuggestion)
	f.list.Minimum.Height = rowHeight * shownSuggestions
	f.list.OnPress = func(row int, _ paint.Point, _ *desktop.MouseEvent) { f.accept(row) }
	f.list.Disable() // so that Tab does not stop there
	f.Content = container.NewVBox(f.Field, f.list, f.noteView)
	return f
}

// SetLanguage says what is typed, if that is not a rule.
func (f *RuleField) SetLanguage(language Language) {
	f.language = language
	f.basis = suggestionBasis{}
	f.Hint(language.Example)
}

func (f *RuleField) scope() *tree.Index {
	if f.Scope != nil {
		return f.Scope()
	}
	return f.editor.State().Index
}

func (f *RuleField) parse() (rule.Parsed, error) {
	parsed, err := f.language.Parse(f.Text, f.scope())
	if err == nil && f.Judge != nil {
		if fault := f.Judge(parsed); fault != nil {
			return rule.Parsed{}, &rule.Error{Message: Explain(fault)}
		}
	}
	return parsed, err
}

// ShowHelp shows or hides the suggestions and the note. It reports whether that has changed anything.
func (f *RuleField) ShowHelp(shown bool) (changed bool) {
	changed = shown != f.list.Visible()
	kit.ShowIf(f.list, shown)
	kit.ShowIf(f.noteView, shown)
	return changed
}

// Check updates the suggestions and the note below the field.
func (f *RuleField) Check() {
	f.fixable = nil
	f.suggest()
	parsed, err := f.parse()
	problem, hasError := errors.AsType[*rule.Error](err)
	f.isError = false
	switch {
	case strings.TrimSpace(f.Text) == "":
		f.note = f.language.Empty
	case hasError && problem.Offset >= len(strings.TrimRight(f.Text, " \n")):
		f.note = Sentence(problem.Message) + "." // it is only unfinished
	case hasError && f.IsChanged() && problem.Offset >= f.start && f.end == len(f.Text) && f.isMidWord():
		f.note = "Continue typing, or press Tab to accept a suggestion."
	case hasError:
		character := utf8.RuneCountInString(f.Text[:problem.Offset]) + 1
		f.note = fmt.Sprintf("At character %d: %s", character, problem.Message)
		if problem.Offset == 0 {
			f.note = Sentence(problem.Message)
		}
		f.isError = true
		if problem.Fix != nil {
			f.fixable = problem
			f.suggest()
		}
	case len(parsed.Notes) > 0:
		f.note = Sentence(parsed.Notes[0].Message) + "."
	default:
		f.note = f.language.Valid
	}
	f.noteView.Refresh()
	if f.OnChecked != nil {
		f.OnChecked()
	}
}

// isMidWord reports whether the cursor is after the beginning of a suggestion.
func (f *RuleField) isMidWord() bool {
	begun := strings.TrimSpace(f.Text[f.start:f.end])
	return f.fixable == nil && begun != "" && len(f.suggestions) > 0 &&
		!slices.ContainsFunc(f.suggestions, func(word string) bool { return strings.EqualFold(word, begun) })
}

// enterCompletes reports whether Enter accepts the suggestion: the user picked it,
// or the rule has an error without it.
func (f *RuleField) enterCompletes() bool {
	_, err := f.parse()
	return f.picked > 0 || err != nil && f.isMidWord()
}

// GoToError takes the focus, with the cursor at the error.
func (f *RuleField) GoToError() {
	f.canvas.Focus(f.Field)
	_, err := f.parse()
	if problem, hasError := errors.AsType[*rule.Error](err); hasError && problem.Fix != nil {
		f.MoveCursor(problem.Fix.End)
	} else if hasError {
		f.MoveCursor(problem.Offset)
	}
}

func (f *RuleField) paintNote(p paint.Painter, area paint.Rect) {
	label := kit.Faint(kit.Small)
	if f.isError {
		label.Color = kit.Palette().Danger
	}
	for i, line := range kit.Measure.Wrap(f.note, label.Font, area.W-8, 3) {
		p.Text(line, paint.Point{X: 4, Y: 9 + 15*float32(i)}, label)
	}
}

func (f *RuleField) suggest() {
	runes := []rune(f.Text)
	f.end = len(string(runes[:min(f.CursorTextOffset(), len(runes))]))
	basis := suggestionBasis{f.Text[:f.end], f.scope(), f.fixable}
	if basis == f.basis {
		f.list.Refresh() // as the focus may have come or gone
		return
	}
	f.basis = basis
	f.picked = 0
	if f.Text == "" && !f.HasFocus() { // listing every name takes time in a large tree
		f.basis = suggestionBasis{}
		f.start, f.suggestions = 0, nil
	} else {
		f.start, f.suggestions = f.language.Complete(basis.beforeCursor, basis.scope)
	}
	if f.fixable != nil {
		f.suggestions = []string{"Change to " + f.fixable.Fix.Text}
	}
	f.list.Reveal(0)
}

func (f *RuleField) paintSuggestion(p paint.Painter, row int, area paint.Rect) {
	y := area.Center().Y
	if row == f.picked && f.HasFocus() {
		kit.PaintSelected(p, area)
		hint := kit.Faint(kit.Small)
		hint.Align = paint.Right
		p.Text("Tab", paint.Point{X: area.W - 14, Y: y}, hint)
	}
	kit.FitText(p, f.suggestions[row], paint.Point{X: 9, Y: y}, area.W-50, kit.Ink(kit.Body))
}

// accept types a suggestion, so that the cursor ends up after it.
func (f *RuleField) accept(row int) {
	if f.Disabled() {
		return
	}
	if problem := f.fixable; problem != nil {
		fixed := f.Text[:problem.Offset] + problem.Fix.Text
		f.SetText(fixed + f.Text[problem.Fix.End:])
		f.MoveCursor(len(fixed))
		f.GoToError()
		return
	}
	typed := f.suggestions[row]
	if !strings.HasSuffix(typed, "(") {
		typed += " "
	}
	replaced := utf8.RuneCountInString(f.Text[f.start:f.end])
	if f.start > 0 && !strings.ContainsAny(f.Text[f.start-1:f.start], " \n({") {
		typed = " " + typed
	}
	f.canvas.Focus(f.Field)
	for range replaced {
		f.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
	}
	for _, r := range typed {
		f.TypedRune(r)
	}
}

func (f *RuleField) key(key fyne.KeyName) bool {
	switch {
	case kit.IsEnter(key) && kit.Held(fyne.KeyModifierShift):
		return false
	case kit.IsEnter(key) && f.enterCompletes():
		f.accept(f.picked)
	case kit.IsEnter(key):
		f.submit()
	case len(f.suggestions) == 0:
		return false
	case key == fyne.KeyTab:
		f.accept(f.picked)
	case key == fyne.KeyDown:
		f.picked = (f.picked + 1) % len(f.suggestions)
		f.list.Reveal(f.picked)
	case key == fyne.KeyUp && f.picked > 0:
		f.picked--
		f.list.Reveal(f.picked)
	default:
		return false
	}
	return true
}
