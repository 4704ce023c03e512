package treetest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// MachineSize describes a random model for sequences. In each classification, every class can reach every other.
type MachineSize struct {
	Classifications, Classes, Transitions, Rules int
	// IsTied makes the rules tie all classifications together. Otherwise each ties any two.
	IsTied bool
}

// Text writes such a model. Its classifications are P0, P1 and so on, with the classes c0, c1 and so on.
// Half of its rules have PREVIOUS, and half demand one class, which is harder than to forbid one.
func (size MachineSize) Text(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	text.WriteString("espalier: 2\nname: Machine\ntree:\n")
	for p := range size.Classifications {
		fmt.Fprintf(&text, "  - classification: P%d\n    start: c0\n    classes:\n", p)
		for class := range size.Classes {
			fmt.Fprintf(&text, "      - {class: c%d, usage: %d}\n", class, 1+random.IntN(20))
		}
		text.WriteString("    transitions:\n")
		for from, next := range StronglyConnected(size.Classes, size.Transitions, random) {
			var names []string
			for _, to := range next {
				names = append(names, fmt.Sprint("c", to))
			}
			fmt.Fprintf(&text, "      c%d: [%s]\n", from, strings.Join(names, ", "))
		}
	}
	if size.Rules > 0 {
		text.WriteString("rules:\n")
	}
	for r := range size.Rules {
		pair := random.Perm(size.Classifications)
		if size.IsTied && r+1 < size.Classifications {
			pair = []int{r, r + 1}
		}
		condition := fmt.Sprintf("P%d = c%d", pair[0], 1+random.IntN(size.Classes-1))
		if random.IntN(2) == 0 {
			condition = "PREVIOUS(" + condition + ")"
		}
		relation := []string{"=", "<>"}[random.IntN(2)]
		fmt.Fprintf(&text, "  - %s => P%d %s c%d\n", condition, pair[1], relation, random.IntN(size.Classes))
	}
	return text.String()
}

// StronglyConnected returns the successors of each node of a graph: a ring, and further arcs up to so many.
func StronglyConnected(nodes, arcs int, random *rand.Rand) [][]int {
	next := make([][]int, nodes)
	has := map[[2]int]bool{}
	add := func(from, to int) {
		if from != to && !has[[2]int{from, to}] {
			has[[2]int{from, to}] = true
			next[from] = append(next[from], to)
		}
	}
	ring := random.Perm(nodes)
	for i, node := range ring {
		add(node, ring[(i+1)%nodes])
	}
	for len(has) < min(arcs, nodes*(nodes-1)) {
		add(random.IntN(nodes), random.IntN(nodes))
	}
	return next
}
