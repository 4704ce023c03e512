package rule

import (
	"fmt"
	"slices"
	"strings"
)

// Class is what rules need to know of a class.
type Class struct {
	ID      ID
	Name    string
	Invalid bool
	// Number is the one that the class was given, if any. See [NumbersOf].
	Number string
}

// Names looks up the nodes that a rule mentions.
type Names interface {
	// Classification finds a classification by name or path.
	Classification(path string) (ID, error)
	// Class finds a class anywhere in the tree by name or path.
	Class(path string) (classification, class ID, err error)
	// ClassOf finds a class of one classification by name.
	ClassOf(classification ID, name string) (ID, error)
	// Classes lists the classes of a classification.
	Classes(classification ID) []Class
	// AllClassifications lists every classification.
	AllClassifications() []ID
}

// Error is an error in a rule, or a note on it.
type Error struct {
	// Offset is the byte of the rule's text at which the error starts.
	Offset  int
	Message string
	// Fix is set if the error is a name that is probably mistyped.
	Fix *Fix
}

// Fix is the text that probably belongs between the offset of an error and End.
type Fix struct {
	End  int
	Text string
}

func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) *Error {
	return &Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

// Parsed is a rule whose names have been looked up.
type Parsed struct {
	Expr Expr
	// Text is the source, as [ParseImported] has rewritten it. Changes says what that has left out.
	Text    string
	Changes []*Error
	// Notes point at parts that are legal, but probably not meant.
	Notes []*Error
	// LooksBack says that the rule has PREVIOUS.
	LooksBack bool
}

// Parse reads one rule. Its error is an [*Error].
func Parse(source string, names Names) (Parsed, error) {
	return (&binder{source: source, names: names}).bindWhole()
}

// ParseImported is [Parse] for a constraint of PICT, where IN sets often still list
// classes that were removed long ago. Such a member is left out with a note, provided
// that it does not look like a typing error and that the set has other members.
// A comparison that PICT makes between texts gets TEXT(…), where it would be one of numbers here.
func ParseImported(source string, names Names) (Parsed, error) {
	return (&binder{source: source, names: names, fromPICT: true}).bindWhole()
}

func (b *binder) bindWhole() (Parsed, error) {
	parsed, err := b.bind()
	if err == nil && b.lacking != nil {
		return Parsed{}, b.lacking
	}
	if err == nil && b.lookBack != nil && !b.mayLookBack {
		return Parsed{}, b.lookBack
	}
	return parsed, err
}

// bind looks up the names, even if a number is lacking.
func (b *binder) bind() (Parsed, error) {
	whole, err := parse(b.source)
	if err != nil {
		return Parsed{}, err
	}
	expr := b.condition(whole)
	if b.err != nil {
		return Parsed{}, b.err
	}
	return Parsed{expr, rewritten(b.source, b.rewrites), b.changes, b.notes, b.lookBack != nil}, nil
}

// rewritten applies rewrites, leaving out any that lies within an earlier one.
func rewritten(source string, rewrites []rewrite) string {
	slices.SortStableFunc(rewrites, func(a, b rewrite) int { return a.start - b.start })
	var text strings.Builder
	at := 0
	for _, r := range rewrites {
		if r.start >= at {
			text.WriteString(source[at:r.start])
			text.WriteString(r.text)
			at = r.end
		}
	}
	return text.String() + source[at:]
}
