package goal

import (
	"strings"
	"unicode"

	"espalier/tree"
	"espalier/tree/rule"
)

// Complete suggests how an unfinished cover expression may go on. A suggestion replaces the text from start on.
func Complete(text string, index *tree.Index) (start int, suggestions []string) {
	place := placeAfter(text)
	typed := strings.ToLower(strings.TrimLeft(text[place.start:], `"[`))
	if place.wantsStrength {
		return place.start, nil
	}
	if place.followsOperand {
		return len(text), place.followers()
	}
	var prefixed, containing []string
	for _, candidate := range operandsIn(index) {
		bare := strings.ToLower(strings.TrimPrefix(candidate, "["))
		if strings.HasPrefix(bare, typed) {
			prefixed = append(prefixed, candidate)
		} else if strings.Contains(bare, typed) {
			containing = append(containing, candidate)
		}
	}
	if _, err := index.Find(strings.TrimSpace(typed)); err == nil && len(prefixed) == 0 {
		return len(text), place.followers()
	}
	return place.start, append(prefixed, containing...)
}

// place is where an unfinished expression ends.
type place struct {
	// start is where the name that is being typed starts.
	start                         int
	followsOperand, wantsStrength bool
	// inCall has an entry for each open bracket, which is true for that of a function.
	inCall []bool
}

func placeAfter(text string) place {
	var at place
	word := ""
	for p := (&parser{source: text}); ; {
		token := p.next()
		at.start = p.at
		p.at += len(token)
		switch token {
		case "":
			return at
		case "[", `"`:
			_, end, err := rule.Enclosed(text, at.start)
			if err != nil {
				return at
			}
			p.at = end
			at.followsOperand = true
		case "(":
			at.inCall = append(at.inCall, word != "")
			at.followsOperand = false
			at.wantsStrength = strings.EqualFold(word, nWiseFunction)
		case ")":
			at.inCall = at.inCall[:max(len(at.inCall)-1, 0)]
			at.followsOperand = true
		case "*": // a product, or else the whole tree
			at.followsOperand = !at.followsOperand
		case "+", ",":
			at.followsOperand = false
			at.wantsStrength = false
		default:
			if strings.TrimFunc(text[p.at:], unicode.IsSpace) == "" {
				return at
			}
			word = token
			at.followsOperand = true
			continue
		}
		word = ""
	}
}

func (at place) followers() []string {
	switch {
	case len(at.inCall) == 0:
		return []string{"*", "+"}
	case at.inCall[len(at.inCall)-1]:
		return []string{",", ")", "*", "+"}
	}
	return []string{")", "*", "+"}
}

func operandsIn(index *tree.Index) []string {
	operands := []string{functions[2] + "(", functions[3] + "(", nWiseFunction + "("}
	for _, node := range Branches(index) {
		operands = append(operands, Name(index, node.ID).String())
	}
	return operands
}

// Branches lists the compositions and classifications that have something to cover, in the order of the tree.
func Branches(index *tree.Index) []*tree.Node {
	var branches []*tree.Node
	for node := range index.Root().All() {
		if node.Kind != tree.Class && node != index.Root() && len(classificationsUnder(node)) > 0 {
			branches = append(branches, node)
		}
	}
	return branches
}
