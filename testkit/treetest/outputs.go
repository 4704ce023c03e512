package treetest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"espalier/tree"
)

// drawWithOutputs returns a model without groups, which may have counts, two uses of a part, and outputs.
func drawWithOutputs(t *rapid.T) *Model {
	g := drawTree(t, 3)
	g.withCounts = true
	g.drawRules(2)
	if g.oneIn(3, "part") {
		g.drawPart()
	}
	// Conditions may name earlier outputs. Those under a class come first, so only one is drawn there.
	named := drawer{t: t, Model: &Model{parents: g.parents}, withCounts: true}
	named.classifications = slices.DeleteFunc(slices.Clone(g.classifications), g.isInPart)
	for i := range rapid.IntRange(0, 3).Draw(t, "outputs") {
		parent := g.Doc.Root
		if i == 0 && g.oneIn(3, "refining output") {
			parent = g.anyClass(named.anyClassification())
		}
		output := g.add(parent, tree.Classification, fmt.Sprint("Out", i))
		output.IsOutput = true
		for k := range rapid.IntRange(1, 3).Draw(t, "output classes") {
			class := g.add(output, tree.Class, fmt.Sprint(k))
			holds := func(Choices) bool { return true }
			if !g.oneIn(5, "otherwise") {
				class.When, holds = named.condition(2)
			}
			g.conditions[class] = holds
		}
		g.outputs = append(g.outputs, output)
		named.classifications = append(named.classifications, output)
	}
	return g.Model
}

// drawPart adds two uses of a part whose rule forbids one pair of its classes.
func (g drawer) drawPart() {
	const name = "Wheel"
	forbidden := rapid.IntRange(0, 1).Draw(g.t, "forbidden class")
	for _, side := range []string{"Left", "Right"} {
		use := g.add(g.Doc.Root, tree.Composition, side)
		use.Part = name
		for _, title := range []string{"Sensor", "Slip"} {
			classification := g.add(use, tree.Classification, title)
			g.add(classification, tree.Class, "0")
			g.add(classification, tree.Class, "1")
			g.classifications = append(g.classifications, classification)
		}
		sensor, slip := use.Children[0], use.Children[1]
		g.Holds = append(g.Holds, func(t Choices) bool {
			return t[sensor] != sensor.Children[1] || t[slip] != slip.Children[forbidden]
		})
	}
	g.addRule(tree.Rule{Text: fmt.Sprint("Sensor = 1 => Slip <> ", forbidden), Part: name})
}

func (m *Model) isInPart(classification *tree.Node) bool { return m.parents[classification].IsUse() }

func (m *Model) path(classification *tree.Node) string {
	if m.isInPart(classification) {
		return m.parents[classification].Name + "/" + classification.Name
	}
	return classification.Name
}

// count compares how many of some conditions hold, by itself or inside arithmetic.
func (g drawer) count() (string, condition) {
	plain := g
	plain.withCounts = g.oneIn(6, "nested count")
	var texts []string
	var conditions []condition
	for range rapid.IntRange(1, 5).Draw(g.t, "counted") {
		text, holds := plain.atom()
		texts = append(texts, text)
		conditions = append(conditions, holds)
	}
	text := "COUNT(" + strings.Join(texts, ", ") + ")"
	count := func(t Choices) int {
		return len(slices.DeleteFunc(slices.Clone(conditions), func(holds condition) bool { return !holds(t) }))
	}
	k := rapid.IntRange(0, len(texts)).Draw(g.t, "count")
	switch rapid.IntRange(0, 5).Draw(g.t, "comparison") {
	case 0:
		return fmt.Sprintf("%s = %d", text, k), func(t Choices) bool { return count(t) == k }
	case 1:
		return fmt.Sprintf("%s <= %d", text, k), func(t Choices) bool { return count(t) <= k }
	case 2:
		return fmt.Sprintf("%d < 2 * %s - 1", k, text), func(t Choices) bool { return k < 2*count(t)-1 }
	case 3:
		return fmt.Sprintf("%s %% 2 = 1", text), func(t Choices) bool { return count(t)%2 == 1 }
	case 4:
		other, holds := plain.atom()
		return fmt.Sprintf("%s / 2 >= 1.5 * COUNT(%s)", text, other), func(t Choices) bool {
			return !holds(t) || count(t) >= 3
		}
	}
	other, holds := plain.atom()
	return fmt.Sprintf("%s + COUNT(%s) > %d", text, other, k), func(t Choices) bool {
		return count(t) > k || count(t) == k && holds(t)
	}
}

// OutputsOf returns the class of each output that takes one in a test.
func (m *Model) OutputsOf(test Choices) Choices {
	known := maps.Clone(test)
	taken := Choices{}
	for _, output := range m.outputs {
		first := slices.IndexFunc(output.Children, func(class *tree.Node) bool { return m.conditions[class](known) })
		if first >= 0 && m.Applies(output, test) {
			known[output] = output.Children[first]
			taken[output] = output.Children[first]
		}
	}
	return taken
}

// Applies reports whether a test has the class above an output, if there is one.
func (m *Model) Applies(output *tree.Node, test Choices) bool {
	above := m.parents[output]
	return above == m.Doc.Root || test[m.parents[above]] == above
}
