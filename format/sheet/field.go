package sheet

import (
	"strings"
	"time"

	"espalier/internal/lazyregexp"
	"espalier/internal/wording"
	"espalier/tree"
	"espalier/tree/runs"
)

// Field is something about a test besides its classes, as the header that exports give it.
type Field string

// The fields.
const (
	ID           Field = "ID"
	Name         Field = "Name"
	Description  Field = "Description"
	Steps        Field = "Steps"
	Expected     Field = "Expected result"
	Requirements Field = "Requirements"
	Duration     Field = "Duration"
	Former       Field = "Removed classes"
	Status       Field = "Status"
	Tester       Field = "Tester"
	Date         Field = "Date"
	Defect       Field = "Defect"
	Comment      Field = "Comment"
	History      Field = "Earlier runs"
	Invalid      Field = "Invalid, because"
	BadInput     Field = "Bad input"
	Fingerprint  Field = "Fingerprint"
)

func (f Field) String() string { return string(f) }

// TypedSuffix ends the header under which a run keeps what a tester typed over a cell of ours.
const TypedSuffix = " (typed)"

// ResultFields are the fields that testers fill in.
var ResultFields = []Field{Status, Tester, Date, Defect, Comment}

// fieldHeaders has the headers that people and tools give to each field. Exports put "Test "
// before one that is taken.
var fieldHeaders = map[Field]*lazyregexp.Regexp{
	Name:        headerOf(`name|title|case[ _]name|titel|テスト(?:ケース)?名|用例(?:名称|标题)|테스트 ?명`),
	Description: headerOf(`description|beschreibung|説明|概要|说明|描述|說明|설명`),
	Steps:       headerOf(`steps|schritte|(?:テスト|操作)?手順|(?:测试|操作)步骤|(?:테스트 ?)?절차`),
	Expected: headerOf(`expected(?:[ _]?results?)?|erwartetes ergebnis|soll-?ergebnis|` +
		`期待(?:する|される)?(?:結果|値)|想定結果|(?:预期|期望)结果|預期結果|(?:기대|예상) ?결과`),
	Requirements: headerOf(`requirements?`),
	Duration:     headerOf(`duration`),
	Former:       headerOf(`removed classes`),
	Status: headerOf(`status|result|verdict|outcome|ergebnis|(?:テスト|実施|実行|測試)?結果|判定|合否|ステータス|` +
		`(?:测试|执行)?结果|状态|狀態|(?:테스트 ?)?결과|판정|상태`),
	Tester: headerOf(`tester|(?:tested|executed|run)[ _]by|prüfer|getestet von|` +
		`担当者?|実施者|確認者|(?:测试|执行)人员?|负责人|測試人員|담당자|테스터`),
	Date: headerOf(`(?:execution[ _]|run[ _])?date|(?:tested|executed|run)[ _]on|datum|` +
		`実施日|確認日|日付|(?:测试|执行)?日期|날짜|(?:수행|실행)일자?`),
	Defect:      headerOf(`(?:defect|bug)(?:s|[ _]id)?|fehler-?(?:id|nr\.?)|不具合(?:番号|id)|缺陷(?:编号|id)|결함 ?id`),
	Comment:     headerOf(`comments?|notes?|remarks?|kommentar|(?:be|an)merkung(?:en)?|備考|コメント|备注|備註|비고`),
	History:     headerOf(`earlier runs`),
	Invalid:     headerOf(`invalid, because`),
	Fingerprint: headerOf(`fingerprint`),
}

func headerOf(words string) *lazyregexp.Regexp {
	return lazyregexp.New(`(?i)^(?:test[ _]?)*(?:` + words + `):?$`)
}

// FieldOf returns the field that a header names, or nothing.
func FieldOf(header string) Field {
	header = wording.OneLine(header)
	if tree.IsIDHeader(header) {
		return ID
	}
	for field, pattern := range fieldHeaders {
		if pattern.MatchString(header) {
			return field
		}
	}
	return ""
}

// slot returns where a test keeps a field that is free text, or nil.
func (f Field) slot(test *runs.Test) *string {
	switch f {
	case Name:
		return &test.Name
	case Description:
		return &test.Description
	case Expected:
		return &test.Expected
	case Tester:
		return &test.Result.Tester
	case Date:
		return &test.Result.Date
	case Defect:
		return &test.Result.Defect
	case Comment:
		return &test.Result.Comment
	}
	return nil
}

// Text returns what a test itself holds of the field. It is empty for a test that has not been run.
func (f Field) Text(test *runs.Test) string {
	switch slot := f.slot(test); {
	case slot != nil:
		return *slot
	case f == Status && test.Result.Status != tree.NotRun:
		return test.Result.Status.Title()
	case f == Duration:
		return tree.FormatDuration(test.Duration)
	case f == Former:
		var names []string
		for _, class := range test.Former {
			names = append(names, class.String())
		}
		return strings.Join(names, ", ")
	}
	return ""
}

// Read sets the field of a test from a cell. It ignores fields that are derived.
func (f Field) Read(cell string, test *runs.Test) (err error) {
	text := strings.TrimSpace(cell)
	switch slot := f.slot(test); {
	case slot != nil:
		*slot = text
	case f == Status:
		test.Result.Status, err = tree.ParseStatus(text)
	case f == Duration && text == "":
		test.Duration = 0
	case f == Duration:
		test.Duration, err = tree.ParseDuration(text, time.Minute)
	}
	return err
}
