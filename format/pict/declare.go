package pict

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"espalier/format/builder"
	"espalier/tree"
)

// parameter is a classification as PICT gets it.
type parameter struct {
	id     tree.NodeID
	name   string
	values []value
	// places has the place of each class among the values.
	places    map[tree.NodeID]int
	isNumeric bool
	// ascending has the places of the values from the least number up, or is nil.
	ascending []int
}

type value struct {
	// class is zero for the value that says that the classification does not apply.
	class    tree.NodeID
	name     string
	aliases  []string
	weight   int
	negative bool
}

// notApplicable is the value of a refinement in the tests that it is no part of.
const notApplicable = "n/a"

func (p *parameter) names(wanted func(value) bool) (names []string) {
	for _, v := range p.values {
		if wanted == nil || wanted(v) {
			names = append(names, v.name)
		}
	}
	return names
}

var (
	valueCleaner = strings.NewReplacer(",", ";", "|", "/")
	nameCleaner  = strings.NewReplacer(",", ";", ":", "_", "}", ")", "{", "(")
	// otherLine finds the lines that PICT would take for something other than a parameter.
	otherLine   = regexp.MustCompile(`(?i)^([#$]|//|(IF.*|\(.*)?\[.*\]|IF.*IS(NEGATIVE|POSITIVE))`)
	lastBracket = regexp.MustCompile(`\(([^(]*)\)$`)
	notPlain    = regexp.MustCompile(`[^\pL\pN ]`)
)

// valueName returns the nearest name that PICT reads as one value.
func valueName(name string, negative bool) string {
	name = cmp.Or(strings.TrimSpace(valueCleaner.Replace(builder.Printable(name))), "_")
	if strings.HasPrefix(name, "~") && !negative {
		return "_" + name
	}
	return name
}

func (w *writer) newParameter(classification *tree.Node) *parameter {
	p := &parameter{id: classification.ID, places: map[tree.NodeID]int{}}
	for _, class := range classification.Children {
		p.values = append(p.values, value{class: class.ID, name: valueName(class.Name, false), negative: w.index.InvalidClass(class.ID) == class})
	}
	if w.index.ClassAbove(p.id) != nil {
		p.values = append(p.values, value{name: notApplicable})
	}
	taken := p.separateValues()
	for i := range p.values {
		p.places[p.values[i].class] = i
	}
	for i, class := range classification.Children {
		v := &p.values[i]
		if v.name != class.Name {
			w.Note(class.Position, "PICT cannot hold the class %q of %q under that name, so it is written as %q", class.Name, classification.Name, v.name)
		}
		for _, alias := range class.Aliases {
			if alias == valueName(alias, false) && taken.Reserve(alias) {
				v.aliases = append(v.aliases, alias)
			} else if alias != "" {
				w.Note(class.Position, "PICT cannot hold the alias %q of %q, so it is left out", alias, class.Name)
			}
		}
	}
	p.sortNumbers()
	w.weigh(p, classification)
	return p
}

// separateValues renames the values that constraints could not tell apart, and returns the names that are then taken.
func (p *parameter) separateValues() *builder.Names {
	key := comparisonKey(p.names(nil))
	seen := map[string]bool{}
	isNumeric := areNumbers(p.names(nil))
	for i := 0; i < len(p.values) && isNumeric; i++ {
		n, _ := number(p.values[i].name)
		isNumeric = !seen[key(p.values[i].name)] && !math.IsNaN(n)
		if !isNumeric {
			p.values[i].name += "_" // with one text among them, all are compared as text
		}
		seen[key(p.values[i].name)] = true
	}
	p.isNumeric = isNumeric
	taken := builder.NewNames(textKey)
	var clashing []int
	for i, v := range p.values {
		if !taken.Reserve(v.name) {
			clashing = append(clashing, i)
		}
	}
	for _, i := range clashing {
		p.values[i].name = taken.Take(p.values[i].name)
	}
	return taken
}

// weigh keeps usages that are whole numbers, and makes percentages of any others.
func (w *writer) weigh(p *parameter, classification *tree.Node) {
	const heaviest = 1 << 30
	classes := classification.Children
	if !slices.ContainsFunc(classes, func(class *tree.Node) bool { return class.Usage.Set }) {
		return
	}
	fractional := slices.ContainsFunc(classes, func(class *tree.Node) bool {
		return class.Usage.Value < 1 || class.Usage.Value > heaviest || class.Usage.Value != math.Trunc(class.Usage.Value)
	})
	for i, class := range classes {
		p.values[i].weight = int(class.Usage.Value)
		if fractional {
			p.values[i].weight = max(1, int(math.Round(100*w.weights.Of(class.ID).Share)))
		}
	}
	w.remark("usages become whole numbers from 1 up, with which PICT only breaks ties")
}

func (v value) String() string {
	text := strings.Join(append([]string{v.name}, v.aliases...), " | ")
	if v.negative {
		text = "~" + text
	}
	// A weight also keeps a name from being read as a reference, or its own end as a weight.
	needsWeight := reference.MatchString(text)
	if found := lastBracket.FindStringSubmatch(text); found != nil {
		_, isNumber := number(strings.TrimSpace(found[1]))
		needsWeight = needsWeight || isNumber || weighted.MatchString(text)
	}
	if v.weight > 1 || needsWeight {
		return fmt.Sprintf("%s (%d)", text, max(v.weight, 1))
	}
	return text
}

func (p *parameter) declaration() string {
	texts := make([]string, len(p.values))
	for i, v := range p.values {
		texts[i] = v.String()
	}
	return p.name + ": " + strings.Join(texts, ", ")
}

// isReadable reports whether both PICT and Espalier take the parameter's line for what it is.
func (p *parameter) isReadable() bool {
	text := p.declaration()
	_, afterAt, _ := strings.Cut(p.name, "@")
	_, looksOrdered := number(strings.TrimSpace(afterAt))
	return !otherLine.MatchString(text) && !constraintStart.MatchString(text) && !isBareConstraint(text, len(p.name)) &&
		!looksOrdered && !ordered.MatchString(p.name)
}

// nameParameters comes last, as it takes the whole line to tell whether PICT would misread a name.
func (w *writer) nameParameters() {
	taken := builder.NewNames(textKey)
	for _, p := range w.parameters {
		path := w.index.Path(p.id)
		p.name = cmp.Or(strings.TrimSpace(nameCleaner.Replace(builder.Printable(path))), "_")
		if !p.isReadable() {
			p.name = notPlain.ReplaceAllString(p.name, "_")
		}
		if !p.isReadable() {
			p.name = "_" + p.name
		}
		p.name = taken.Take(p.name)
		if p.name != path {
			w.Note(w.index.Node(p.id).Position, "PICT cannot hold the classification %q under that name, so it is written as %q", path, p.name)
		}
	}
}
