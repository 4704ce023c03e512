package rule

import "slices"

// beforeClasses are the symbols after which plain words are taken for a class.
var beforeClasses = []symbol{symEqual, symUnequal, symOpenSet}

// looseMentions returns the tokens of a rule with an error that name a classification.
func looseMentions(source string, names Names) []mention {
	tokens, _ := lex(source) // nothing is known of a rule that has no tokens
	var mentions []mention
	for i, t := range tokens {
		isName := t.symbol == symBracket ||
			t.symbol == symWords && (i == 0 || !slices.Contains(beforeClasses, tokens[i-1].symbol))
		if !isName {
			continue
		}
		if id, err := names.Classification(t.text); err == nil {
			mentions = append(mentions, mention{phrase{token: t}, asClassification, id})
		}
	}
	return mentions
}

// Named is like [Mentioned], but for a rule with an error it lists the classifications that it seems to name.
func Named(source string, names Names) []ID {
	if ids := Mentioned(source, names); ids != nil {
		return ids
	}
	return (&binder{mentions: looseMentions(source, names)}).mentioned()
}

// respellFaulty keeps those names of a rule with an error right that are known.
func respellFaulty(source string, before, after Speller) string {
	isStillRight := func(m mention) bool {
		id, err := after.Classification(m.text)
		return err == nil && id == m.id
	}
	stale := slices.DeleteFunc(looseMentions(source, before), isStillRight)
	return (&binder{source: source, names: before, mentions: stale}).respell(after, false)
}
