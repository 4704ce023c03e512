package rule

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// symbol is the kind of a token. Keywords and operators have their main spelling as value.
type symbol string

const (
	symEnd     symbol = "end"
	symWords   symbol = "words"   // plain words, or a number
	symQuoted  symbol = "quoted"  // "text"
	symBracket symbol = "bracket" // [name]

	symIf, symThen, symElse        symbol = "IF", "THEN", "ELSE"
	symAnd, symOr, symNot          symbol = "AND", "OR", "NOT"
	symXor, symNand, symNor        symbol = "XOR", "NAND", "NOR"
	symIn, symLike                 symbol = "IN", "LIKE"
	symNotIn                       symbol = "NOT IN"
	symImplies, symIff             symbol = "=>", "<=>"
	symEqual, symUnequal           symbol = "=", "<>"
	symLess, symAtMost             symbol = "<", "<="
	symGreater, symAtLeast         symbol = ">", ">="
	symPlus, symMinus              symbol = "+", "-"
	symTimes, symDivide, symModulo symbol = "*", "/", "%"
	symQuotient                    symbol = "//"
	symOpen, symClose              symbol = "(", ")"
	symOpenSet, symCloseSet        symbol = "{", "}"
	symComma, symSemicolon         symbol = ",", ";"
	symIsNegative, symIsPositive   symbol = "ISNEGATIVE", "ISPOSITIVE"
	// These are keywords only before a bracket, so that Text, Count and Previous remain plain names.
	symText, symCount, symPrevious symbol = "TEXT", "COUNT", "PREVIOUS"
)

var keywords = []symbol{
	symIf, symThen, symElse, symAnd, symOr, symNot, symXor, symNand, symNor,
	symIn, symLike, symIsNegative, symIsPositive,
}

// operators lists longer spellings before their prefixes.
var operators = []struct {
	spelling string
	symbol   symbol
}{
	{"<=>", symIff}, {"=>", symImplies}, {"==", symEqual}, {"!=", symUnequal}, {"<>", symUnequal},
	{"<=", symAtMost}, {">=", symAtLeast}, {"&&", symAnd}, {"||", symOr}, {"!", symNot},
	{"=", symEqual}, {"<", symLess}, {">", symGreater},
	{"+", symPlus}, {"-", symMinus}, {"*", symTimes}, {"//", symQuotient}, {"/", symDivide}, {"%", symModulo},
	{"(", symOpen}, {")", symClose}, {"{", symOpenSet}, {"}", symCloseSet}, {",", symComma}, {";", symSemicolon},
}

// span is a range of bytes in a rule's text.
type span struct{ start, end int }

type token struct {
	span
	symbol symbol
	text   string // of words, quoted text and bracketed names, without escapes
}

// lex splits a rule into tokens, the last of which is symEnd.
// Plain words that follow each other become one token, so that names may have spaces.
func lex(source string) ([]token, error) {
	var tokens []token
	for at := 0; ; {
		at = len(source) - len(strings.TrimLeftFunc(source[at:], unicode.IsSpace))
		if at == len(source) {
			end := len(strings.TrimRightFunc(source, unicode.IsSpace))
			return append(tokens, token{span: span{end, end}, symbol: symEnd}), nil
		}
		next, err := lexToken(source, at)
		if err != nil {
			return nil, err
		}
		at = next.end
		if last := len(tokens) - 1; last >= 0 && next.symbol == symWords && tokens[last].symbol == symWords {
			tokens[last].end = at
			tokens[last].text = source[tokens[last].start:at]
			continue
		}
		tokens = append(tokens, next)
	}
}

func lexToken(source string, at int) (token, error) {
	rest := source[at:]
	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case first == '"':
		return lexEnclosed(source, at, '"', symQuoted)
	case first == '[':
		return lexEnclosed(source, at, ']', symBracket)
	case isWordRune(first):
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordRune))]
		return token{span{at, at + len(word)}, wordSymbol(word), word}, nil
	}
	for _, op := range operators {
		if strings.HasPrefix(rest, op.spelling) {
			return token{span: span{at, at + len(op.spelling)}, symbol: op.symbol}, nil
		}
	}
	return token{}, errorAt(at, `unexpected %q; put a class with such a character in "straight double quotes", `+
		"and a classification in [brackets]", string(first))
}

func isWordRune(r rune) bool {
	return r == '_' || r == '.' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func wordSymbol(word string) symbol {
	for _, keyword := range keywords {
		if strings.EqualFold(word, string(keyword)) {
			return keyword
		}
	}
	return symWords
}

// lexEnclosed reads up to the closer. A backslash escapes itself, a quote and a
// closing bracket, and is an ordinary character before anything else.
func lexEnclosed(source string, start int, closer byte, kind symbol) (token, error) {
	var text strings.Builder
	for at := start + 1; at < len(source); at++ {
		switch c := source[at]; {
		case c == closer:
			return token{span{start, at + 1}, kind, text.String()}, nil
		case c == '\\' && at+1 < len(source) && strings.IndexByte(`\"]`, source[at+1]) >= 0:
			at++
		}
		text.WriteByte(source[at])
	}
	return token{}, errorAt(start, "this %c is never closed; add the missing %c", source[start], closer)
}

// Enclosed reads the "quoted" or [bracketed] name that starts at a byte of a text, and returns where it ends.
func Enclosed(source string, start int) (name string, end int, err error) {
	enclosed, err := lexToken(source, start)
	return enclosed.text, enclosed.end, err
}
