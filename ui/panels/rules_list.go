package panels

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/draw/paint"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/edit"
	"espalier/ui/kit"
)

func (r *Rules) listKey(at int, key fyne.KeyName) bool {
	switch {
	case key == fyne.KeySpace:
		r.host.Do(edit.EnableRule(r.current, !r.shown().Enabled))
	case key == fyne.KeyDelete:
		r.delete()
		if count := len(r.rules()); count > 0 {
			r.bring(r.rules()[min(at, count-1)].ID)
		}
	case kit.IsEnter(key):
		r.host.Canvas().Focus(r.text.Field)
	default:
		return false
	}
	return true
}

const checkWidth = 30

func (r *Rules) press(at int, p paint.Point, _ *desktop.MouseEvent) {
	if pressed := r.rules()[at]; p.X < checkWidth {
		r.host.Do(edit.EnableRule(pressed.ID, !pressed.Enabled))
	} else {
		r.Show(pressed.ID)
	}
}

// titleOfRule has the part that a rule belongs to, its name and its tags.
func titleOfRule(r tree.Rule, index *tree.Index) string {
	pieces := []string{r.Name, strings.Join(r.Requirements, ", ")}
	if r.Part != "" {
		part := fmt.Sprintf("Part %s (%s)", r.Part, wording.Count(len(index.Uses(r.Part)), "use"))
		pieces = slices.Insert(pieces, 0, part)
	}
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }), " · ")
}

func (r *Rules) paintRow(p paint.Painter, at int, area paint.Rect) {
	const lineHeight, lines = 16, 3
	shown := r.rules()[at]
	palette := kit.Palette()
	if shown.ID == r.current {
		kit.PaintSelected(p, area)
	}
	kit.PaintDivider(p, area)
	kit.PaintCheck(p, paint.Point{X: checkWidth/2 + 1, Y: area.Y + 14}, shown.Enabled)
	label := kit.Ink(kit.Head)
	title := titleOfRule(shown, r.editor.State().Index)
	if !shown.Enabled {
		label.Color = palette.Faint
	} else if shown.Err != nil {
		label.Color = palette.Danger
		title = strings.TrimSuffix("Error: "+title, ": ")
	}
	width := area.W - checkWidth - 10
	next := paint.Point{X: checkWidth, Y: area.Y + 13}
	room := lines
	if title != "" {
		kit.FitText(p, title, next, width, label)
		next.Y += lineHeight
		room--
	}
	label.Font = kit.Small
	for _, line := range kit.Measure.Wrap(shown.Text, label.Font, width, room) {
		p.Text(line, next, label)
		next.Y += lineHeight
	}
}
