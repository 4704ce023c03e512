package ui

import "testing"

const amounts = `espalier: 2
tree:
  - {classification: Amount, classes: [50, '1,200']}
  - {classification: Size, classes: [small, large]}
  - {classification: Pay, classes: [Cash, Card]}
rules:
  - IF Amount > 100 THEN Pay = Card
`

func TestAClassGetsItsNumberInTheInspector(t *testing.T) {
	u := newUser(t)
	u.drop("m.espalier", amounts)
	u.sees("Rules with errors", `"1,200" of "Amount" has no certain number`)
	u.click("large")
	u.press("Inspector")
	u.doesNotSee("Number in rules")
	u.click("1,200")
	u.fill("Such as 10", "1200")
	u.keys("<Return>")
	u.press("Problems")
	u.sees("No problems")
	u.choose("Undo number")
	u.sees("Rules with errors")

	u.choose("New rule")
	u.keys("Size > 5", "<Return>")
	u.click("large")
	u.press("Inspector")
	u.sees("Number in rules")
}

func TestWarningsFollowTheEdits(t *testing.T) {
	u := newUser(t)
	u.drop("m.pict", "Pay: Cash, Card\nDay: Monday, Sunday\n")
	u.choose("New rule")
	u.keys(`Day NOT LIKE "Z*"`, "<Return>")
	u.click("Cash")
	u.press("Inspector")
	u.fill("Probability", "0.8")
	u.keys("<Return>")
	u.press("Problems (2)")
	u.sees(`The pattern "Z*" matches no class`, "All classes weigh the same by error")
	u.click("Sunday")
	u.keys("<F2>", "Zero", "<Return>")
	u.doesNotSee("matches no class")
}
