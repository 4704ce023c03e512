package edit

import "espalier/tree"

// SetCriteria changes when testing is done. Finished rounds keep the criteria that they ended with.
func SetCriteria(criteria tree.Criteria) Edit {
	return Edit{"change criteria", func(s State) (State, error) {
		return s.changing(func(doc *tree.Document) { doc.Criteria = criteria }), nil
	}}
}
