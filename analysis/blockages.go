package analysis

import "espalier/tree"

// Blockages groups the blocked tests by the defect that testers named, or else by their comment.
func (r *Report) Blockages() []OpenDefect {
	var groups []OpenDefect
	places := map[tree.Result]int{}
	for i := range r.Tests {
		result := r.Tests[i].Result
		if result.Status != tree.Blocked {
			continue
		}
		reason := tree.Result{Defect: result.Defect}
		if result.Defect == "" {
			reason.Comment = result.Comment
		}
		if _, isKnown := places[reason]; !isKnown {
			places[reason] = len(groups)
			groups = append(groups, OpenDefect{Defect: result.Defect, Comment: result.Comment})
		}
		group := &groups[places[reason]]
		group.Tests = append(group.Tests, r.Tests[i].ID)
	}
	return groups
}
