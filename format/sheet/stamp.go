package sheet

import (
	"slices"
	"strconv"
	"strings"

	"espalier/internal/dates"
	"espalier/internal/digest"
	"espalier/internal/wording"
	"espalier/tree"
)

// Stamp is a row's cell in the fingerprint column. It says what the row was when it was exported, so that a
// merge knows what the tester was asked to run, and which cells the tester typed. docs/format.md has its layout.
type Stamp struct {
	// Round is empty if the row has no stamp.
	Round tree.RoundID
	// Old is set for a sheet of format 1, which belongs to the first round and has none of the following.
	Old *OldStamp

	Test   tree.TestID
	Digest tree.Digest
	// OwnCells counts the row's classes, and its filled cells in the columns that the suite came with.
	OwnCells int
	// Runs has the runs that the test had in this round. Shown is the one in the row's cells, if any.
	Runs  []tree.RunID
	Shown tree.RunID
	// States counts those of a sequence, and State is the row's own, if it has one. FailedState is that of Shown.
	States, State, FailedState int
	// checks has a checksum for each of checkedFields, one for the extra cells of Shown,
	// and then one for each computed column.
	checks []string
}

// checkedFields has those whose cells a stamp can recognise. Their order is part of the format.
var checkedFields = []Field{
	ID, Steps, Expected, Requirements, Name, Description, Duration, Status, Tester, Date, Defect, Comment,
}

const (
	// checkLength misses one change in a million.
	checkLength = 4
	// emptyCheck stands for an empty cell.
	emptyCheck = "-"
)

// IsExact reports whether the stamp names a test and its version.
func (s Stamp) IsExact() bool { return s.Test != 0 }

// OfTest returns what the stamp of a state says of its sequence: that of a row in which all cells were empty.
func (s Stamp) OfTest() Stamp {
	s.State = 0
	s.OwnCells = 0
	s.checks = s.checks[:min(len(s.checks), slices.Index(checkedFields, ID)+1)]
	return s
}

// checkOf ignores what saving a sheet may do to a text.
func checkOf(field Field, text string) string {
	text = strings.TrimLeft(wording.OneLine(text), "'")
	switch field {
	case Status:
		if status, err := tree.ParseStatus(text); err == nil {
			text = string(status)
		}
	case Date:
		text = dates.Plain(text)
	case ID:
		text = strings.ToUpper(text)
	}
	if text == "" {
		return emptyCheck
	}
	return digest.Of(text).Short(checkLength)
}

func checkOfCells(cells []tree.Cell) string {
	var texts []string
	for _, cell := range cells {
		texts = append(texts, cell.Header, strings.TrimLeft(cell.Text, "'"))
	}
	return checkOf("", strings.Join(texts, " "))
}

func (s Stamp) check(place int) string {
	if place < len(s.checks) {
		return s.checks[place]
	}
	return emptyCheck
}

// IsTyped reports whether a cell holds something else than it was exported with. An empty cell never does.
func (s Stamp) IsTyped(field Field, cell string) bool {
	exported := s.check(slices.Index(checkedFields, field))
	if now := checkOf(field, cell); now == emptyCheck || now == exported {
		return false
	}
	// A spreadsheet may save 2027-01-05 as 1/5/2027.
	return field != Date || !slices.ContainsFunc(dates.Meanings(strings.TrimSpace(cell)), func(date dates.Date) bool {
		return checkOf(Date, date.ISO()) == exported
	})
}

// AreTyped is [Stamp.IsTyped] for the cells of the columns that testers have added, sorted by header.
func (s Stamp) AreTyped(cells []tree.Cell) bool {
	return len(cells) > 0 && checkOfCells(cells) != s.check(len(checkedFields))
}

// HadStatus reports whether the row was exported with a status.
func (s Stamp) HadStatus() bool {
	return s.Shown != "" && s.check(slices.Index(checkedFields, Status)) != emptyCheck
}

func (s Stamp) String() string {
	runs := []string{string(s.Shown)}
	for _, run := range s.Runs {
		if run != s.Shown {
			runs = append(runs, string(run))
		}
	}
	return strings.TrimRight(strings.Join([]string{
		string(s.Round.Suite),
		s.Round.Number.String(),
		s.Test.String(),
		s.Digest.String(),
		strconv.Itoa(s.OwnCells),
		strings.TrimRight(strings.Join(s.checks, ""), emptyCheck),
		strings.Join(runs, "."),
		strings.TrimRight(numberText(s.States)+"."+numberText(s.State)+"."+numberText(s.FailedState), "."),
	}, "/"), "/")
}

// ParseStamp reads a cell of the fingerprint column. Of a damaged stamp, it keeps at most the round.
func ParseStamp(cell string) Stamp {
	suite, rest, _ := strings.Cut(strings.TrimSpace(cell), "/")
	if !strings.HasPrefix(suite, "S") || !tree.Fingerprint(suite).IsValid() {
		return Stamp{}
	}
	round, exact, _ := strings.Cut(rest, "/")
	if !strings.HasPrefix(round, "R") {
		return Stamp{Round: tree.RoundID{Suite: tree.Fingerprint(suite), Number: 1}, Old: parseOldStamp(rest)}
	}
	number, err := tree.ParseRoundNumber(round)
	if err != nil {
		return Stamp{}
	}
	stamp := parseExact(exact)
	stamp.Round = tree.RoundID{Suite: tree.Fingerprint(suite), Number: number}
	return stamp
}

func parseExact(text string) Stamp {
	parts := append(strings.Split(text, "/"), "", "", "", "", "")
	test, errTest := tree.ParseTestID(parts[0])
	sum, errDigest := tree.ParseDigest(parts[1])
	cells, errCells := strconv.Atoi(parts[2])
	if errTest != nil || errDigest != nil || errCells != nil {
		return Stamp{}
	}
	stamp := Stamp{Test: test, Digest: sum, OwnCells: cells}
	for checks := parts[3]; checks != ""; {
		length := min(checkLength, len(checks))
		if strings.HasPrefix(checks, emptyCheck) {
			length = len(emptyCheck)
		}
		stamp.checks = append(stamp.checks, checks[:length])
		checks = checks[length:]
	}
	for i, run := range strings.Split(parts[4], ".") {
		if run != "" {
			stamp.Runs = append(stamp.Runs, tree.RunID(run))
		}
		if i == 0 {
			stamp.Shown = tree.RunID(run)
		}
	}
	slices.Sort(stamp.Runs)
	if parts[5] != "" {
		numbers := append(strings.Split(parts[5], "."), "", "")
		for i, number := range []*int{&stamp.States, &stamp.State, &stamp.FailedState} {
			*number, _ = tree.ParseStateNumber(numbers[i]) // it is zero with an error
		}
	}
	return stamp
}
