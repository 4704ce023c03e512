package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"espalier/internal/decimal"
	"espalier/internal/spelling"
	"espalier/tree"
)

// WeightCell is the text for one figure of one class. Empty text unsets the figure.
type WeightCell struct {
	Class  tree.NodeID
	Figure tree.Figure
	Text   string
}

// SetWeights sets all of the cells, or none.
func SetWeights(cells ...WeightCell) Edit {
	return Edit{"weights", func(s State) (State, error) {
		changed := map[tree.NodeID]*tree.Node{}
		for _, cell := range cells {
			var weight tree.Weight
			if s.Index.IsOutput(cell.Class) {
				return State{}, fmt.Errorf("%s is a class of an output, so it has no weights",
					s.Index.Describe(cell.Class))
			}
			if strings.TrimSpace(cell.Text) != "" {
				var err error
				weight, err = cell.Figure.Parse(cell.Text)
				if err != nil {
					return State{}, fmt.Errorf("%s: %w", s.Index.Describe(cell.Class), err)
				}
			}
			if changed[cell.Class] == nil {
				changed[cell.Class] = new(*s.Index.Node(cell.Class))
			}
			*changed[cell.Class].Weight(cell.Figure) = weight
		}
		return s.withFigures(rebuilt(s.Doc.Root, func(node *tree.Node) *tree.Node {
			if weighed := changed[node.ID]; weighed != nil {
				weighed.Children = node.Children
				return weighed
			}
			return node
		}))
	}}
}

// PasteOptions is what the user has agreed to, after a paste was refused.
type PasteOptions struct {
	Mark decimal.Mark
	// SkipUnknown leaves out rows that name no class.
	SkipUnknown bool
}

// PasteWeights fills the weights table from cells copied in a spreadsheet. classes is the table's
// rows from the selected one down, and first its selected column.
//
// Rows that start with the name of a class, or with those of a classification and a class, go to
// that class wherever it is. A header row is skipped, and if it names figures it picks the columns.
func PasteWeights(classes []tree.NodeID, first tree.Figure, text string, leniency PasteOptions) Edit {
	return Edit{"paste weights", func(s State) (State, error) {
		rows := cellsOf(text)
		if len(rows) == 0 {
			return State{}, errors.New("the clipboard has no weights")
		}
		pasted := len(rows)
		rows, figures, names := splitHeader(rows, tree.Figures[slices.Index(tree.Figures, first):])
		if names == 0 && len(rows) > len(classes) {
			return State{}, fmt.Errorf("there are %d rows to paste, but only %d classes from here down",
				len(rows), len(classes))
		}
		var cells []WeightCell
		for i, row := range rows {
			if names > 0 && strings.Join(row, "") == "" {
				continue
			}
			class, err := classOfRow(s.Index, classes[min(i, len(classes)-1)], row[:min(names, len(row))])
			if leniency.SkipUnknown && errors.As(err, new(*spelling.UnknownError)) {
				continue
			}
			if err != nil {
				return State{}, fmt.Errorf("row %d: %w", pasted-len(rows)+i+1, err)
			}
			values := row[min(names, len(row)):]
			if filled(values[min(len(figures), len(values)):]) > 0 {
				return State{}, errors.New("there are more columns to paste than figures from here to the right")
			}
			for column := range min(len(figures), len(values)) {
				cells = append(cells, WeightCell{class, figures[column], values[column]})
			}
		}
		if err := settleMarks(s.Index, cells, leniency.Mark); err != nil {
			return State{}, err
		}
		return SetWeights(cells...).Apply(s)
	}}
}

// settleMarks rewrites the numbers that have two readings, such as 1,200 and 1.200, or fails if it cannot know which.
// A spreadsheet copies numbers as its country writes them, so a point is trusted only if another number shows its use.
func settleMarks(index *tree.Index, cells []WeightCell, mark decimal.Mark) error {
	trustsPoints := slices.ContainsFunc(cells, func(c WeightCell) bool { return decimal.ShowsDecimalPoint(c.Text) })
	for i, cell := range cells {
		number := cell.Text
		if end := strings.IndexAny(number, "%eE"); end >= 0 {
			number = strings.TrimSpace(number[:end])
		}
		mayBeCount := number == cell.Text && cell.Figure != tree.Error
		if decimal.MayGroupDigits(number) && (trustsPoints || !mayBeCount) {
			continue
		}
		settled, err := mark.Settle(number)
		if err != nil {
			return fmt.Errorf("%s: %s %w", index.Describe(cell.Class), cell.Figure, err)
		}
		cells[i].Text = settled + cell.Text[len(number):]
	}
	return nil
}

func cellsOf(text string) [][]string {
	var rows [][]string
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		cells := strings.Split(line, "\t")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		rows = append(rows, cells)
	}
	return rows
}

// isWords reports whether a cell is text, and not a mistyped number.
func isWords(cell string) bool { return strings.Trim(cell, "0123456789.,%+-eE \u00a0") != "" }

// splitHeader takes off a header row, and says which figures the rows hold after how many names.
func splitHeader(rows [][]string, figures []tree.Figure) (body [][]string, held []tree.Figure, names int) {
	header := rows[0]
	if len(rows) > 1 && isWords(header[len(header)-1]) {
		rows = rows[1:]
		for i, cell := range slices.Backward(header) {
			figure := tree.Figure(strings.ToLower(cell))
			if !slices.Contains(tree.Figures, figure) {
				break
			}
			held = slices.Insert(held, 0, figure)
			names = i
		}
		if held != nil {
			return rows, held, names
		}
	}
	const maxNames = 2 // a classification and a class
	for _, row := range rows {
		for column := range min(maxNames, len(row)-1) {
			if isWords(row[column]) {
				names = max(names, column+1)
			}
		}
	}
	return rows, figures, names
}

// classOfRow returns the class that a row names, looking first beside the one that it would fall on.
func classOfRow(index *tree.Index, byPosition tree.NodeID, names []string) (tree.NodeID, error) {
	if len(names) == 0 {
		return byPosition, nil
	}
	name := names[len(names)-1]
	anywhere := func(path string) (tree.NodeID, error) {
		_, class, err := index.Class(path)
		return class, err
	}
	if len(names) == 1 {
		class, err := findWritten(name, anywhere)
		near, nearErr := index.ClassOf(index.Parent(byPosition).ID, name)
		if err != nil && nearErr == nil {
			return near, nil
		}
		return class, err
	}
	classification, err := findWritten(names[len(names)-2], index.Classification)
	if err != nil {
		return 0, err
	}
	class, err := index.ClassOf(classification, name)
	if err == nil {
		return class, nil
	}
	if class, pathErr := findWritten(name, anywhere); pathErr == nil && index.Parent(class).ID == classification {
		return class, nil
	}
	return 0, err
}

// findWritten also takes a path in [brackets], as messages advise it. A name that has brackets of its own wins.
func findWritten(text string, find func(path string) (tree.NodeID, error)) (tree.NodeID, error) {
	id, err := find(text)
	isBracketed := strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
	if isBracketed && errors.As(err, new(*spelling.UnknownError)) {
		return find(text[1 : len(text)-1])
	}
	return id, err
}
