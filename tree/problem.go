package tree

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. Lines and columns count from 1; zero is unknown.
type Position struct {
	File         string
	Line, Column int
	// Sheet is set in a workbook, where Line and Column are those of a cell.
	Sheet string
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	if p.Sheet != "" {
		return fmt.Sprintf("%s:%s!%s%d", p.File, p.Sheet, ColumnLetters(max(p.Column, 1)), p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, max(p.Column, 1))
}

// Brief is the place with only the name of its file.
func (p Position) Brief() string {
	p.File = filepath.Base(p.File)
	return p.String()
}

// ColumnLetters names a column as spreadsheets do: A for 1, AA for 27.
func ColumnLetters(column int) string {
	if column <= 0 {
		return ""
	}
	return ColumnLetters((column-1)/26) + string(rune('A'+(column-1)%26))
}

// After returns the place that follows text, which starts at p.
func (p Position) After(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p.Line += strings.Count(text, "\n")
		p.Column = 1
		text = text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

// Problem is something wrong, or worth knowing, at a place in a file.
type Problem struct {
	Position Position
	// Message names no flag and no control, as both programs show it.
	Message string
	// Remedy lets each program add its own advice.
	Remedy Remedy
}

// Remedy is a choice with which the user can fix a problem or overrule a guess.
// The command line offers it as a flag, and the window as a control.
type Remedy uint8

// The remedies. Those for a row mean the row at the problem's position.
const (
	NoRemedy Remedy = iota
	ChooseEncoding
	ChooseSheet
	ChooseNoSheet
	DecideSheet
	ConfirmHeader
	ChooseHeader
	DecideHeader
	ConfirmTable
	ChooseLayout
	ChooseAlternative
	ReadAsTests
	ReadAsModel
	ChooseClassColumns
	ChooseExtraColumns
	KeepRow
	DecideRow
	MergeSpellings
	SkipUnknownClasses
	GiveModel
	RaiseMemoryLimit
	CompareAlways
	ChangeGoal
	Replan
	GiveRest
)

// WithRemedy returns the problem with a remedy.
func (p Problem) WithRemedy(remedy Remedy) Problem {
	p.Remedy = remedy
	return p
}

// Problemf returns a problem at p.
func (p Position) Problemf(format string, args ...any) Problem {
	return Problem{Position: p, Message: fmt.Sprintf(format, args...)}
}

func (p Problem) Error() string {
	if place := p.Position.String(); place != "" {
		return place + ": " + p.Message
	}
	return p.Message
}
