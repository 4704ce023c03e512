package results

import (
	"slices"
	"strings"
	"unicode"

	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// nameMatcher finds the IDs of a suite's tests in the names that programmers give to test cases.
type nameMatcher struct {
	// places goes by the words of an ID, in capitals and with a space between them.
	places    map[string]int
	mostWords int
}

var (
	ourID = lazyregexp.New(`^T[1-9]\d{0,8}$`)
	// An ID that is only a number counts at the start of a name, as names have many other numbers.
	numberPrefixes = []string{"TEST", "CASE", "TC"}
)

func newNameMatcher(tests *testFinder) nameMatcher {
	m := nameMatcher{places: map[string]int{}, mostWords: 1}
	for id, place := range tests.shown {
		words := wordsOf(id)
		m.mostWords = max(m.mostWords, len(words))
		m.add(strings.Join(words, " "), place)
		if len(words) == 2 && !strings.ContainsFunc(words[0], unicode.IsDigit) {
			m.add(words[0]+words[1], place) // the name of a function cannot have the dash of TC-17
		}
	}
	return m
}

func (m nameMatcher) add(key string, place int) {
	if other, isTaken := m.places[key]; isTaken && other != place {
		place = severalTests
	}
	m.places[key] = place
}

// wordsOf splits a name at all but letters and digits, and where a capital starts a word: testT12Pays has three.
// The T of 2027-01-04T12:00 starts none.
func wordsOf(name string) []string {
	var spaced strings.Builder
	chars := []rune(name)
	for i, char := range chars {
		followsSmall := i > 0 && unicode.IsLower(chars[i-1])
		startsSmall := i > 0 && i+1 < len(chars) && unicode.IsLower(chars[i+1])
		if unicode.IsUpper(char) && (followsSmall || startsSmall) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToUpper(char))
	}
	return strings.FieldsFunc(spaced.String(), func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char)
	})
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789 ") == "" }

// foundID is an ID in a name. place is that of its test if isKnown is set.
type foundID struct {
	text    string
	place   int
	isKnown bool
}

// idsIn returns each ID of the suite that a name has, and each word that only looks like one of ours.
func (m nameMatcher) idsIn(name string) []foundID {
	const enough = 8 // such a name is about no one test
	var found []foundID
	words := wordsOf(name)
	isAtStart := true
	for len(words) > 0 && len(found) < enough {
		id, length := m.idAtStartOf(words)
		isID := id.isKnown && (isAtStart || !isNumber(id.text)) || ourID.MatchString(id.text)
		if isID && !slices.Contains(found, id) {
			found = append(found, id)
		}
		isAtStart = isAtStart && slices.Contains(numberPrefixes, words[0])
		words = words[length:]
	}
	return found
}

// idAtStartOf returns the longest ID that some words start with, or else the first word, and how many words that is.
func (m nameMatcher) idAtStartOf(words []string) (id foundID, length int) {
	for length = min(m.mostWords, len(words)); length > 0; length-- {
		text := strings.Join(words[:length], " ")
		if place, isKnown := m.places[text]; isKnown {
			return foundID{text, place, true}, length
		}
	}
	return foundID{text: words[0]}, 1
}

// theID picks the ID that a name is about. The others must be words of that test, such as a class named T2.
func theID(found []foundID, suite tree.Suite, index *tree.Index) (foundID, bool) {
	if len(found) == 1 {
		return found[0], true
	}
	for _, id := range found {
		if !id.isKnown || id.place == severalTests {
			continue
		}
		test := suite.Tests[id.place]
		words := wordsOf(test.Name)
		for _, class := range test.Classes {
			words = append(words, wordsOf(index.Describe(class))...)
		}
		isForeign := func(other foundID) bool { return other != id && !slices.Contains(words, other.text) }
		if !slices.ContainsFunc(found, isForeign) {
			return id, true
		}
	}
	return foundID{}, false
}
