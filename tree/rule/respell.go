package rule

import (
	"slices"
	"strings"
)

// Speller is [Names] that can also tell how to name a node.
type Speller interface {
	Names
	// Place returns a node's name and parent, if it exists.
	Place(id ID) (name string, parent ID, exists bool)
	// Path returns the shortest path that finds a node.
	Path(id ID) string
}

// role is what a name stands for in a rule.
type role uint8

const (
	asClassification role = iota
	asMember              // a class of the classification that it is compared with
	asCondition           // a class alone
)

type mention struct {
	phrase
	role role
	id   ID
}

func (b *binder) mention(p phrase, r role, id ID) ID {
	b.mentions = append(b.mentions, mention{p, r, id})
	return id
}

// classSet is a comparison of a classification with classes that it lists by name.
type classSet struct {
	span
	negated bool
	Chosen
}

func (b *binder) noteSet(p phrase, negated bool, e Expr) Expr {
	if chosen, ok := e.(Chosen); ok {
		b.sets = append(b.sets, classSet{p.span, negated, chosen})
	}
	return e
}

// Respell returns a rule's text as it must read after nodes were renamed or moved, so that it
// names the same nodes. It changes as little as it can. A class that is gone is dropped from a
// set that has others; any other name of a node that is gone stays, and gives the rule an error.
func Respell(source string, before, after Speller) string {
	old := &binder{source: source, names: before}
	if _, err := old.bind(); err != nil {
		return respellFaulty(source, before, after)
	}
	if !slices.ContainsFunc(old.mentions, func(m mention) bool { return !samePlace(m.id, before, after) }) &&
		slices.Equal(Mentioned(source, after), old.mentioned()) {
		return source
	}
	// Plain words may come to mean something else, such as a class that is named like a classification.
	plain := old.respell(after, false)
	explicit := old.respell(after, true)
	if slices.Equal(Mentioned(plain, after), Mentioned(explicit, after)) {
		return plain
	}
	return explicit
}

func samePlace(id ID, before, after Speller) bool {
	oldName, oldParent, _ := before.Place(id)
	newName, newParent, _ := after.Place(id)
	return oldName == newName && oldParent == newParent
}

// Mentioned lists the nodes that a rule names, and nothing for a rule with an error.
func Mentioned(source string, names Names) []ID {
	b := &binder{source: source, names: names}
	if _, err := b.bind(); err != nil {
		return nil
	}
	return b.mentioned()
}

func (b *binder) mentioned() []ID {
	var ids []ID
	for _, m := range b.mentions {
		ids = append(ids, m.id)
	}
	return ids
}

// respell writes the name of every node again. With explicit, every name gets brackets or quotes.
func (b *binder) respell(after Speller, explicit bool) string {
	var rewrites []rewrite
	for _, set := range b.sets {
		if text := set.respell(after); text != "" {
			rewrites = append(rewrites, rewrite{set.span, text})
		}
	}
	for _, m := range b.mentions {
		name, _, exists := after.Place(m.id)
		if !exists {
			if explicit && m.role == asMember { // or it may come to name a classification
				rewrites = append(rewrites, rewrite{m.span, Quote(b.name(m.phrase))})
			}
			continue
		}
		enclose := Quote
		if m.role != asMember {
			name = after.Path(m.id)
			enclose = Bracket
		}
		enclosed := m.symbol == symQuoted || m.symbol == symBracket
		if explicit || enclosed || !IsPlain(name) && name != b.name(m.phrase) {
			name = enclose(name)
		}
		rewrites = append(rewrites, rewrite{m.span, name})
	}
	return rewritten(b.source, rewrites)
}

// respell rewrites a set that has lost classes, and returns nothing for any other.
func (s classSet) respell(after Speller) string {
	var stayed, moved []string
	for _, class := range s.Classes {
		if name, parent, exists := after.Place(class); parent == s.Classification {
			stayed = append(stayed, Quote(name))
		} else if exists {
			moved = append(moved, Bracket(after.Path(class)))
		}
	}
	if len(stayed) == len(s.Classes) || len(stayed)+len(moved) == 0 {
		return ""
	}
	not := ""
	if s.negated {
		not = "NOT "
	}
	within := func(not string) string {
		return Bracket(after.Path(s.Classification)) + " " + not + "IN {" + strings.Join(stayed, ", ") + "}"
	}
	if len(moved) == 0 {
		return within(not)
	}
	if len(stayed) > 0 {
		moved = append(moved, within(""))
	}
	return not + "(" + strings.Join(moved, " OR ") + ")"
}

// IsPlain reports whether a name may be written without brackets or quotes.
func IsPlain(name string) bool {
	tokens, err := lex(name)
	return err == nil && len(tokens) == 2 && tokens[0].symbol == symWords && tokens[0].text == name
}

var (
	quoteEscaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	bracketEscaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`)
)

// Quote writes the name of a class so that any rule can hold it.
func Quote(name string) string { return `"` + quoteEscaper.Replace(name) + `"` }

// Bracket writes a path so that any rule can hold it.
func Bracket(path string) string { return "[" + bracketEscaper.Replace(path) + "]" }
