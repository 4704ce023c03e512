package rule_test

import (
	"errors"
	"strings"
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/rule"
)

const shop = `espalier: 1
tree:
  - classification: Payment
    classes:
      - Cash
      - class: Card
        tree:
          - {classification: Brand, classes: [Visa, Amex]}
          - {classification: Limit, classes: [0, 100]}
      - {class: Expired voucher, invalid: true}
  - {classification: Items, classes: [1, 2, 10, many]}
  - {classification: Rate, classes: [0.1, 0.2, 1.1, 1.10]}
  - {classification: Disk type, classes: [RAID-5, n/a, 4.8.1, 4x8.1, 'a "b"', in]}
  - composition: From
    tree: [{classification: City, classes: [Oslo, Rome]}]
  - composition: To
    tree: [{classification: City, classes: [oslo, Bern]}]
`

func shopIndex(t treetest.Fataler) *tree.Index { return tree.NewIndex(treetest.Parse(t, shop).Root) }

// testOf reads "Cash, 2" as a finished test in which the other classifications do not apply.
func testOf(t *testing.T, index *tree.Index, classes string) rule.Test {
	chosen := map[rule.ID]rule.ID{}
	for path := range strings.SplitSeq(classes, ", ") {
		classification, class, err := index.Class(path)
		if err != nil {
			t.Fatal(err)
		}
		chosen[classification] = class
	}
	return func(classification rule.ID) (rule.ID, bool) { return chosen[classification], true }
}

func TestMeaning(t *testing.T) {
	index := shopIndex(t)
	for _, c := range []struct{ rule, holdsFor, failsFor string }{
		{`IF [Payment] = "Cash" THEN [Items] < 10;`, "Cash, 2", "Cash, 10"},
		{`if payment = CASH then items = 1 else items = 2`, "Card, 2", "Card, 1"},
		{`Payment = Expired voucher`, "Expired voucher", "Cash"},
		{`Cash = Payment`, "Cash", "Card"},
		{`Amex`, "Card, Amex", "Card, Visa"},
		{`Brand <> Amex`, "Cash", "Card, Amex"},
		{`Brand NOT IN {Amex, Visa}`, "Cash", "Card, Visa"},
		{`Brand NOT LIKE "A*"`, "Cash", "Card, Amex"},
		{`Limit < 500`, "Card, 100", "Cash"},
		{`NOT Items < 5`, "many", "2"},
		{`Items >= 2`, "10", "many"},
		{`Items = 01`, "1", "10"},
		{`Rate = 1.10`, "1.10", "1.1"},
		{`Rate + 0.2 = 0.3`, "0.1", "0.2"},
		{`Items / Limit <= 1`, "2, 100", "2, 0"},
		{`Items / Limit <> 1`, "2, 0", ""},
		{`-Items // 3 = -3`, "10", "2"},
		{`Items // Limit <= 1`, "2, 100", "2, 0"},
		{`-Items % 3 = -1`, "10", "2"},
		{`1 + Items * 2 = 5`, "2", "1"},
		{`(1 + Items) * 2 == 4`, "1", "2"},
		{`Items - 1 - 1 = 0`, "2", "1"},
		{`Items = Limit / 10`, "10, 100", "1, 100"},
		{`Disk type = RAID-5 || Disk type = n/a`, "n/a", "in"},
		{`Disk type IN {RAID-5, "in", "a \"b\""}`, `a "b"`, "n/a"},
		{`[Disk type] LIKE "4.8*"`, "4.8.1", "4x8.1"},
		{`[Disk type] LIKE "raid-?"`, "RAID-5", "n/a"},
		{`[From/City] = [To/City]`, "From/City/Oslo, To/City/oslo", "Rome, Bern"},
		{`[From/City] > [To/City]`, "Rome, Bern", "From/City/Oslo, To/City/oslo"},
		{`[Payment] < "cb"`, "Cash", "Expired voucher"},
		{`IsNegative(Payment)`, "Expired voucher", "Cash"},
		{`IsPositive()`, "Cash", "Expired voucher"},
		// NOT binds tighter than AND, AND than XOR, XOR than OR, OR than =>, and that than <=>.
		{`NOT Cash AND Items = 1`, "Card, 1", "Card, 2"},
		{`Cash OR Card AND Items = 1`, "Cash, 2", "Card, 2"},
		{`Cash OR Cash XOR Cash`, "Cash", "Card"},
		{`Cash XOR Cash && Items = 1`, "Cash, 2", "Cash, 1"},
		{`Cash => Items = 1 => Rome`, "Card, 2", "Cash, 1, Bern"},
		{`Cash <=> Items = 1 => Rome`, "Card, 1", "Card, 1, Rome"},
		{`Cash NAND Items = 1`, "Cash, 2", "Cash, 1"},
		{`Cash NOR ! Items != 1`, "Card, 2", "Card, 1"},
	} {
		parsed, err := rule.Parse(c.rule, index)
		if err != nil {
			t.Errorf("%s: %v", c.rule, err)
			continue
		}
		if rule.Eval(parsed.Expr, testOf(t, index, c.holdsFor)) != rule.True {
			t.Errorf("%s should hold for %s", c.rule, c.holdsFor)
		}
		if c.failsFor != "" && rule.Eval(parsed.Expr, testOf(t, index, c.failsFor)) != rule.False {
			t.Errorf("%s should fail for %s", c.rule, c.failsFor)
		}
	}
}

func TestErrorsHavePlaceAndCause(t *testing.T) {
	index := shopIndex(t)
	for marked, want := range map[string]string{ // ^ marks the place
		`IF ^Paymnt = Cash THEN Visa`:      `unknown classification "Paymnt"; did you mean "Payment"?`,
		`Payment = ^Csh`:                   `"Payment" has no class "Csh"; did you mean "Cash"?`,
		`Items = ^7`:                       `has no class "7"; choose from 1, 2, 10, many`,
		`Disk type = ^RAID-6`:              `did you mean "RAID-5"?`,
		`Brand IN {Visa, ^Diners}`:         `has no class "Diners"`,
		`Items = ^[Limt]`:                  `did you mean "Limit"?`,
		`Items + ^Lmit > 3`:                `did you mean "Limit"?`,
		`Cash AND ^Vsa`:                    `unknown class "Vsa"; did you mean "Visa"?`,
		`^"Disk type" = RAID-5`:            `write the classification as [Disk type]`,
		`^"Disk type" <> "RAID-5"`:         `write the classification as [Disk type]`,
		`^Expi`:                            `the nearest is "Expired voucher"`,
		`^City = Rome`:                     `ambiguous; write [From/City] or [To/City]`,
		`^Payment`:                         `is a classification, not a condition`,
		`^Items + 1`:                       `is a calculation, not a condition`,
		`IF Cash^`:                         `expected THEN, but the rule ends here`,
		`(Cash OR Card^`:                   `expected )`,
		`Disk type = ^in`:                  `needs "quotes"`,
		`Payment = ^"Cash`:                 `never closed`,
		`Payment = ^'Cash'`:                `straight double quotes`,
		`Cash; ^Card`:                      `expected AND, OR or the end of the rule`,
		`1 < Items ^< 5`:                   `expected AND, OR or the end of the rule`,
		`^`:                                `expected a name or a number`,
		strings.Repeat("(", 100) + "^((((": `nests more than 100 deep`,
	} {
		_, err := rule.Parse(strings.Replace(marked, "^", "", 1), index)
		ruleErr, ok := errors.AsType[*rule.Error](err)
		if !ok || ruleErr.Offset != strings.Index(marked, "^") || !strings.Contains(ruleErr.Message, want) {
			t.Errorf("%s: got %+v, want %s", marked, ruleErr, want)
		}
	}
}

func TestAMistypedNameComesWithItsFix(t *testing.T) {
	for text, want := range map[string]string{
		`Paymnt = Cash`:              `[Payment] = Cash`,
		`Brand IN {"Vsa", Amex}`:     `Brand IN {"Visa", Amex}`,
		`Disk type = RAID-6 OR Cash`: `Disk type = "RAID-5" OR Cash`,
		`"Disk type" = n/a`:          `[Disk type] = n/a`,
		`Brand = Diners`:             `Brand = Diners`,
	} {
		_, err := rule.Parse(text, shopIndex(t))
		if ruleErr, _ := errors.AsType[*rule.Error](err); ruleErr.Fix != nil {
			text = text[:ruleErr.Offset] + ruleErr.Fix.Text + text[ruleErr.Fix.End:]
		}
		if text != want {
			t.Errorf("got %s, want %s", text, want)
		}
	}
}

func TestAnImportedSetMayListARemovedClass(t *testing.T) {
	index := shopIndex(t)
	parsed, err := rule.ParseImported(`[Brand] IN {"Diners", "Visa", "JCB"} OR Cash`, index)
	if err != nil || parsed.Text != `[Brand] IN {"Visa"} OR Cash` || len(parsed.Changes) != 2 {
		t.Errorf("got %+v, %v", parsed, err)
	}
	for _, refused := range []string{
		`[Brand] IN {"Amx", "Visa"}`,
		`[Brand] IN {"Diners", "JCB"}`,
		`[Brand] = "Diners"`,
	} {
		if _, err := rule.ParseImported(refused, index); err == nil {
			t.Errorf("%s was accepted", refused)
		}
	}
}

func FuzzParse(f *testing.F) {
	index := shopIndex(f)
	f.Add(`IF [Payment] = "Cash" THEN Items * -2 < Limit ELSE Brand NOT IN {Visa, "x"} <=> [Disk type] LIKE "4*";`)
	f.Fuzz(func(t *testing.T, source string) {
		if start, _ := rule.Complete(source, index); start > len(source) {
			t.Fatalf("completion starts at %d", start)
		}
		parsed, err := rule.ParseImported(source, index)
		if ruleErr, ok := errors.AsType[*rule.Error](err); ok {
			if ruleErr.Offset < 0 || ruleErr.Offset > len(source) {
				t.Fatalf("offset %d lies outside the rule", ruleErr.Offset)
			}
			return
		}
		if _, err := rule.Parse(parsed.Text, index); err != nil {
			t.Fatalf("%q became %q: %v", source, parsed.Text, err)
		}
		if rule.Eval(parsed.Expr, testOf(t, index, "Cash, 2")) == rule.Undecided {
			t.Fatal("undecided for a finished test")
		}
	})
}

func TestCompletion(t *testing.T) {
	index := shopIndex(t)
	for typed, want := range map[string]string{ // with the first suggestion taken
		"":                             "IF",
		"IF pay":                       "IF Payment",
		"IF Payment ":                  "IF Payment =",
		"IF Payment = ex":              "IF Payment = Expired voucher",
		"IF Payment = Expired ":        "IF Payment = Expired voucher",
		"IF Payment = Cash t":          "IF Payment = Cash THEN",
		"IF Cash THEN [To":             "IF Cash THEN [To/City]",
		`Disk type NOT IN {"in", ra`:   `Disk type NOT IN {"in", "RAID-5"`,
		`Disk type IN {"in", "RAID-5"`: `Disk type IN {"in", "RAID-5",`,
	} {
		start, suggestions := rule.Complete(typed, index)
		if len(suggestions) == 0 || typed[:start]+suggestions[0] != want {
			t.Errorf("%q: got %q from %d, want %q", typed, suggestions, start, want)
		}
	}
}
