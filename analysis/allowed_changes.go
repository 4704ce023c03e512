package analysis

import (
	"cmp"
	"strings"

	"espalier/internal/wording"
	"espalier/tree"
)

// AllowedChange says in words where a class may lead in a sequence.
type AllowedChange struct {
	// From is as "Mode = Off (start)", and To as "Standby, Active".
	From, To string
	// NamesClasses is false if To only says that any class may follow, or none.
	NamesClasses bool
}

// AllowedChanges has the classes of each classification that has transitions, and each class that is a start.
func AllowedChanges(index *tree.Index) (all []AllowedChange) {
	const listed = 100 // classes in one cell
	for _, classification := range index.Classifications() {
		changes := classification.Changes
		next := map[string][]string{}
		for _, t := range changes.Transitions {
			next[t.From] = append(next[t.From], t.To)
		}
		for _, class := range classification.Children {
			change := AllowedChange{From: index.Describe(class.ID), To: "Any class"}
			if class.Name == changes.Start {
				change.From += " (start)"
			} else if !changes.IsRestricted {
				continue
			}
			if changes.IsRestricted {
				change.NamesClasses = next[class.Name] != nil
				change.To = cmp.Or(wording.List(next[class.Name], listed, strings.TrimSpace), "No other class")
			}
			all = append(all, change)
		}
	}
	return all
}
