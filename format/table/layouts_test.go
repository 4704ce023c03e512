package table_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"espalier/format"
	"espalier/format/table"
	"espalier/testkit/treetest"
	"espalier/tree"
)

// lines writes a table on one line of source, with / between its rows.
func lines(text string) []byte { return []byte(strings.ReplaceAll(text, " / ", "\n") + "\n") }

// readOrAsk is readAsText, but gives the shapes that an ambiguous table may have.
func readOrAsk(text string, options format.Options) string {
	_, err := format.Read("t", lines(text), options)
	ambiguous, isAmbiguous := errors.AsType[table.AmbiguousError](err)
	if !isAmbiguous {
		return readAsText(lines(text), options)
	}
	var shapes []string
	for _, alternative := range ambiguous.Alternatives {
		shapes = append(shapes, string(alternative.Shape))
	}
	return strings.Join(shapes, " or ")
}

func checkReadings(t *testing.T, options format.Options, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		got := readOrAsk(text, options)
		if got != want && (!strings.HasPrefix(want, "t:") || !strings.HasPrefix(got, want)) {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestAModelWithItsClassificationsInRows(t *testing.T) {
	const want = "[Paper: letter legal card] [Side: one both] [Ink: black colour]"
	for _, text := range []string{
		"Was,Stufe 1,Stufe 2,Stufe 3 / Paper,letter,legal,card / Side,one,both, / Ink,black,colour,",
		"Что;Уровень 1;Уровень 2;Уровень 3 / Paper;letter;legal;card / Side;one;both / Ink;black;colour",
		"Factor,1,2,3 / Paper,letter,legal,card / Side,one,both,- / Ink,black,colour,-",
		"Parameter,Low,Middle,High / Paper,letter,legal,card / Side,one,,both / Ink,black,,colour",
		"Part,Option A,Option B,Option C / Paper,letter,legal,card / Side,one,both, / Ink,black,colour,",
		"Parameter,Type,Values,, / Paper,enum,letter,legal,card / Side,enum,one,both / Ink,enum,black,colour",
		`Parameter,Values / Paper,"{letter, legal, card}" / Side,"[one, both]" / Ink,"black,colour"`,
		"Group,Factor,Level / Media,Paper,letter / ,,legal / ,,card / ,Side,one / ,,both / Toner,Ink,black / ,,colour",
		"Factor,Paper,Side,Ink / Level 1,letter,one,black / Level 2,legal,both,colour / Level 3,card,,",
		"Parameter,Values / Paper,letter,legal,card / Side,one,both / Ink,black,colour",
		"Printing /  / No.,Was,Wozu,Anzahl,Wert 1,Wert 2,Wert 3,Frage / 1,Paper,the tray,3,letter,legal,card,why / " +
			"2,Side,duplex,2,one,both,, / 3,Ink,cost,2,black,colour,,",
		"Project,Printer /  / Factor,Level 1,Level 2,Level 3 / Media / Paper,letter,legal,card / Side,one,both / " +
			"Toner / Ink,black,colour",
		"因子,水準,, / ,1,2,3 / Paper,letter,legal,card / Side,one,both, / Ink,black,colour,",
		"Group,Factor,L1,L2,L3 / Media,Paper,letter,legal,card / ,Side,one,both, / Toner,Ink,black,colour,",
		"Paper,letter,legal,card / Side,one,both, / Ink,black,colour,",
		"1,Paper,letter,legal,card / 2,Side,one,both, / 3,Ink,black,colour,",
		"| Factor | Levels | / |---|---| / | Paper | letter, legal, card | / | Side | one, both | / " +
			"| Ink | black, colour |",
		`Quoi,Valeurs / Paper,"letter; legal; card" / Side,"one,both" / Ink,black、colour`,
		"Paper\tletter, legal, card / Side\tone, both / Ink\tblack, colour",
		`Factor,Why,Levels / Paper,"what is in the tray, by size","letter / legal / card" / ` +
			`Side,"saves paper, and takes time","one, both" / Ink,,"black, colour"`,
		"Quoi,Valeur / Paper,letter / Paper,legal / Paper,card / Side,one / Side,both / Ink,black / Ink,colour",
		"Quoi,Valeur / Paper,letter / PAPER,legal / Paper.,card / Side,one / Side,both / Ink,black / Ink,colour",
		"Paper,letter; legal; card / Side,one; both / Ink,black; colour",
		"Paper,letter / ,legal / ,card /  / Side,one / ,both /  / Ink,black / ,colour",
		"Quoi,Valeur / Paper, / ,letter / ,legal / ,card / Side, / ,one / ,both / Ink, / ,black / ,colour",
		"Paper, / ,letter / ,legal / ,card / Side, / ,one / ,both / Ink, / ,black / ,colour",
		"No,Quoi,Valeur,Notes / 1,Paper,letter,usual / ,,legal, / ,,card, / 2,Side,one, / ,,both, / " +
			"3,Ink,black, / ,,colour,rare",
		"Factor,Level,Why / Paper,letter,usual / ,legal,rare / ,card,rare / Side,one,usual / ,both,rare / " +
			"Ink,black,usual / ,colour,rare",
	} {
		checkReadings(t, format.Options{}, map[string]string{text: want})
	}
	checkReadings(t, format.Options{}, map[string]string{
		`Name,Werte / Sum,"1,000, 2,000" / Rate,"1,5; 2,5" / Box,"small (1, 2), large"`: "" +
			"[Sum: 1,000 2,000] [Rate: 1,5 2,5] [Box: small (1, 2) large]",
		"Factor,Level / Gift,yes / Gift,no / Comment,yes / Comment,no": "[Gift: yes no] [Comment: yes no]",
	})
}

func TestTestsInColumns(t *testing.T) {
	const decided = "+ID,Old,Rich,+Expected result R1,Y,Y,Greet; Serve R2,Y,N,Greet R3,N,,"
	const marked = "+ID,Side,Ink 1,one,black 2,one,colour 3,both,black"
	checkReadings(t, format.Options{}, map[string]string{
		",R1,R2,R3 / Old,Y,Y,N / Rich,Y,N,- / Greet,X,X, / Serve,X,,":                                   decided,
		"Conditions,R1,R2,R3 / Old,Y,Y,N / Rich,Y,N,- / Actions,R1,R2,R3 / Greet,X,X,- / Serve,X,-,-":   decided,
		",,R1,R2,R3 / Conditions,Old,Y,Y,N / ,Rich,Y,N,- / Actions,Greet,X,X, / ,Serve,X,,":             decided,
		",,R1,R2,R3 / C1,Old,Y,Y,N / C2,Rich,Y,N,- / A1,Greet,X,X, / A2,Serve,X,,":                      decided,
		",Rules,, / ,R1,R2,R3 / Si,,, / Old,Y,Y,N / Rich,Y,N,- / Alors,,, / Greet,X,X, / Serve,X,,":     decided,
		"Что,Как,1,2,3 / Side,one,x,x, / ,both,,,x / Ink,black,x,,x / ,colour,,x,":                      marked,
		",,1,2,3,4 / Side,one,○,○,×, / Side,both,×,×,○, / Ink,black,○,×,○, / Ink,colour,×,○,×,":         marked,
		",,,1,2,3 / 条件,Side,one,Y,Y,N / ,,both,N,N,Y / ,Ink,black,Y,-,Y / ,,colour,-,Y,-":               marked,
		",1,2,3 / Side,,, / one,x,x, / both,,,x / Ink,,, / black,x,,x / colour,,x,":                     marked,
		",1,2,3 / Side = one,x,x, / Side = both,,,x / Ink = black,x,,x / Ink = colour,,x,":              marked,
		",,,1,2,3 / Side,one,plain,x,x, / ,both,duplex,,,x / Ink,black,cheap,x,,x / ,colour,costly,,x,": marked,

		"Side,one,x,x, / ,both,,,x / Ink,black,x,,x / ,colour,,x,": "Side,Ink one,black one,colour both,black",
		"Side,one,one,both / Ink,black,colour,black":               "Side,Ink one,black one,colour both,black",
		"Test,A-7,B-2,C-9 / Side,one,one,both / Ink,black,colour,black / Result,OK,NG,OK": "" +
			"+ID,Side,Ink,+Result A-7,one,black,OK B-2,one,colour,NG C-9,both,black,OK",
		",1,2 / Если,, / Old,Д,Н / Rich,Н,Н / То,, / Serve,Д,Н": "" +
			"+ID,Old,Rich,+Expected result 1,Д,Н,Serve: Д 2,Н,Н,Serve: Н",
		",,1,2 / Action,add,x, / ,drop,,x / Ink,black,x, / ,red,,x / Folge,beeps,x,x / ,stops,x,x": "" +
			"+ID,Action,Ink,+Expected result 1,add,black,beeps; stops 2,drop,red,beeps; stops",
		"Rule,1,2 / Old,Y,N / Rich,N,N / Actions,, / Discount,5%,0%": "" +
			"+ID,Old,Rich,+Expected result 1,Y,N,Discount: 5% 2,N,N,Discount: 0%",
		",,1,2 / Side,one,x, / ,both,,x / Ink,black,x,x / ,colour,, / 期待結果,prints,x,x / ,turns,,x / 結果,,OK,NG": "" +
			"+ID,Side,Ink,+結果,+Expected result 1,one,black,OK,prints 2,both,black,NG,prints; turns",
	})
}

func TestAClassWithoutAMarkStaysInTheTree(t *testing.T) {
	file, err := format.Read("t", lines(",,1,2 / Side,one,,x / ,both,x, / Ink,black,, / ,colour,x,x"), format.Options{})
	const want = "[Side: one both] [Ink: black colour]"
	if err != nil || treetest.Shape(file.Document.Root.Children) != want {
		t.Errorf("got %+v, %v", file.Document, err)
	}
}

func TestTurnedTestsAgainstAModel(t *testing.T) {
	options := format.Options{Model: treetest.Parse(t, "Side: one, both\nInk: black, colour")}
	checkReadings(t, options, map[string]string{
		"Side,one,both / Ink,black,colour":                        "Side,Ink one,black both,colour",
		"What,plain,fancy / Side,one,both / Ink,black,colour":     "+ID,Side,Ink plain,one,black fancy,both,colour",
		"Side,one,x, / ,both,,x / Ink,black,x,x":                  "Side,Ink one,black both,black",
		"Side,one,both,both / Ink,black,black,blue":               `t:2:17: "Ink" has no class "blue"`,
		",,1,2 / Side,one,x,x / ,both,,x / Ink,black,x,x":         `t:3:8: a test needs one class of "Side"`,
		"Factor,Level 1,Level 2 / Side,one,both / Ink,black,grey": "t:2:1: this table has a classification in each row",
		"Side / one / both":                                       "Side one both",
	})
}

func TestOrdinaryTablesNeedNoChoice(t *testing.T) {
	for _, text := range []string{
		"Side,Ink / one,black / one,colour / both,black / both,colour",
		"P1,P2,P3 / 0,0,0 / 0,1,1 / 1,0,1 / 1,1,0",
		"Condition,Size / new,S / new,M / used,S / used,M",
		"Condition,Size,Colour / new,S,red / used,M,red / broken,S,blue",
		"Old,Rich,New / Y,Y,Y / Y,N,N / N,Y,N / N,N,Y",
		"+ID,P1,P2,P3 / 1,Y,Y,Y / 2,Y,N,N / 3,N,Y,N",
		"+ID,Input1,Input2 / TC1,a,x / TC2,b,y",
		"+Scenario,Old,Rich,New / usual,Y,Y,N / poor,Y,N,N / young,N,Y,Y",
		"Browser,OS,Zoom / Edge,Windows,100 / Safari,Mac,100 / Chrome,Windows,200",
		"From,To,Fee / EUR,EUR,no / EUR,USD,yes / USD,EUR,yes / USD,USD,no",
		"Side,Ink,Staple,Fold / one,black,x,- / one,colour,-,x / both,black,x,x / both,colour,-,-",
	} {
		want := strings.ReplaceAll(text, " / ", " ")
		checkReadings(t, format.Options{}, map[string]string{strings.ReplaceAll(text, "+", ""): want})
	}
	checkReadings(t, format.Options{Table: table.Options{Expected: table.Model}}, map[string]string{
		"OS,Browser,Zoom / Windows,Edge,100 / Mac,Safari,200": "" +
			"[OS: Windows Mac] [Browser: Edge Safari] [Zoom: 100 200]",
		"Factor 1,Factor 2,Factor 3 / a,c,e / b,d,f": "[Factor 1: a b] [Factor 2: c d] [Factor 3: e f]",
		"A,B,C,D / a,d,g,j / b,e,h,k / c,f,i,":       "[A: a b c] [B: d e f] [C: g h i] [D: j k]",
		"A,B,C / a,c,f / b,d,g / ,e,":                "[A: a b] [B: c d e] [C: f g]",
		"A,B,C / a,d,f / b,e,g / c":                  "[A: a b c] [B: d e] [C: f g]",
	})
}

func TestTwoPlausibleReadingsAreAQuestion(t *testing.T) {
	checkReadings(t, format.Options{}, map[string]string{
		"Side,one,both / Ink,black,colour / Fold,half,third":                "model-in-rows or tests",
		"用紙,普通,厚紙,葉書 / 面,片,両, / 色,白黒,多色,":                                   "model-in-rows or tests",
		"Was,klein,groß,neu / Old,Y,Y,N / Rich,Y,N,N / New,N,Y,Y":           "tests-in-columns or tests",
		"A,B / Side,one / Side,both / Old,y / Old,n / Rich,y / Rich,n":      "class-list or tests",
		"Items,1,2,3 / Side,one,both, / Ink,black,colour,":                  "t:1:1: this row may be the header",
		",1,2,3 / one,x,x, / both,,,x / black,x,,x / colour,,x,":            "tests-in-columns or tests",
		"Side,Size,Mode / one,10,a / one,20,b / both,20,a / ,50,":           "t:5:1: this row may be a test",
		"Op,A,B / Add,1,2 / Add,2,1 / Add,1,1 / Sum,2,2":                    "t:5:1: this row may be a test",
		"Quoi,Pourquoi,Valeurs / Side,duplex,a; b / Ink,the cost,c; d; e,,": "model-in-rows or tests",
	})
	checkReadings(t, format.Options{Table: table.Options{HeaderRow: table.NoHeader}}, map[string]string{
		"Items,1,2,3 / Side,one,both, / Ink,black,colour,": "[Items: 1 2 3] [Side: one both] [Ink: black colour]",
	})
}

func TestOtherTextIsNotATable(t *testing.T) {
	for _, text := range []string{
		"Shopping / milk / bread / milk",
		"Dear Ann, thank you for the list. / It is long, but we can test it. / Yours, Bob",
		"Notes on the release / We tested it on Monday / It was slow, but it worked / More next week / Bye",
		"func add(a, b int) int { / return max(a, b) / }",
		"x = 1; / y = 2; / z = x + y;",
		"2027-01-02 10:00:00,123 INFO start / 2027-01-02 10:00:01,456 WARN slow / 2027-01-02 10:00:02,789 INFO end",
	} {
		if file, err := format.Read("t", lines(text), format.Options{}); err == nil {
			t.Errorf("%s\nis read as %s", text, file.Account)
		}
	}
	checkReadings(t, format.Options{Table: table.Options{Shape: table.Model}}, map[string]string{
		"Food / milk / bread": "[Food: milk bread]",
	})
}

func TestTablesThatOtherToolsWrite(t *testing.T) {
	checkReadings(t, format.Options{}, map[string]string{
		"Feature: Print / Examples: / | Side | Ink | / | one | black | /  # | both | grey | / | one | red |": "" +
			"Side,Ink one,black one,red",
		" / TEST CASES / case\tSide\tInk\tpairings / 1\tone\tblack\t1 / 2\t~one\tred\t1 /  /  / PAIRING DETAILS / " +
			"var1\tvar2\tvalue1\tvalue2\tappearances\tcases / Side\tInk\tone\tblack\t1\t1": "" +
			"+case,Side,Ink,+pairings 1,one,black,1 2,one,red,1",
		"Tray\tInk / \"8\"\" roll\"\tred / \"top, left\"\tred": `Tray,Ink 8" roll,red top, left,red`,
		"Tray\tInk / \"top\"\tred / low\tred":                  `Tray,Ink "top",red low,red`,
	})
}

func TestBookkeepingColumnsInOtherLanguages(t *testing.T) {
	for headers, statuses := range map[string][2]string{
		"項番,A,B,期待値,判定,実施者,備考":                                  {"OK", "NG"},
		"序号,A,B,预期结果,测试结果,测试人,备注":                               {"通过", "不通过"},
		"번호,A,B,기대 결과,결과,담당자,비고":                                {"통과", "실패"},
		"Nr.,A,B,Erwartetes Ergebnis,Ergebnis,Prüfer,Bemerkung": {"bestanden", "fehlgeschlagen"},
	} {
		text := fmt.Sprintf("%s / 1,a,x,fine,%s,Ann, / 2,a,y,fine,%s,Bob,slow", headers, statuses[0], statuses[1])
		file, err := format.Read("t", lines(text), format.Options{})
		if err != nil {
			t.Fatal(err)
		}
		doc := file.Document
		runs := doc.Rounds[0].Runs
		if treetest.Shape(doc.Root.Children) != "[A: a] [B: x y]" || doc.LastSuite().Tests[0].Expected != "fine" ||
			runs[0].Status != tree.Passed || runs[1].Status != tree.Failed || runs[1].Tester != "Bob" {
			t.Errorf("%s: got %s and %+v", headers, treetest.Shape(doc.Root.Children), runs)
		}
	}
}
