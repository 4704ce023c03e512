package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"espalier/analysis/listing"
	"espalier/format/sheet"
	"espalier/tree"
	"espalier/tree/edit"
)

const payments = `espalier: 2
name: Shop
tree:
  - classification: Payment
    description: How the card or cash is taken
    classes: [{class: Card, requirements: [PAY-1]}, Cash, Voucher]
  - {classification: Channel, classes: [Web, Shop]}
rules:
  - IF Payment = Cash THEN Channel = Shop
  - {rule: Payment = Card OR Payment <> Card, name: Any card}
steps: Pay by {Payment}; keep the payment slip
expected:
  - {when: Payment = Card, result: The card is charged}
suites:
  - name: Main
    tests:
      - {id: T3, choices: Voucher | Web}
      - {id: T5, choices: Card | Web, name: Card online}
      - {id: T8, choices: Cash | Shop}
      - {id: T9, choices: Card | Shop, description: At the till}
      - {id: T11, choices: Voucher | Shop}
`

func newCashier(t *testing.T) *user {
	u := newUser(t)
	u.drop("shop.espalier", payments)
	return u
}

func idList(ids []tree.TestID) string { return strings.Join(tree.OwnIDs{}.OfAll(ids), " ") }

func (u *user) showsTests(want string) {
	u.Helper()
	if got := idList(u.editor.Shown().IDs()); got != want {
		u.Fatalf("the view shows %s, want %s", got, want)
	}
}

func (u *user) suiteIs(want string) {
	u.Helper()
	if got := idList(tree.IDsOf(u.editor.Tests())); got != want {
		u.Fatalf("the suite has %s, want %s", got, want)
	}
}

// pickFrom presses a button, and picks an item of the menu that drops down.
func (u *user) pickFrom(button string, path ...string) {
	u.Helper()
	u.press(button)
	u.pickItems(path...)
}

func (u *user) pickItems(path ...string) {
	u.Helper()
	for _, label := range path {
		var item fyne.CanvasObject
		each(u.window.Canvas().Overlays().Top(), fyne.Position{}, func(object fyne.CanvasObject, _ fyne.Position) {
			if _, ok := object.(fyne.Tappable); ok && strings.HasPrefix(textOf(object), label) {
				item = object
			}
		})
		if item == nil {
			u.Fatalf("%q is not in the menu: %s", label, textOf(u.window.Canvas().Overlays().Top()))
		}
		item.(desktop.Hoverable).MouseIn(mouseAt(fyne.Position{}, 0))
		item.(fyne.Tappable).Tapped(&fyne.PointEvent{})
	}
	u.settle()
}

func TestTheFilterBarFiltersByEachOfItsParts(t *testing.T) {
	u := newCashier(t)
	u.editor.SelectTests(8, 9)
	u.choose("Mark as Passed")
	u.press("Filter")
	u.sees("5 of 5 tests")
	u.pickFrom("Class", "Payment", "Cash")
	u.pickFrom("Class", "Payment", "Card")
	u.showsTests("T5 T8 T9")
	u.pickFrom("Status", "Passed")
	u.showsTests("T8 T9")
	u.pickFrom("Requirement", "PAY-1")
	u.sees("1 of 5 tests")
	u.pickFrom("Status", "Any")
	u.showsTests("T5 T9")
	u.press("Condition…")
	u.keys("Chanel = Web", "<Return>")
	u.sees(`Unknown classification "Chanel"`)
	u.keys("<Tab>", "<Return>")
	u.showsTests("T5")
	u.view.Do(edit.Rename(u.editor.Document().Root.Children[1].ID, "Where"))
	u.settle()
	if got := u.editor.View().Filter.Condition; got != "[Where] = Web" {
		t.Errorf("after a rename the condition is %q", got)
	}
	u.choose("Filter tests")
	u.showsTests("T3 T5 T8 T9 T11")
}

func TestHiddenTestsAreLeftAloneAndEditedOnesStay(t *testing.T) {
	u := newCashier(t)
	u.click("Card")
	u.choose("Show the tests with these classes")
	u.showsTests("T5 T9")
	u.mark("T5", "Voucher")
	u.choose("Add test")
	u.editor.SelectTests(9)
	u.showsTests("T5 T12 T9")
	if !u.editor.IsViewStale() {
		t.Error("the bar does not offer to apply the filter again")
	}
	u.editor.RefreshView()
	u.showsTests("T9")
	u.pickFrom("1 of 6 tests", "Select these tests")
	u.keys("<Delete>", "<Delete>")
	u.suiteIs("T3 T5 T12 T8 T11")
	u.choose("Undo")
	u.showsTests("T9")
}

func TestSortingChangesTheSuiteOnlyWhenAsked(t *testing.T) {
	u := newCashier(t)
	u.choose("Sort by a column")
	u.keys("<Right>")
	u.press("Sort")
	u.showsTests("T5 T9 T8 T3 T11")
	u.editor.SelectTests(9)
	u.choose("Move left or up")
	u.sees("cannot be moved while they are sorted")
	u.suiteIs("T3 T5 T8 T9 T11")
	u.pickFrom("Sorted", "Back to the order of the suite")
	u.showsTests("T3 T5 T8 T9 T11")
	if err := u.editor.SetFilter(listing.Filter{Condition: "Channel = Shop"}); err != nil {
		t.Fatal(err)
	}
	u.editor.SetSort(listing.Sort{By: listing.ByField(sheet.ID), Descending: true})
	u.choose("Keep the sorted order")
	u.suiteIs("T3 T5 T11 T9 T8")
	u.choose("Undo")
	u.suiteIs("T3 T5 T8 T9 T11")
}

func TestTheViewStaysSoundThroughRandomEdits(t *testing.T) {
	u := newCashier(t)
	e := u.editor
	random := rand.New(rand.NewPCG(3, 4))
	payment := e.Document().Root.Children[0]
	anyClass := func() tree.NodeID { return payment.Children[random.IntN(3)].ID }
	anyTest := func() tree.TestID { return tree.TestID(1 + random.IntN(int(e.Document().LastTest))) }
	steps := []func(){
		func() { _ = e.SetFilter(listing.Filter{Classes: []tree.NodeID{anyClass(), anyClass()}}) },
		func() { e.SortBy(listing.ByClassification(payment.ID)) },
		func() { e.ShowTests([]tree.TestID{anyTest(), anyTest()}) },
		func() { _ = e.Do(edit.AddTest(anyClass())) },
		func() { _ = e.Do(edit.Choose(anyTest(), anyClass())) },
		func() { _ = e.Do(e.Deletion()) },
		func() { _ = e.Do(e.MoveBefore(random.IntN(5))) },
		e.Undo, e.Redo, u.settle, u.settle,
	}
	for step := range 400 {
		steps[random.IntN(len(steps))]()
		shown := e.Shown().IDs()
		isSound := len(slices.Compact(slices.Sorted(slices.Values(shown)))) == len(shown) &&
			!slices.ContainsFunc(shown, func(id tree.TestID) bool { return e.PlaceOf(id) < 0 }) &&
			!slices.ContainsFunc(e.State().Tests, func(id tree.TestID) bool { return !slices.Contains(shown, id) })
		for _, test := range e.Tests() {
			passes := slices.ContainsFunc(e.View().Filter.Classes, test.Has)
			isSound = isSound && (!passes || !e.IsIdle() || slices.Contains(shown, test.ID))
		}
		if !isSound {
			t.Fatalf("step %d shows %v of %v, with %v selected", step, shown, tree.IDsOf(e.Tests()), e.State().Tests)
		}
	}
}

func TestTheTableSaysWhatEachTestIsFor(t *testing.T) {
	u := newCashier(t)
	u.choose("Show what each test is for")
	u.sees("Purpose", "Only test for Payment = Cash, Channel = Shop")
	u.editor.SelectTests(8)
	u.choose("Duplicate")
	u.sees("First test for Payment = Cash, Channel = Shop", "Covers nothing new")
}

func TestSuitesGoIntoFolders(t *testing.T) {
	u := newCashier(t)
	u.choose("Move suite to a folder")
	u.keys(" Release 2 / Smoke/", "<Return>")
	u.choose("New empty suite")
	u.keys("<Return>")
	u.pickFrom("My tests", "Release 2", "Smoke", "Main")
	if suite := u.editor.State().CurrentSuite(); suite.Name != "Main" || suite.Folder != "Release 2/Smoke" {
		t.Errorf("the suite in view is %q in %q", suite.Name, suite.Folder)
	}
}

// BenchmarkListing times what the window does when the user sorts, filters or finds among 10,000 tests
// of 2,000 classes. Every test has a name, a description and a run, and a quarter of the classes have a tag.
func BenchmarkListing(b *testing.B) {
	u := newUser(b)
	e := u.editor
	text := largeDocument()
	for i := range 500 {
		text = strings.Replace(text, "usual, usage", fmt.Sprintf("usual, requirements: [R-%d], usage", i), 1)
	}
	u.drop("large.espalier", text)
	all := tree.IDsOf(e.Tests())
	u.view.Do(edit.ChangeTests("", all, func(_ *tree.Index, t *tree.Test) {
		t.Name = fmt.Sprintf("Order %d of customer %d", t.ID*7919%1000, t.ID*31%97)
		t.Description = strings.Repeat("Check the display and the log, as in "+t.Name+". ", 2)
	}))
	u.view.Do(edit.AddRuns(all[:len(all)/2], tree.Result{Status: tree.Passed}))
	u.view.Do(edit.AddRuns(all[len(all)/2:], tree.Result{Status: tree.Failed}))
	u.settle()
	options := e.Document().Root.Children
	sort := func(by listing.Column) func(int) {
		return func(i int) { e.SetSort(listing.Sort{By: by, Descending: i%2 == 0}) }
	}
	filter := func(f listing.Filter) func(int) { return func(int) { _ = e.SetFilter(f) } }
	find := func(text string) func(int) {
		return func(i int) {
			u.choose("Find")
			u.window.Canvas().Focused().(interface{ SetText(string) }).SetText(text[:len(text)-i%2])
		}
	}
	for _, step := range []timedStep{
		{"sort by class", sort(listing.ByClassification(options[250].ID))},
		{"sort by name", sort(listing.ByField(sheet.Name))},
		{"sort by description", sort(listing.ByField(sheet.Description))},
		{"sort by status", sort(listing.ByField(sheet.Status))},
		{"sort by requirements", sort(listing.ByField(sheet.Requirements))},
		{"filter by class", filter(listing.Filter{Classes: []tree.NodeID{options[3].Children[1].ID}})},
		{"filter by status", filter(listing.Filter{Statuses: []tree.Status{tree.Failed}})},
		{"filter by requirement", filter(listing.Filter{Requirements: []string{"R-2"}})},
		{"filter by condition", filter(listing.Filter{Condition: "Option 7 = low OR Option 400 = Option 499"})},
		{"edit while sorted and filtered", func(i int) {
			if i == 0 {
				e.SetSort(listing.Sort{By: listing.ByField(sheet.Name)})
				_ = e.SetFilter(listing.Filter{Condition: "Option 7 <> low"})
			}
			u.view.Do(edit.NameTests([]tree.TestID{e.Shown().At(i).ID}, "Renamed"))
		}},
		{"find in every test", find("customer")},
		{"find in few", find("t9876")},
	} {
		b.Run(step.name, func(b *testing.B) {
			e.SetSort(listing.Sort{})
			_ = e.SetFilter(listing.Filter{})
			u.settle()
			for i := 0; b.Loop(); i++ {
				step.run(i)
				u.paintRasters()
			}
		})
	}
}
