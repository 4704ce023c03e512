package listing

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"espalier/analysis"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/rule"
	"espalier/tree/runs"
	"espalier/tree/script"
)

// Column is something that tests can be sorted by. Columns can be compared with ==.
type Column struct {
	classification tree.NodeID
	field          sheet.Field
	isExtra        bool
	extra          int
}

// ByClassification sorts by a test's class, in the order of the tree. For a sequence, that is the first one it has.
func ByClassification(id tree.NodeID) Column { return Column{classification: id} }

// ByField sorts by something that a test has besides its classes.
func ByField(field sheet.Field) Column { return Column{field: field} }

// ByExtra sorts by the cell at a place of [tree.Test.Extra].
func ByExtra(place int) Column { return Column{isExtra: true, extra: place} }

// purpose is the heading of the column that says what each test is there for.
const purpose sheet.Field = "Purpose"

// ByPurpose sorts by how many combinations only a test covers, and then by how many it covers first.
func ByPurpose() Column { return ByField(purpose) }

// IsIn reports whether a suite has the column.
func (c Column) IsIn(index *tree.Index, suite tree.Suite) bool {
	if c.classification != 0 {
		node := index.Node(c.classification)
		return node != nil && node.Kind == tree.Classification
	}
	return !c.isExtra || c.extra < len(tree.ExtraColumns(suite.Columns))
}

// Title is the column's heading.
func (c Column) Title(index *tree.Index, suite tree.Suite) string {
	switch {
	case c.classification != 0:
		return index.Path(c.classification)
	case c.isExtra:
		return tree.ExtraColumns(suite.Columns)[c.extra].Extra
	default:
		return string(c.field)
	}
}

// Sort is an order of tests. Those with an empty cell come last, and equal ones keep the order of their suite.
// The zero value is the order of the suite.
type Sort struct {
	By         Column
	Descending bool
}

// IsZero reports whether this is the order of the suite.
func (s Sort) IsZero() bool { return s.By == Column{} }

// Next is the order after a click on a heading: ascending, then descending, then that of the suite.
func (s Sort) Next(column Column) Sort {
	switch {
	case s.By != column:
		return Sort{By: column}
	case s.Descending:
		return Sort{}
	default:
		return Sort{By: column, Descending: true}
	}
}

// keyKind orders cells that cannot be compared otherwise.
type keyKind uint8

const (
	isNumber keyKind = iota
	isText
	isEmpty
)

// key is a cell, as far as it matters for sorting.
type key struct {
	kind   keyKind
	number float64
	text   string
}

func (s Sort) apply(places []int, source Source) {
	if s.IsZero() {
		return
	}
	keyOf := s.By.keys(source)
	keys := make([]key, len(source.Tests))
	for _, at := range places {
		keys[at] = keyOf(&source.Tests[at])
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(s.compare(&keys[a], &keys[b]), a-b) })
}

func (s Sort) compare(a, b *key) int {
	order := cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.number, b.number), strings.Compare(a.text, b.text))
	if s.Descending && a.kind != isEmpty && b.kind != isEmpty {
		return -order
	}
	return order
}

func (c Column) keys(source Source) func(*runs.Test) key {
	switch {
	case c.classification != 0:
		return classKeys(source.Index, c.classification)
	case c.isExtra:
		return extraKeys(source, c.extra)
	default:
		return fieldKeys(source, c.field)
	}
}

func classKeys(index *tree.Index, classification tree.NodeID) func(*runs.Test) key {
	rank := map[tree.NodeID]int{}
	for at, class := range index.Node(classification).Children {
		rank[class.ID] = at + 1
	}
	choices := tree.NewSomeChoices(index, classification)
	rankIn := func(line *tree.Test) int {
		choices.Load(line)
		class, _ := choices.Lookup(classification)
		return rank[class]
	}
	return func(test *runs.Test) key {
		if !test.IsSequence() {
			return countKey(rankIn(&test.Test))
		}
		for at := range test.States {
			if found := rankIn(new(test.Line(at))); found > 0 {
				return countKey(found)
			}
		}
		return key{kind: isEmpty}
	}
}

func extraKeys(source Source, place int) func(*runs.Test) key {
	field := sheet.FieldsOf(tree.ExtraColumns(source.Suite.Columns))[place]
	if field == sheet.Status || field == sheet.Duration {
		return fieldKeys(source, field)
	}
	return func(test *runs.Test) key { return textKey(field.Current(test.Extra[place], test)) }
}

// worstFirst is the order of statuses.
var worstFirst = []tree.Status{tree.Failed, tree.Blocked, tree.Skipped, tree.Passed}

func fieldKeys(source Source, field sheet.Field) func(*runs.Test) key {
	texts, _ := script.New(source.Document, source.Index) // what has an error is left out of the texts
	return func(test *runs.Test) key {
		switch field {
		case sheet.ID:
			return countKey(test.ID)
		case sheet.Status:
			return countKey(slices.Index(worstFirst, test.Result.Status) + 1)
		case sheet.Duration:
			return countKey(test.DurationOr(source.Document.Duration))
		case purpose:
			return purposeKey(source.Purposes[test.ID])
		case sheet.Steps:
			return textKey(texts.With(test.Former).Steps(test.Test))
		case sheet.Expected:
			return textKey(texts.With(test.Former).Expected(test.Test))
		case sheet.Requirements:
			const compared = 8 // a test may have hundreds, and no cell shows more
			return textKey(strings.Join(texts.FirstRequirements(test.Test, compared), ", "))
		default:
			return textKey(field.Text(test))
		}
	}
}

// countKey takes zero for an empty cell.
func countKey[N ~int | ~int64](number N) key {
	if number == 0 {
		return key{kind: isEmpty}
	}
	return key{kind: isNumber, number: float64(number)}
}

func purposeKey(p analysis.Purpose) key {
	fraction := float64(p.FirstCount) / float64(p.FirstCount+1) // grows with the count, and stays below 1
	return key{kind: isNumber, number: float64(p.OnlyCount) + fraction}
}

func textKey(text string) key {
	text = strings.TrimSpace(text)
	if text == "" {
		return key{kind: isEmpty}
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return key{kind: isNumber, number: number}
	}
	return key{kind: isText, text: withComparableNumbers(rule.Fold(text))}
}

// withComparableNumbers puts the length of each run of digits before it, so that TC-9 comes before TC-10.
func withComparableNumbers(text string) string {
	const digits = "0123456789"
	var result []byte
	for {
		start := strings.IndexAny(text, digits)
		if start < 0 {
			return string(append(result, text...))
		}
		rest := strings.TrimLeft(text[start:], digits)
		number := strings.TrimLeft(text[start:len(text)-len(rest)], "0")
		result = append(result, text[:start]...)
		result = append(result, '0', byte(min(len(number), math.MaxUint8)))
		result = append(result, number...)
		text = rest
	}
}
