package xlsx_test

import "testing"

const hob = `espalier: 2
tree:
  - {classification: Plate, classes: [Off, Warm, Hot], start: Off, transitions: {Off: [Warm], Warm: [Off, Hot]}}
  - {classification: Pot, classes: [On, Gone]}
  - {classification: Lamp, output: true, classes: [{class: Red, when: Plate = Hot}, Dark]}
suites:
  - name: Cooking
    fingerprint: S0123456789ab
    tests:
      - {id: T1, name: Soup, states: [Off | On, {choices: Warm | On, time: 2m}, Hot | Gone]}
      - Off | Gone
rounds: [{suite: S0123456789ab, id: R1, runs: [{test: T1, status: failed, state: 3}]}]
`

func TestASequenceHasARowForEachState(t *testing.T) {
	w := write(t, hob)
	same(t, []string{"Rank", "ID", "State", "Status", "Name", "Steps", "Expected result", "Duration", "Failed state"},
		must(w.GetRows("Tests"))[0][:9])
	for header, want := range map[string][]string{
		"ID":              {"T1", "T1", "T1", "T1", "T2"},
		"State":           {"", "1", "2", "3", ""},
		"Status":          {"Failed", "", "", "", "Not run"},
		"Failed state":    {"3", "", "", "", ""},
		"Steps":           {"", "Plate: Off\nPot: On", "Plate: Warm", "Plate: Hot\nPot: Gone", ""},
		"Expected result": {"", "Lamp: Dark", "Lamp: Dark", "Lamp: Red", "Lamp: Dark"},
		"Duration":        {"", "", "2m", "", ""},
		"Pot":             {"", "On", "On", "Gone", "Gone"},
	} {
		same(t, want, w.column(header))
	}
	var isBold []bool
	var levels []uint8
	for row := 2; row <= 5; row++ {
		isBold = append(isBold, must(w.GetStyle(must(w.GetCellStyle("Tests", w.at("Pot", row))))).Font.Bold)
		levels = append(levels, must(w.GetRowOutlineLevel("Tests", row+1)))
	}
	same(t, []bool{true, false, true, false}, isBold)
	same(t, []uint8{1, 1, 1, 0}, levels)
	w.wantLines("Model", "Plate = Off (start)|Warm", "Plate = Warm|Off, Hot", "Plate = Hot|No other class")
}
