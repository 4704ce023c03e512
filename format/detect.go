package format

import (
	"path/filepath"
	"regexp"
	"strings"

	"espalier/format/acts"
	"espalier/format/cte"
	"espalier/format/grid"
	"espalier/format/markup"
	"espalier/format/native"
	"espalier/format/pict"
	"espalier/tree"
)

var (
	documentKeys = regexp.MustCompile(`(?m)^(\{\s*|[ \t]*)["']?espalier["']?[ \t]*:\s*["']?\d+["']?\s*(,\s*\D|#|$)|` +
		`^\s*-\s*\{?\s*classification:`)
	xmlStart = regexp.MustCompile(`^\s*<(\?xml|!--|!DOCTYPE)`)
	xmlRoots = map[string]Kind{cte.CTERoot: CTE, cte.TestonaRoot: Testona, acts.XMLRoot: ACTSXML}
)

// detect goes by content. The endings .espalier and .pict decide too,
// so that a broken file gets the right error.
func detect(path, text string, expectsSuite bool) (Kind, error) {
	const inspected = 1 << 16 // bytes; enough to get past the comments at the top
	head := text[:min(len(text), inspected)]
	ending := strings.ToLower(filepath.Ext(path))
	switch root := markup.RootName(text); {
	case xmlRoots[root] != "":
		return xmlRoots[root], nil
	case xmlStart.MatchString(head) || root != "" && strings.HasSuffix(strings.TrimSpace(text), "</"+root+">"):
		return "", unknownXMLError(path, text, root)
	case documentKeys.MatchString(head) || ending == native.Extension:
		return Document, nil
	case acts.Resembles(head):
		return ACTS, nil
	case !expectsSuite && (pict.Resembles(head) && !grid.ListsConfigurations(head) || ending == pict.Extension):
		return PICT, nil
	default:
		return Table, nil
	}
}

func unknownXMLError(path, text, root string) error {
	if root == "" {
		if err := markup.Walk(path, text, nil, func(markup.Element) {}); err != nil {
			return err
		}
	}
	return tree.Position{File: path, Line: 1, Column: 1}.Problemf(
		"this XML starts with <%s>; Espalier reads that of CTE XL (<%s>), TESTONA (<%s>) and ACTS (<%s>)",
		root, cte.CTERoot, cte.TestonaRoot, acts.XMLRoot)
}
