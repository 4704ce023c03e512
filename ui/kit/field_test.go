package kit_test

import (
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
