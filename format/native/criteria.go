package native

import (
	"go.yaml.in/yaml/v4"

	"espalier/tree"
)

const allRequirements = "all"

func criteriaNode(criteria tree.Criteria) *yaml.Node {
	if criteria.IsEmpty() {
		return nil
	}
	item := mapping{}.
		with("passed_coverage", literal(criteria.CoverageText())).
		with("failed", literal(criteria.FailedText()))
	if criteria.AllRequirements {
		item = item.with("requirements", literal(allRequirements))
	}
	return item.flow()
}

func (r *reader) readCriteria(n *yaml.Node) (criteria tree.Criteria) {
	fields := r.fields(n, "passed_coverage", "failed", "requirements")
	if coverage := fields["passed_coverage"]; coverage != nil {
		r.check(coverage, criteria.SetCoverage(r.criterion(coverage)))
	}
	if failed := fields["failed"]; failed != nil {
		r.check(failed, criteria.SetFailed(r.criterion(failed)))
	}
	criteria.AllRequirements = oneOf(r, fields["requirements"], "value", []string{allRequirements}) != ""
	return criteria
}

// criterion refuses a key without a value, as a gate would then pass without it.
func (r *reader) criterion(n *yaml.Node) string {
	text := r.scalar(n)
	if text == "" && n.Kind == yaml.ScalarNode {
		r.fail(n, "this criterion has no value; give it one, or remove its key")
	}
	return text
}
