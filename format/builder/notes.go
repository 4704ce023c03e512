package builder

import "espalier/tree"

// Notes gathers what the user is told about a file that is read or written.
type Notes struct {
	Noted []tree.Problem
	once  map[string]bool
}

// Note tells the user about something that is changed or left out.
func (n *Notes) Note(at tree.Position, format string, args ...any) {
	n.Noted = append(n.Noted, at.Problemf(format, args...))
}

// NoteOnce is [Notes.Note] for what may hold in many places. It notes only the first.
func (n *Notes) NoteOnce(at tree.Position, format string, args ...any) {
	if n.once == nil {
		n.once = map[string]bool{}
	}
	if note := at.Problemf(format, args...); !n.once[note.Message] {
		n.once[note.Message] = true
		n.Noted = append(n.Noted, note)
	}
}
