package rule

import (
	"errors"
	"slices"
	"strings"
)

// SpellClassification writes a classification as simply as a rule allows.
func SpellClassification(names Speller, id ID) string {
	if path := names.Path(id); IsPlain(path) && ValueOf(path).Number == nil {
		return path
	}
	return Bracket(names.Path(id))
}

// SpellClass writes the name of a class as simply as a comparison allows.
func SpellClass(name string) string {
	if IsPlain(name) {
		return name
	}
	return Quote(name)
}

// Complete suggests how an unfinished rule may go on. A suggestion replaces the text from start on.
func Complete(text string, names Speller) (start int, suggestions []string) {
	tokens, start := tokensBefore(text)
	typed := strings.ToLower(strings.TrimLeft(text[start:], `"[`))
	var prefixed, containing []string
	for _, candidate := range candidates(tokens, names) {
		bare := strings.ToLower(strings.TrimLeft(candidate, `"[`))
		if strings.HasPrefix(bare, typed) {
			prefixed = append(prefixed, candidate)
		} else if strings.Contains(bare, typed) {
			containing = append(containing, candidate)
		}
	}
	if len(prefixed) > 0 || len(tokens) == 0 && len(containing) > 0 {
		return start, append(prefixed, containing...)
	}
	// "Payment = Cash TH" lexes as one name, but its last word starts something new.
	if space := strings.LastIndexByte(text, ' '); space > start && !strings.ContainsAny(text[start:start+1], `"[`) {
		tokens = append(tokens, token{symbol: symWords, text: strings.TrimSpace(text[start:space])})
		start = space + 1
		return start, slices.DeleteFunc(candidates(tokens, names), func(candidate string) bool {
			return !strings.HasPrefix(candidate, strings.ToUpper(text[start:]))
		})
	}
	return start, containing
}

// tokensBefore returns the finished tokens, and where the name that is being typed starts.
func tokensBefore(text string) ([]token, int) {
	tokens, err := lex(text)
	if lexErr, ok := errors.AsType[*Error](err); ok {
		tokens, _ = lex(text[:lexErr.Offset])
		return tokens[:len(tokens)-1], lexErr.Offset
	}
	tokens = tokens[:len(tokens)-1]
	if len(tokens) == 0 {
		return nil, len(text)
	}
	last := tokens[len(tokens)-1]
	if last.symbol == symWords || last.end == len(text) && slices.Contains(keywords, last.symbol) {
		return tokens[:len(tokens)-1], last.start
	}
	return tokens, len(text)
}

func candidates(tokens []token, names Speller) []string {
	if len(tokens) == 0 {
		return slices.Concat([]string{"IF"}, classificationNames(names), []string{countStart, PreviousStart})
	}
	last := tokens[len(tokens)-1]
	if last.symbol == symComma && isInCount(tokens) {
		return append(classificationNames(names), "NOT")
	}
	switch last.symbol {
	case symEqual, symUnequal, symOpenSet, symComma:
		return memberNames(tokens, names)
	case symIn:
		return []string{"{"}
	case symLike:
		return nil
	case symWords, symBracket, symQuoted, symClose, symCloseSet:
		return followers(tokens, names)
	default:
		return append(classificationNames(names), "NOT", countStart, PreviousStart)
	}
}

const countStart = string(symCount + symOpen)

// PreviousStart is the suggestion that only a whole rule can take, and no other condition.
const PreviousStart = string(symPrevious + symOpen)

func isInCount(tokens []token) bool { return isInCall(tokens, symCount) }

// isInCall reports whether the innermost bracket that is still open follows a keyword, such as COUNT.
func isInCall(tokens []token, keyword symbol) bool {
	closed := 0
	for i, t := range slices.Backward(tokens) {
		switch t.symbol {
		case symClose, symCloseSet:
			closed++
		case symOpen, symOpenSet:
			if closed == 0 {
				return i > 0 && tokens[i-1].is(keyword) && t.symbol == symOpen
			}
			closed--
		}
	}
	return false
}

// followers lists what may come after an operand.
func followers(tokens []token, names Speller) []string {
	has := func(s symbol) bool { return slices.ContainsFunc(tokens, func(t token) bool { return t.symbol == s }) }
	last := tokens[len(tokens)-1]
	var previous symbol
	if len(tokens) > 1 {
		previous = tokens[len(tokens)-2].symbol
	}
	compared := slices.Contains(relations, previous)
	inCount := isInCount(tokens)
	if last.symbol == symClose && isInCount(tokens[:len(tokens)-1]) {
		return []string{"=", "<=", ">=", "<", ">", "<>"}
	}
	if last.symbol != symCloseSet && (previous == symOpenSet || previous == symComma) && !inCount {
		return []string{",", "}"}
	}
	if _, err := names.Classification(last.text); err == nil && !compared && last.symbol != symQuoted {
		return []string{"=", "<>", "IN {", "NOT IN {", "<", ">", "LIKE"}
	}
	switch {
	case inCount:
		return []string{",", ")", "AND", "OR"}
	case isInCall(tokens, symPrevious):
		return []string{")", "AND", "OR"}
	case has(symThen):
		return []string{"AND", "OR", "ELSE"}
	case has(symIf):
		return []string{"THEN", "AND", "OR"}
	default:
		return []string{"AND", "OR", "=>", "XOR", "NAND"}
	}
}

func classificationNames(names Speller) []string {
	var spellings []string
	for _, id := range names.AllClassifications() {
		spellings = append(spellings, SpellClassification(names, id))
	}
	return spellings
}

// memberNames lists the classes of the classification that the latest comparison starts with.
func memberNames(tokens []token, names Speller) []string {
	for i := len(tokens) - 1; i > 0; i-- {
		if s := tokens[i].symbol; s != symEqual && s != symUnequal && s != symIn {
			continue
		}
		if tokens[i-1].symbol == symNot && i > 1 {
			i--
		}
		id, err := names.Classification(tokens[i-1].text)
		if err != nil {
			break
		}
		var spellings []string
		for _, class := range names.Classes(id) {
			spellings = append(spellings, SpellClass(class.Name))
		}
		return spellings
	}
	return classificationNames(names)
}
