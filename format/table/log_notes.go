package table

import (
	"cmp"
	"fmt"
	"slices"

	"espalier/internal/wording"
	"espalier/tree"
)

// listedValues is how many values a note names.
const listedValues = 5

var countWord = wordOf(`(number of |num_|n_|total[ _]?|session[ _]?)?` +
	`(count(\(.*\))?|cnt|n|sessions|hits|visits|users|requests|events|frequency|freq|total|weight|anzahl)`)

// finish takes the columns without any class out of the log, and says what was not counted.
func (c *logCounter) finish() (LogReading, error) {
	var read LogReading
	logged := map[tree.NodeID]bool{}
	for _, column := range c.logColumns {
		logged[column.Classification] = slices.ContainsFunc(column.values, func(v *logValue) bool {
			return v.class != 0 && v.sessions > 0
		})
		read.Unmatched = append(read.Unmatched, c.noteValues(column)...)
		c.noteGaps(column, logged[column.Classification])
	}
	slices.SortStableFunc(read.Unmatched, mostSessionsFirst)
	for i, class := range c.log.Classes {
		if !logged[class.Classification] {
			c.log.Classes[i].Class = 0
		}
	}
	c.noteRows()
	c.noteColumns(logged)
	read.Reading = c.Reading
	read.LikelyCount = c.likelyCount()
	if c.log.Sessions == 0 {
		return read, c.noSessions(read.Unmatched)
	}
	read.Log = c.log
	return read, nil
}

func mostSessionsFirst(a, b UnmatchedValue) int { return cmp.Compare(b.Sessions, a.Sessions) }

func (c *logCounter) noSessions(unmatched []UnmatchedValue) error {
	message := "this log has no session with a class of the tree"
	if len(unmatched) > 0 {
		message += fmt.Sprintf("; for example, %.60q is not a class of %q", unmatched[0].Text,
			c.index.Path(unmatched[0].Classification))
	}
	return c.Header.Start.Problemf("%s", message)
}

// say adds a note at a line, or with zero for the whole file. All notes on a log are listed, however many they are.
func (c *logCounter) say(line int, format string, args ...any) {
	at := tree.Position{File: c.Header.Start.File, Sheet: c.Sheet.Name, Line: line}
	c.Notes = append(c.Notes, at.Problemf(format, args...))
}

// share writes sessions with their part of all that were read.
func (c *logCounter) share(sessions int) string {
	const smallest = 0.001
	share := float64(sessions) / float64(c.log.Sessions+c.classless.sessions)
	percent := wording.Percent(share, 1)
	if share < smallest {
		percent = "under " + wording.Percent(smallest, 1)
	}
	return fmt.Sprintf("%s (%s)", wording.Count(sessions, "session"), percent)
}

// noteValues returns the values of a column that name no class.
func (c *logCounter) noteValues(column *logColumn) (unmatched []UnmatchedValue) {
	var guessed []*logValue
	var left tally
	for _, v := range column.values {
		switch {
		case v.sessions == 0:
		case v.isGuess:
			guessed = append(guessed, v)
		case v.class == 0 || v.isChosen:
			value := LogValue{column.Classification, v.text}
			unmatched = append(unmatched, UnmatchedValue{value, column.Header, v.sessions, v.class})
			if v.class == 0 {
				left = tally{left.sessions + v.sessions, cmp.Or(left.line, v.line)}
			}
		}
	}
	slices.SortStableFunc(unmatched, mostSessionsFirst)
	if left.sessions > 0 {
		open := slices.DeleteFunc(slices.Clone(unmatched), func(v UnmatchedValue) bool { return v.Chosen != 0 })
		c.say(left.line, "%q matches no class in %s: %s", column.Header, c.share(left.sessions),
			wording.List(open, listedValues, func(v UnmatchedValue) string {
				return fmt.Sprintf("%.60q (%s)", v.Text, wording.Number(v.Sessions))
			}))
	}
	if len(guessed) > 0 {
		c.say(guessed[0].line, "%q is matched by the values and ranges of its classes: %s", column.Header,
			wording.List(guessed, listedValues, func(v *logValue) string {
				return fmt.Sprintf("%.60q as %q", v.text, c.index.Node(v.class).Name)
			}))
	}
	return unmatched
}

func (c *logCounter) noteGaps(column *logColumn, isLogged bool) {
	if column.empty.sessions > 0 {
		c.say(column.empty.line, "%q is empty in %s", column.Header, c.share(column.empty.sessions))
	}
	if column.misplaced.sessions > 0 {
		c.say(column.misplaced.line, "%q is left out of %s, as it applies only to %s", column.Header,
			c.share(column.misplaced.sessions), c.index.Describe(c.index.ClassAbove(column.Classification).ID))
	}
	isSeen := func(class *tree.Node) bool { return c.log.Count(c.placeOf[class.ID]) > 0 }
	if unseen := slices.DeleteFunc(slices.Clone(column.classes), isSeen); isLogged && len(unseen) > 0 {
		c.say(0, "no session has %s; such combinations are covered last",
			wording.List(unseen, listedValues, func(class *tree.Node) string { return c.index.Describe(class.ID) }))
	}
}

func (c *logCounter) noteRows() {
	if c.classless.sessions > 0 {
		c.say(c.classless.line, "left out, as no cell of the row names a class: %s", c.share(c.classless.sessions))
	}
	for i, broken := range c.broken {
		if broken.sessions > 0 {
			c.say(broken.line, "the rule %q is broken by %s, whose allowed pairs still count; check the rule",
				cmp.Or(c.rules[i].Name, c.rules[i].Text), c.share(broken.sessions))
		}
	}
}

func (c *logCounter) noteColumns(logged map[tree.NodeID]bool) {
	var unread, lacking []string
	for _, column := range c.columnsOf(LeftOut) {
		if !column.isChosen {
			unread = append(unread, cmp.Or(column.Header, "column "+tree.ColumnLetters(column.Place+1)))
		}
	}
	for _, classification := range c.index.Classifications() {
		if !logged[classification.ID] {
			lacking = append(lacking, c.index.Path(classification.ID))
		}
	}
	if len(unread) > 0 {
		c.say(0, "not read, as no classification has such a name: %s", listed(unread))
	}
	if len(lacking) > 0 {
		c.say(0, "not in the log, so taken to be independent of all others: %s", listed(lacking))
	}
}

func (c *logCounter) likelyCount() string {
	for _, column := range c.columnsOf(LeftOut) {
		if c.counts == nil && !column.isChosen && countWord.MatchString(column.Header) && column.has(isNumber) {
			return column.Header
		}
	}
	return ""
}
