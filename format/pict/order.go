package pict

import (
	"slices"
	"strconv"
	"strings"

	"espalier/format/builder"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// ownOrder is the N of "Name @ N".
type ownOrder struct {
	parameter *tree.Node
	order     int
}

// groupByOrder does as PICT does: for each N, the parameters of order N or more are combined N at a time.
func (r *reader) groupByOrder() {
	var done []int
	for _, own := range r.orders {
		if slices.Contains(done, own.order) || own.order == DefaultOrder {
			continue
		}
		group := tree.StrengthGroup{Strength: own.order, Position: own.parameter.Position}
		for _, other := range r.orders {
			if other.order >= own.order {
				group.Classifications = append(group.Classifications, other.parameter.ID)
			}
		}
		done = append(done, own.order)
		switch {
		case own.order < DefaultOrder:
			r.Note(group.Position,
				"parameters of order %d are combined at the suite's strength, which covers more", own.order)
		case len(group.Classifications) < own.order:
			r.Note(group.Position,
				"order %d has no effect, as in PICT, since fewer than %[1]d parameters have it", own.order)
		case own.order > tree.MaxStrength:
			r.Fail(group.Position, "the order of a parameter must lie between 1 and %d", tree.MaxStrength)
		default:
			r.Doc.Groups = append(r.Doc.Groups, group)
		}
	}
}

var subModel = lazyregexp.New(`^[{｛](.*?)[}｝]\s*(?:[@＠]\s*(\d+))?(?:\s*(?:#|//)(.*))?$`)

func (r *reader) readSubModel(l builder.Line) {
	parts := subModel.FindStringSubmatchIndex(l.Text)
	if parts == nil {
		r.Fail(l.At, "a sub-model is written as { A, B, C } @ 3")
		return
	}
	list := l.Slice(parts[2], parts[3])
	comma := ","
	if wide := strings.IndexAny(list.Text, wideCommas); wide >= 0 && !strings.Contains(list.Text, comma) {
		comma = list.Text[wide : wide+len("，")]
	}
	if parts[6] >= 0 {
		l.Comments = append(l.Comments, l.Text[parts[6]:])
	}
	names := slices.Collect(list.Split(comma))
	group := tree.StrengthGroup{
		Classifications: r.Classifications(names),
		Position:        l.At,
		Comments:        builder.Comments(l.Comments),
	}
	if parts[4] < 0 {
		r.Note(l.At, "this sub-model has no order of its own, so its parameters are combined like all others")
		return
	}
	order, _ := strconv.Atoi(l.Text[parts[4]:parts[5]]) // too many digits give a number that is refused below
	group.Strength = min(order, len(group.Classifications))
	if group.Strength < 1 || group.Strength > tree.MaxStrength {
		r.Fail(l.At, "the order of a sub-model must lie between 1 and %d", tree.MaxStrength)
	}
	r.Note(l.At, "this sub-model becomes a strength group: it is covered at strength %d, "+
		"on top of the suite's strength", group.Strength)
	r.Doc.Groups = append(r.Doc.Groups, group)
}
