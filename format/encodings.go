package format

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"espalier/internal/lazyregexp"
)

var codePage = lazyregexp.New(`^(?:cp|ms|windows)?[-_ ]?(\d+)$`)

// unlisted has the usual code pages of Windows that neither index knows by number.
var unlisted = map[string]string{"950": "big5", "65001": "utf-8"}

// encodingNamed returns nil for an unknown name. The indexes list each code page under only some of its spellings.
func encodingNamed(name string) encoding.Encoding {
	spellings := []string{name}
	if found := codePage.FindStringSubmatch(strings.ToLower(name)); found != nil {
		number := found[1]
		spellings = []string{"windows-" + number, "ms" + number, "cp" + number, unlisted[number]}
	}
	for _, spelling := range spellings {
		for _, lookUp := range []func(string) (encoding.Encoding, error){htmlindex.Get, ianaindex.IANA.Encoding} {
			if found, _ := lookUp(spelling); found != nil {
				return found
			}
		}
	}
	return nil
}
