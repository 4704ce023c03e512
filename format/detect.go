package format

import (
	"path/filepath"
	"slices"
	"strings"

	"espalier/format/acts"
	"espalier/format/cte"
	"espalier/format/draft"
	"espalier/format/grid"
	"espalier/format/junit"
	"espalier/format/markup"
	"espalier/format/native"
	"espalier/format/pict"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// inspected is how many bytes tell the formats apart. It is enough to get past the comments at the top.
const inspected = 1 << 16

var (
	documentKeys = lazyregexp.New(`(?m)^(\{\s*|[ \t]*)["']?espalier["']?[ \t]*:\s*["']?\d+["']?\s*(,\s*\D|#|$)|` +
		`^\s*-\s*\{?\s*classification:`)
	xmlStart = lazyregexp.New(`^\s*<(\?xml|!--|!DOCTYPE)`)
	// cellWithLines matches a quoted cell of a table that has several lines, after its separator.
	cellWithLines = lazyregexp.New(`([,;\t])"(?:[^"\n]|"")*\n(?:[^"]|"")*"`)
)

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// headOf leaves out the lines within cells, as steps such as "Door: Open" read like a model.
func headOf(text string) string {
	return cellWithLines.ReplaceAllString(text[:min(len(text), inspected)], `$1""`)
}

func isDocument(path, text string) bool {
	return endingOf(path) == native.Extension || documentKeys.MatchString(headOf(text))
}

// detect goes by content. An ending decides too, so that a broken file gets the right error.
func detect(path, text string, expectsModel bool) (Kind, error) {
	head := headOf(text)
	root := markup.RootName(text)
	switch {
	case isXML(path, text, root):
		return detectXML(path, text, root)
	case isDocument(path, text):
		return Document, nil
	case acts.Resembles(head):
		return unlessSettings(ACTS, path, head)
	case expectsModel && endingOf(path) == pict.Extension:
		return PICT, nil
	}
	if kind := detectDraft(path, text); kind != "" {
		return kind, nil
	}
	switch {
	case expectsModel && pict.Resembles(head) && !grid.ListsConfigurations(head):
		return unlessSettings(PICT, path, head)
	case expectsModel && hasListsEnding(path):
		return Lists, nil
	default:
		return Table, nil
	}
}

func hasListsEnding(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, endingOf(path))
}

// detectDraft returns nothing for other text. Names with bullets under them are both YAML and an outline.
func detectDraft(path, text string) Kind {
	switch {
	case endingOf(path) != ".md" && draft.IsLists(text):
		return Lists
	case draft.ResemblesLists(headOf(text)):
		return Lists
	case !hasListsEnding(path) && draft.ResemblesOutline(headOf(text)):
		return Outline
	default:
		return ""
	}
}

// isXML is false for Markdown that starts with a comment.
func isXML(path, text, root string) bool {
	if root == "" {
		return xmlStart.MatchString(headOf(text)) && endingOf(path) != ".md"
	}
	_, isKnown := xmlFormats[root]
	return isKnown || xmlStart.MatchString(headOf(text)) || strings.HasSuffix(strings.TrimSpace(text), "</"+root+">")
}

// xmlFormats goes by the root element. Where other tools use that too, a file must have an element at path.
var xmlFormats = map[string]struct {
	kind    Kind
	path    []string
	accepts func(markup.Element) bool
}{
	cte.CTERoot:       {kind: CTE},
	cte.TestonaRoot:   {kind: Testona},
	acts.XMLRoot:      {kind: ACTSXML, path: []string{"Parameters", "Parameter", "values"}},
	draft.MindMapRoot: {kind: MindMap, path: []string{"node"}, accepts: draft.IsMindMapNode},
}

func detectXML(path, text, root string) (Kind, error) {
	if junit.IsRoot(root) {
		return "", tree.Position{File: path, Line: 1, Column: 1}.Problemf(
			"this is a JUnit report, which has no tree; merge it into the document of its tests as results")
	}
	known := xmlFormats[root]
	found, err := markup.Find(path, text, known.accepts, known.path...)
	if err != nil {
		return "", err
	}
	if found && known.kind != "" {
		return known.kind, nil
	}
	return "", tree.Position{File: path, Line: 1, Column: 1}.Problemf(
		"this XML starts with <%s>, and its content is of no format that Espalier knows; it reads %s", root, Readable)
}

// isOnlyIndented reports whether tabs indent lines, as in source code, and part no cells.
// A spreadsheet would end its short rows with tabs.
func isOnlyIndented(text string, sheet grid.Sheet) bool {
	hasCells := slices.ContainsFunc(sheet.Rows, func(row grid.Row) bool { return row.Filled() > 1 })
	return !hasCells && strings.Contains(text, "\n\t") && !strings.Contains(text, "\t\n")
}
