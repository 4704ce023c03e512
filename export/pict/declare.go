package pict

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"espalier/format/builder"
	syntax "espalier/format/pict"
	"espalier/internal/lazyregexp"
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
	notPlain     = lazyregexp.New(`[^\pL\pN ]`)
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
		p.values = append(p.values, value{
			class:    class.ID,
			name:     valueName(class.Name, false),
			negative: w.index.BadInputClass(class.ID) == class,
		})
	}
	mayHaveNoClass := classification.IsOutput && classification.Children[len(classification.Children)-1].When != ""
	if w.index.ClassAbove(p.id) != nil || mayHaveNoClass {
		p.values = append(p.values, value{name: notApplicable})
	}
	taken := p.separateValues()
	for i := range p.values {
		p.places[p.values[i].class] = i
	}
	for i, class := range classification.Children {
		v := &p.values[i]
		if v.name != class.Name {
			w.Note(class.Position, "PICT cannot hold the class %q of %q under that name, so it is written as %q",
				class.Name, classification.Name, v.name)
		}
		for _, alias := range class.Aliases {
			isKept := alias == valueName(alias, false) && taken.Reserve(alias)
			if isKept {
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

// separateNumbers sets isNumeric. If PICT could not tell two numbers apart, it makes text of one.
func (p *parameter) separateNumbers() {
	p.isNumeric = syntax.AreNumbers(p.names(nil))
	if !p.isNumeric {
		return
	}
	key := syntax.ComparisonKey(p.names(nil))
	seen := map[string]bool{}
	for i, v := range p.values {
		if n, _ := syntax.Number(v.name); seen[key(v.name)] || math.IsNaN(n) {
			p.values[i].name += "_" // with one text among them, all are compared as text
			p.isNumeric = false
			return
		}
		seen[key(v.name)] = true
	}
}

// separateValues renames the values that constraints could not tell apart. It returns the names that are taken.
func (p *parameter) separateValues() *builder.Names {
	p.separateNumbers()
	taken := builder.NewNames(syntax.TextKey)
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
	const maxWeight = 1 << 30 // well within PICT's 32-bit numbers
	classes := classification.Children
	if !slices.ContainsFunc(classes, func(class *tree.Node) bool { return class.Usage.Set }) {
		return
	}
	fractional := slices.ContainsFunc(classes, func(class *tree.Node) bool {
		usage := class.Usage.Value
		return usage < 1 || usage > maxWeight || usage != math.Trunc(usage)
	})
	for i, class := range classes {
		p.values[i].weight = int(class.Usage.Value)
		if fractional {
			p.values[i].weight = max(1, int(math.Round(100*w.weights.Of(class.ID).Share)))
		}
	}
	w.noteModel("usages become whole numbers from 1 up, with which PICT only breaks ties")
}

// names is the value without its weight.
func (v value) names() string {
	text := strings.Join(append([]string{v.name}, v.aliases...), " | ")
	if v.negative {
		return "~" + text
	}
	return text
}

func (v value) String() string {
	text := v.names()
	if v.weight > 1 || syntax.NeedsWeight(text) {
		return fmt.Sprintf("%s (%d)", text, max(v.weight, 1))
	}
	return text
}

func (p *parameter) declaration() string {
	texts := make([]string, len(p.values))
	for i, v := range p.values {
		texts[i] = v.String()
	}
	if only := p.values[0]; len(texts) == 1 && syntax.LooksLikeList(texts[0]) {
		texts[0] = only.names() + " (1)"
	}
	return p.name + ": " + strings.Join(texts, ", ")
}

// isReadable reports whether both PICT and Espalier take the parameter's line for what it is.
func (p *parameter) isReadable() bool { return syntax.Declares(p.declaration(), p.name) }

// nameParameters comes last, as it takes the whole line to tell whether PICT would misread a name.
func (w *writer) nameParameters() {
	taken := builder.NewNames(syntax.TextKey)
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
			w.Note(w.index.Node(p.id).Position,
				"PICT cannot hold the classification %q under that name, so it is written as %q", path, p.name)
		}
	}
}
