package ui

import (
	"strings"
	"testing"
)

func TestDraftsOpenAndAreSavedUnderAnotherName(t *testing.T) {
	for name, text := range map[string]string{
		"m.md":   "## Seat\n- aisle\n- window\n## Meal\n- fish\n- rice\n",
		"m.yaml": "Seat: [aisle, window]\nMeal: [fish, rice]\n",
		"m.mm": `<map><node TEXT="Trip"><node TEXT="Seat"><node TEXT="aisle"/><node TEXT="window"/></node>` +
			`<node TEXT="Meal"><node TEXT="fish"/><node TEXT="rice"/></node></node></map>`,
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.drop(name, text)
			u.sees("Imported "+name, "2 classifications, 4 classes")
			u.choose("Save")
			u.keys("copy.espalier", "<Return>")
			if u.read(name) != text || !strings.Contains(u.read("copy.espalier"), "classification: Meal") {
				t.Errorf("saved %s", u.read("copy.espalier"))
			}
		})
	}
}
