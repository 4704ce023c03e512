package safefile_test

import (
	"strings"
	"testing"

	"espalier/internal/safefile"
)

func TestNamesAreSafeAndDiffer(t *testing.T) {
	var names safefile.Names
	for _, c := range []struct{ text, want string }{
		{"Ann", "Ann"},
		{"ANN.", "ANN-2"},
		{"Ann-2", "Ann-2-2"},
		{`../..\etc: "x"?`, "etc_x"},
		{"-rf *", "rf"},
		{"NUL", "NUL_"},
		{"..", "_"},
		{"Zoë", "Zoë"},
		{"Zoe\u0308", "Zoë-2"},
		{"王 芳", "王_芳"},
		{strings.Repeat("é", 300), strings.Repeat("é", 40)},
	} {
		if got := names.For(c.text); got != c.want {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}
