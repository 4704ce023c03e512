package goal

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// Holding writes the condition that each classification with a class among some nodes has one of those classes.
func Holding(index *tree.Index, nodes []tree.NodeID) string {
	var conditions []string
	for _, classification := range index.Classifications() {
		var names []string
		for _, class := range classification.Children {
			if slices.Contains(nodes, class.ID) {
				names = append(names, rule.SpellClass(class.Name))
			}
		}
		subject := rule.SpellClassification(index, classification.ID)
		if len(names) == 1 {
			conditions = append(conditions, subject+" = "+names[0])
		} else if len(names) > 1 {
			conditions = append(conditions, subject+" IN {"+strings.Join(names, ", ")+"}")
		}
	}
	return strings.Join(conditions, " AND ")
}
