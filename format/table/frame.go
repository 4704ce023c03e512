package table

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"espalier/format/grid"
	"espalier/format/sheet"
	"espalier/internal/lazyregexp"
	"espalier/tree"
)

// frame is what can be said of a sheet before its layout is known.
type frame struct {
	// rows start with the first that is not a title. That may be the header.
	rows []grid.Row
	// above is the row right above them, if there is one. With hasTwoHeaders, it is the upper half of the header.
	above         grid.Row
	hasTwoHeaders bool
	// places are the columns with content, without those that number the rows or comment on them.
	places []int
	// series are the places under headers such as Level 1, Level 2. stem is the text around their numbers.
	series []int
	stem   string
	// corner is the place of a header such as Factor, or -1.
	corner int
	// classPlaces are those under a header such as Values, which may span several.
	classPlaces []int
	// hasHeader and lacksHeader are both false where the layout has to decide.
	hasHeader, lacksHeader bool
	// listsTests says that a column has what only tests have: IDs such as TC1, expected results or testers.
	listsTests bool
}

func textOf(row grid.Row, place int) string { return strings.TrimSpace(row.Cell(place)) }

func textsOf(row grid.Row, places []int) []string {
	texts := make([]string, len(places))
	for i, place := range places {
		texts[i] = textOf(row, place)
	}
	return texts
}

func columnOf(rows []grid.Row, place int) []string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = textOf(row, place)
	}
	return texts
}

func withoutVoid(texts []string) []string { return slices.DeleteFunc(slices.Clone(texts), isVoid) }

// repeats counts the texts that an earlier one equals. Void ones do not count.
func repeats(texts []string) int {
	texts = withoutVoid(texts)
	slices.Sort(texts)
	return len(texts) - len(slices.Compact(texts))
}

func count[T any](items []T, isCounted func(T) bool) (n int) {
	for _, item := range items {
		n += oneIf(isCounted(item))
	}
	return n
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// newFrame looks at the top of a sheet. The frame has no rows if there is no table.
func newFrame(rows []grid.Row, options Options) frame {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row grid.Row) bool {
		isRead, isChosen := options.Rows[row.Start.Line]
		return isChosen && !isRead
	})
	top := slices.IndexFunc(rows, func(row grid.Row) bool { return row.Start.Line == options.HeaderRow })
	if options.HeaderRow <= 0 {
		top = tableStart(rows)
	}
	if top < 0 {
		return frame{corner: -1}
	}
	f := frame{rows: rows[top:], corner: -1, lacksHeader: options.HeaderRow == NoHeader}
	if top > 0 {
		f.above = rows[top-1]
	}
	f.hasHeader = options.HeaderRow > 0
	f.findPlaces()
	if !f.lacksHeader && len(f.places) > 0 {
		f.readHeader()
	}
	return f
}

// tableStart returns the place of the first row that is not a title, or -1.
func tableStart(rows []grid.Row) int {
	rows = rows[:min(len(rows), searchedRows)]
	isWide := func(row grid.Row) bool { return !isComment(row) && len(distinctCells(row)) > 1 }
	top := slices.IndexFunc(rows, func(row grid.Row) bool { return isWide(row) && !isLabelled(row) })
	if top < 0 {
		return min(max(slices.IndexFunc(rows, isWide), 0), len(rows)-1)
	}
	if slices.ContainsFunc(rows[top].Cells, namesWord.MatchString) && !spansSeries(rows[top:]) {
		return top
	}
	// Lines about the file may come first, or a header that spans the numbered columns.
	for i := top + 1; i < len(rows); i++ {
		series, stem := seriesIn(rows[i])
		isHeader := slices.ContainsFunc(rows[i].Cells, namesWord.MatchString) || series != nil && stem != ""
		standsApart := rows[i].Start.Line > rows[i-1].Start.Line+1
		isNarrow := len(distinctCells(rows[i-1])) <= 2
		if isHeader && standsApart && isNarrow || spansSeries(rows[i-1:]) {
			return i
		}
		if !isNarrow {
			break
		}
	}
	return top
}

// spansSeries reports whether the first row has one header at most for the numbered columns of the second.
func spansSeries(rows []grid.Row) bool {
	if len(rows) < 3 {
		return false
	}
	series, _ := seriesIn(rows[1])
	if series == nil || len(slices.Compact(withoutVoid(textsOf(rows[0], series)))) > 1 {
		return false
	}
	for place := range series[0] {
		if text := textOf(rows[1], place); text != "" && text != textOf(rows[0], place) {
			return false
		}
	}
	return true
}

var numbered = lazyregexp.New(`^(\D{0,20})(\d{1,6})(\D{0,8})$`)

// numberIn splits a text such as "Level 2". The number is -1 for any other text.
func numberIn(text string) (stem string, number int) {
	match := numbered.FindStringSubmatch(norm.NFKC.String(text))
	if match == nil {
		return "", -1
	}
	number, _ = strconv.Atoi(match[2]) // the pattern admits only a few digits
	return strings.TrimSpace(match[1] + match[3]), number
}

// seriesIn returns a run of cells that count from 1, or that number tests.
func seriesIn(row grid.Row) (places []int, stem string) {
	byStem := map[string][]int{}
	for place := range row.Cells {
		if stem, number := numberIn(textOf(row, place)); number >= 0 {
			byStem[stem] = append(byStem[stem], place)
		}
	}
	for other, run := range byStem {
		if isSeries(row, run, other) && (places == nil || run[0] < places[0]) {
			places, stem = run, other
		}
	}
	return places, stem
}

func isSeries(row grid.Row, places []int, stem string) bool {
	if len(places) < 2 || places[len(places)-1] != places[0]+len(places)-1 {
		return false
	}
	if testWord.MatchString(stem) {
		return repeats(textsOf(row, places)) == 0
	}
	for i, place := range places {
		if _, number := numberIn(textOf(row, place)); number != i+1 {
			return false
		}
	}
	return true
}

func (f *frame) sample() []grid.Row { return f.rows[:min(len(f.rows), sampledRows)] }

func (f *frame) findPlaces() {
	var isFilled []bool
	for _, row := range f.rows {
		if !isLone(row) || row.Filled() == 1 { // a merged heading may be wider than the table
			isFilled = append(isFilled, make([]bool, max(0, len(row.Cells)-len(isFilled)))...)
			for place := range row.Cells {
				isFilled[place] = isFilled[place] || textOf(row, place) != ""
			}
		}
	}
	const labelColumns = 3 // numbers further right are classes
	for place := range isFilled {
		if isFilled[place] && (len(f.places) >= labelColumns || !f.dropsNumbers(place)) {
			f.places = append(f.places, place)
		}
	}
}

// dropsNumbers reports whether a column only numbers the rows. What heads it shows whether there is a header.
func (f *frame) dropsNumbers(place int) bool {
	head := textOf(f.rows[0], place)
	isID := head != "" && tree.IsIDHeader(head) && !f.lacksHeader
	if len(f.places) > 0 && !isID {
		return false
	}
	rows := slices.DeleteFunc(slices.Clone(f.sample()), isLone)
	texts := withoutVoid(columnOf(rows, place))
	isHeaded := head != "" && head != "1"
	texts = texts[min(len(texts), oneIf(isHeaded)):]
	if len(texts) < 2 || !areNumbered(texts) || (!isID || len(f.places) > 0) && !countUp(texts) {
		return false
	}
	stem, _ := numberIn(texts[0])
	f.hasHeader = f.hasHeader || head != "1" && !f.lacksHeader
	f.listsTests = f.listsTests || testWord.MatchString(stem) || testWord.MatchString(head)
	return true
}

// countUp reports whether plain numbers count from 1. They may stay the same, or start again.
func countUp(texts []string) bool {
	last := 0
	for _, text := range texts {
		stem, number := numberIn(text)
		if stem != "" && stem != "." || number != last+1 && number != last && number != 1 {
			return false
		}
		last = number
	}
	return last > 1
}

// headerOf also finds a header in the upper of two rows.
func (f *frame) headerOf(place int) string {
	text := textOf(f.rows[0], place)
	if text == "" && f.hasTwoHeaders {
		return textOf(f.above, place)
	}
	return text
}

// readHeader takes from the first row what shows that it is a header.
func (f *frame) readHeader() {
	f.hasTwoHeaders = spansSeries(append([]grid.Row{f.above}, f.sample()...))
	f.readSeries()
	if at := slices.IndexFunc(f.places, func(p int) bool { return namesWord.MatchString(f.headerOf(p)) }); at >= 0 {
		f.corner = f.places[at]
	}
	leftmost := f.places[0]
	holds := func(fields ...sheet.Field) func(int) bool {
		return func(place int) bool {
			return place != leftmost && slices.Contains(fields, sheet.FieldOf(f.headerOf(place)))
		}
	}
	f.listsTests = f.listsTests || slices.ContainsFunc(f.places, holds(sheet.Expected, sheet.Tester))
	all := len(f.places)
	f.places = slices.DeleteFunc(f.places, holds(sheet.Comment, sheet.Description))
	f.findClassPlaces()
	f.hasHeader = f.hasHeader || f.corner >= 0 || len(f.places) < all || f.classPlaces != nil
}

func (f *frame) findClassPlaces() {
	hasClasses := false
	for _, place := range f.places[1:] {
		header := f.headerOf(place)
		hasClasses = place > f.corner && (classesWord.MatchString(header) || hasClasses && header == "")
		if hasClasses {
			f.classPlaces = append(f.classPlaces, place)
		}
	}
	if !f.namesFactors() && !f.hasOneWordForClasses() { // then Low and High may be classes themselves
		f.classPlaces = nil
	}
}

// hasOneWordForClasses reports whether the headers of classPlaces are like Option A, Option B, up to the last column.
func (f *frame) hasOneWordForClasses() bool {
	var words []string
	for _, header := range withoutVoid(textsOf(f.rows[0], f.classPlaces)) {
		words = append(words, strings.TrimRight(strings.Fields(header)[0], "0123456789"))
	}
	return len(slices.Compact(words)) == 1 && f.classPlaces[len(f.classPlaces)-1] == f.places[len(f.places)-1]
}

// namesFactors reports whether the header says that a column has the names of classifications.
// "Condition" does not, as it may as well be one.
func (f *frame) namesFactors() bool {
	return f.corner >= 0 && !conditionsWord.MatchString(textOf(f.rows[0], f.corner))
}

// hasNamesLast reports whether a header such as Factor follows columns that are all headed like Level.
func (f *frame) hasNamesLast() bool {
	if !f.namesFactors() || f.corner != f.places[len(f.places)-1] || len(f.places) < 2 {
		return false
	}
	return count(textsOf(f.rows[0], f.places), classesWord.MatchString) == len(f.places)-1
}

// readSeries leaves out a run of cells that is more likely one of classes, as in "User, User 1, User 2".
func (f *frame) readSeries() {
	first := f.rows[0]
	series, stem := seriesIn(first)
	if series == nil || series[0] <= f.places[0] {
		return
	}
	hasOwnSeries := func(row grid.Row) bool {
		other, otherStem := seriesIn(row)
		return other != nil && otherStem != "" && otherStem != stem
	}
	name := textOf(first, f.places[0])
	isNamed := namesWord.MatchString(name) || testWord.MatchString(stem) || f.hasHeader
	body := f.sample()[1:]
	if isNamed || (stem == "" || !strings.EqualFold(stem, name)) && count(body, hasOwnSeries) < len(body) {
		f.series = series
		f.stem = stem
	}
}

// isLone reports whether a row has one text only, as a heading or a comment does.
func isLone(row grid.Row) bool { return len(distinctCells(row)) == 1 }

// labels returns the places left of the numbered columns, or else the first two.
func (f *frame) labels() []int {
	if f.series == nil {
		return f.places[:min(len(f.places), 2)]
	}
	at, _ := slices.BinarySearch(f.places, f.series[0])
	return f.places[:at]
}

// placesAfter returns the columns of classes or tests: the numbered ones, or else all that follow a label.
func (f *frame) placesAfter(label int) []int {
	return slices.DeleteFunc(slices.Clone(f.places), func(place int) bool {
		if f.series == nil {
			return place <= label
		}
		return place < f.series[0] || place > f.series[len(f.series)-1] && textOf(f.rows[0], place) != ""
	})
}

// body returns the rows below the header, without its repeats and the lines of a frame.
func (f *frame) body(hasHeader bool) []grid.Row {
	return slices.DeleteFunc(slices.Clone(f.rows[oneIf(hasHeader):]), func(row grid.Row) bool {
		return isBorder(row) || hasHeader && isSame(row, f.rows[0])
	})
}

// headerError asks whether the first row is a header.
func (f *frame) headerError() error {
	problem := f.rows[0].Start.Problemf("this row may be the header, or hold the classes of %.60q",
		textOf(f.rows[0], f.places[0]))
	return problem.WithRemedy(tree.DecideHeader)
}
