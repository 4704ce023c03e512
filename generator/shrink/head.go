package shrink

import (
	"context"

	"espalier/engine/cover"
	"espalier/engine/space"
)

// Mark says that so many first rows must go on covering so much weight.
type Mark struct {
	Rows   int
	Weight int64
}

// head is the rows up to the last of some marks. They are never dropped, and change only as far as the marks allow.
type head struct {
	marks []Mark // ascending
	line  *cover.Timeline
	old   space.Row
}

func newHead(ctx context.Context, targets *space.Targets, rows []space.Row, marks []Mark) head {
	if len(marks) == 0 {
		return head{}
	}
	return head{marks: marks, line: cover.NewTimeline(ctx, targets, rows[:marks[len(marks)-1].Rows])}
}

func (h *head) size() int {
	if h.line == nil {
		return 0
	}
	return len(h.line.Rows)
}

func (h *head) steps() int {
	if h.line == nil {
		return 0
	}
	return h.line.Steps
}

// allows reports whether the marks would hold with another row in place r.
func (h *head) allows(r int, row space.Row) bool {
	if r >= h.size() {
		return true
	}
	h.old = append(h.old[:0], h.line.Rows[r]...)
	h.replace(r, row)
	defer h.replace(r, h.old)
	h.line.Steps += h.size()
	var covered int64
	counted := 0
	for _, mark := range h.marks {
		for ; counted < mark.Rows; counted++ {
			covered += h.line.Gains[counted].Weight
		}
		if covered < mark.Weight {
			return false
		}
	}
	return true
}

func (h *head) replace(r int, row space.Row) {
	for c := 0; c < len(row) && r < h.size(); c++ {
		if h.line.Rows[r][c] != row[c] {
			h.line.Set(r, space.Column(c), row[c])
		}
	}
}
