package table

import (
	"slices"
	"strings"

	"espalier/internal/lazyregexp"
)

// Structure tells the layouts apart. These words only settle what it leaves open.
var (
	// namesWord heads the column that has the names of the classifications.
	namesWord = wordOf(`(test |input )?(factor|parameter|classification|variable|condition)s?( name)?|` +
		`faktor(en)?|klassifikation(en)?|bedingung(en)?|facteurs?|paramètres?|` +
		`因子名?|要因|因素|条件|パラメー?ター?名?|参数名?|인자|요인|조건`)
	// classesWord heads a column of classes, if the classifications are in rows.
	classesWord = wordOf(`((possible|valid|invalid|test|equivalence) )?` +
		`(levels?|values?|class(es)?|options?|choices?|low|middle|high|min|max|werte?|stufen?|klassen?|` +
		`ausprägung(en)?|水準|値|選択肢|水平|取?值|수준|값)( ?\d+| \pL| ?\(.*\))?`)
	// testWord stands before the number of a test.
	testWord = wordOf(`t|tc|r|test|(test ?)?case|rule|run|scenario|regel|(test)?fall|` +
		`(テスト)?ケース|テスト|ルール|规则|(测试)?用例|규칙|테스트`)
	conditionsWord = wordOf(`conditions?|causes?|inputs?|bedingung(en)?|条件部?|入力|原因|输入|조건`)
	actionsWord    = wordOf(`(actions?|effects?|outputs?)( ?\(.*\))?|results|outcomes|expected( \pL+)?|aktion(en)?|` +
		`erwartete\pL* \pL+|動作部?|アクション|期待結果|期待値|出力|动作|预期结果|输出|동작|(기대|예상) ?결과`)
)

func wordOf(words string) *lazyregexp.Regexp {
	return lazyregexp.New(`(?i)^(` + words + `)[\s:：#._-]*$`)
}

var (
	crosses = []string{"x", "×", "✕", "ｘ"}
	// ticks choose a class or an action.
	ticks = slices.Concat(crosses, []string{"○", "◯", "〇", "◎", "●", "•", "o", "✓", "✔", "√", "*"})
	// yeses and noes are how some tables of marks say the same.
	yeses  = []string{"y", "j", "t", "1", "yes"}
	noes   = []string{"n", "f", "0", "no"}
	dashes = []string{"-", "--", "–", "—", "－", "ー", "―"}
)

func isOneOf(signs []string, cell string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.EqualFold(sign, cell) })
}

// isVoid reports whether a cell says nothing.
func isVoid(cell string) bool { return cell == "" || slices.Contains(dashes, cell) }
