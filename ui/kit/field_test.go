package kit_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"espalier/ui/kit"
)

func TestTypingIsNotGarbledWhereLinesWrap(t *testing.T) {
	const text = "Open the door and wait until it is shut again by the latch"
	test.NewTempApp(t)
	for width := float32(120); width < 200; width += 3 {
		field := kit.NewArea("", 8)
		test.NewTempWindow(t, field).Resize(fyne.NewSize(width, 300))
		for word := range strings.FieldsSeq(text) {
			test.Type(field, word+" ")
			field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
			test.Type(field, " ")
		}
		if field.Text != text+" " {
			t.Errorf("at a width of %v, the text is %q", width, field.Text)
		}
	}
}

func TestAnyTextComesOutAsTypedAtAnyWidthAndPlace(t *testing.T) {
	app := test.NewTempApp(t)
	words := strings.Fields("COUNT([FL/Sensor] <> Valid, [RR/Sensor] a 1 Größe " +
		"averyveryverylongwordthatfillsmorethanarow")
	random := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		field := kit.NewArea("", 3)
		width := float32(90 + random.IntN(250))
		test.NewTempWindow(t, field).Resize(fyne.NewSize(width, 90))
		press := func(key fyne.KeyName) { field.TypedKey(&fyne.KeyEvent{Name: key}) }
		var before, after []rune
		for range 40 {
			word := words[random.IntN(len(words))] + strings.Repeat(" ", random.IntN(3))
			switch random.IntN(12) {
			case 0:
				all := slices.Concat(before, after)
				at := random.IntN(len(all) + 1)
				before, after = all[:at:at], all[at:]
				field.MoveCursor(len(string(before)))
			case 1, 2:
				press(fyne.KeyBackspace)
				before = before[:max(len(before)-1, 0)]
			case 3:
				press(fyne.KeyDelete)
				after = after[min(len(after), 1):]
			case 4:
				press(fyne.KeyReturn)
				before = append(before, '\n')
			case 5:
				app.Clipboard().SetContent(word)
				field.TypedShortcut(&fyne.ShortcutPaste{Clipboard: app.Clipboard()})
				before = append(before, []rune(word)...)
			default:
				for _, r := range word {
					press(fyne.KeyName(strings.ToUpper(string(r)))) // as the real window does
					field.TypedRune(r)
				}
				before = append(before, []rune(word)...)
			}
			if want := string(before) + string(after); field.Text != want {
				t.Fatalf("at a width of %v, the text is %q, want %q", width, field.Text, want)
			}
		}
	}
}
