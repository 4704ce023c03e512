package goal

import (
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// Avoid returns a document in which no valid test meets a condition, which may be empty. Its error is an [*Error].
func Avoid(doc *tree.Document, condition string) (*tree.Document, error) {
	if strings.TrimSpace(condition) == "" {
		return doc, nil
	}
	parsed, err := ParseWhere(condition, tree.NewIndex(doc.Root))
	if err != nil {
		return nil, described("condition", condition, err)
	}
	return excluding(doc, condition, parsed.Expr), nil
}

// WithoutTest returns a document in which no valid test has all the classes of one.
func WithoutTest(doc *tree.Document, index *tree.Index, test tree.Test) *tree.Document {
	all := rule.Logic{Op: rule.And}
	for _, class := range test.Classes {
		all.Terms = append(all.Terms, rule.Chosen{Classification: index.Parent(class).ID, Classes: []rule.ID{class}})
	}
	return excluding(doc, Holding(index, test.Classes), all)
}

func excluding(doc *tree.Document, text string, condition rule.Expr) *tree.Document {
	narrow := *doc
	exclusion := tree.Rule{Text: "NOT (" + text + ")", Enabled: true, Expr: rule.Not{Expr: condition}}
	narrow.Rules = append(slices.Clip(doc.Rules), exclusion)
	return &narrow
}
