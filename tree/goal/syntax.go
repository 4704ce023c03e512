package goal

import (
	"fmt"
	"slices"
	"strings"

	"espalier/tree"
	"espalier/tree/rule"
)

// Phrase is a cover expression as it is written, before its names are looked up.
// Its zero value is the empty expression, which the functions that join phrases leave out.
type Phrase struct {
	shape shape
	// name is the path of a node, and n the strength of a list.
	name     string
	n        int
	operands []Phrase
	// start and end are the bytes of the text that a name was read from.
	start, end int
}

type shape uint8

const (
	empty shape = iota
	name
	wholeTree
	sum
	product
	list
)

// functions names the strengths that have a function of their own. Any other is written with nwise.
var functions = map[int]string{2: "pairwise", 3: "threewise"}

const nWiseFunction = "nwise"

// Name returns the phrase that names a node.
func Name(index *tree.Index, id tree.NodeID) Phrase {
	if id == index.Root().ID {
		return Phrase{shape: wholeTree}
	}
	return Phrase{shape: name, name: index.FindablePath(id)}
}

// Plus returns the sum of some phrases.
func Plus(terms ...Phrase) Phrase { return joined(sum, terms) }

// Times returns the product of some phrases.
func Times(factors ...Phrase) Phrase { return joined(product, factors) }

// Among returns the phrase for every n of some operands together.
func Among(n int, operands ...Phrase) Phrase {
	operands = slices.DeleteFunc(slices.Clone(operands), Phrase.IsEmpty)
	switch {
	case len(operands) == 0:
		return Phrase{}
	case n == 1:
		return Plus(operands...)
	}
	return Phrase{shape: list, n: n, operands: operands}
}

func joined(how shape, phrases []Phrase) Phrase {
	var operands []Phrase
	for _, p := range phrases {
		operands = append(operands, p.parts(how)...)
	}
	switch len(operands) {
	case 0:
		return Phrase{}
	case 1:
		return operands[0]
	}
	return Phrase{shape: how, operands: operands}
}

// parts returns p as the operands of a sum or a product.
func (p Phrase) parts(of shape) []Phrase {
	switch p.shape {
	case empty:
		return nil
	case of:
		return p.operands
	}
	return []Phrase{p}
}

// IsEmpty reports whether p is the empty expression.
func (p Phrase) IsEmpty() bool { return p.shape == empty }

func (p Phrase) String() string {
	texts := make([]string, len(p.operands))
	for i, operand := range p.operands {
		texts[i] = operand.String()
		if p.shape == product && (operand.shape == sum || operand.shape == wholeTree) {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	switch p.shape {
	case name:
		if rule.IsPlain(p.name) {
			return p.name
		}
		return rule.Bracket(p.name)
	case wholeTree:
		return "*"
	case sum:
		return strings.Join(texts, " + ")
	case list:
		if function := functions[p.n]; function != "" {
			return function + "(" + strings.Join(texts, ", ") + ")"
		}
		return fmt.Sprintf("%s(%d, %s)", nWiseFunction, p.n, strings.Join(texts, ", "))
	}
	return strings.Join(texts, " * ")
}
