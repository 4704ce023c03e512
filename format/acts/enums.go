package acts

import (
	"cmp"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// ACTS compares the values of enums as exact text. Our rules ignore letter case, and compare numbers by value.
// Where that could give another answer, the classes that meet the comparison are listed.

// maxListedPairs is the most pairs of values that the listing may compare for one model.
const maxListedPairs = 1_000_000

// orders has, for each relation, the results of [strings.Compare] for which it holds.
var orders = map[string][]int{
	"=": {0}, "==": {0}, "!=": {-1, 1}, "<>": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1},
}

// compareTexts returns the condition for a comparison of two tokens, or nothing if they can stay as they are.
func (c *constraint) compareTexts(left, relation, right string) string {
	sign := 1
	if isQuoted(left) {
		left, right = right, left
		sign = -1
	}
	holds := func(a, b string) bool { return slices.Contains(orders[relation], sign*strings.Compare(a, b)) }
	isOrdering := holds("a", "b") != holds("b", "a")
	enum := c.enums[left]
	other := c.enums[right]
	if enum == nil || other == nil && !isQuoted(right) {
		return ""
	}
	if !isOrdering && other == nil {
		return c.compareWithMisspelt(enum, right[1:len(right)-1], holds)
	}
	if !isOrdering && c.equalsAsText(enum, other) {
		return ""
	}
	c.NoteOnce(c.at, "ACTS compares the values of enums as exact text, so the rule lists the classes that fit")
	switch {
	case other == nil:
		return cmp.Or(c.classesWhere(enum, func(name string) bool { return holds(name, right[1:len(right)-1]) }), never)
	case !isOrdering && holds("a", "b"): // the equal pairs are fewer
		return "NOT (" + c.pairsWhere(enum, other, func(a, b string) bool { return a == b }) + ")"
	default:
		return c.pairsWhere(enum, other, holds)
	}
}

// compareWithMisspelt is for a text that our rules would take for a class with another spelling.
func (c *constraint) compareWithMisspelt(enum *tree.Node, text string, holds func(a, b string) bool) string {
	class, err := c.Index.ClassOf(enum.ID, text)
	if err != nil || c.Index.Node(class).Name == text {
		return ""
	}
	name := c.Index.Node(class).Name
	c.Note(c.at, "for ACTS, %q is no value of %q, so it never equals one; write %q if that is meant",
		text, enum.Name, name)
	return textOfTruth(holds(name, text))
}

// equalsAsText reports whether our rules take the classes of two enums as equal exactly when their names are.
func (c *constraint) equalsAsText(left, right *tree.Node) bool {
	text := rule.Bracket(c.Index.Path(left.ID)) + " = " + rule.Bracket(c.Index.Path(right.ID))
	parsed, _ := rule.Parse(text, c.Index) // with an error, there is no comparison
	compare, _ := parsed.Expr.(rule.Compare)
	names := map[string]string{}
	keys := map[string]string{}
	for _, term := range []rule.Term{compare.Left, compare.Right} {
		choice, isChoice := term.(rule.Choice)
		if !isChoice {
			return false
		}
		for class, value := range choice.Values {
			name := c.Index.Node(class).Name
			key := value.Key()
			if cmp.Or(names[key], name) != name || cmp.Or(keys[name], key) != key {
				return false
			}
			names[key] = name
			keys[name] = key
		}
	}
	return true
}

func (c *constraint) pairsWhere(left, right *tree.Node, holds func(a, b string) bool) string {
	var pairs []string
	for _, class := range left.Children {
		if others := c.classesWhere(right, func(name string) bool { return holds(class.Name, name) }); others != "" {
			pairs = append(pairs, c.oneOf(left, []string{rule.Quote(class.Name)})+" && "+others)
		}
	}
	return cmp.Or(strings.Join(pairs, " || "), never)
}

// classesWhere returns the condition that an enum has one of the wanted classes, or nothing if there is none.
func (c *constraint) classesWhere(enum *tree.Node, isWanted func(name string) bool) string {
	if c.Failed() {
		return ""
	}
	c.listedPairs += len(enum.Children)
	if c.listedPairs > maxListedPairs {
		c.Fail(c.at, "the constraints compare more than %d pairs of values as text; "+
			"declare parameters with numbers as int, or give them fewer values", maxListedPairs)
	}
	var quoted []string
	for _, class := range enum.Children {
		if isWanted(class.Name) {
			quoted = append(quoted, rule.Quote(class.Name))
		}
	}
	return c.oneOf(enum, quoted)
}

func (c *constraint) oneOf(enum *tree.Node, quoted []string) string {
	name := rule.SpellClassification(c.Index, enum.ID)
	switch len(quoted) {
	case 0:
		return ""
	case 1:
		return name + " = " + quoted[0]
	default:
		return name + " IN {" + strings.Join(quoted, ", ") + "}"
	}
}
