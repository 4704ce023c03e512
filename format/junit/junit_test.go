package junit_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"espalier/format/junit"
	"espalier/tree"
)

func read(t *testing.T, text string) []junit.Case {
	t.Helper()
	report, err := junit.Read("r.xml", text)
	if err != nil {
		t.Fatal(err)
	}
	return report.Cases
}

func TestEachWayToReportAnOutcome(t *testing.T) {
	for rest, want := range map[string]string{
		`/>`: "passed ",
		`><system-out>error</system-out></testcase>`:                         "passed ",
		`><failure message="a &lt; b">trace</failure></testcase>`:            "failed a < b",
		`><error type="IOError"/></testcase>`:                                "failed IOError",
		"><failure><![CDATA[=== RUN\n  no <total>\n]]></failure></testcase>": "failed no <total>",
		`><skipped message="no card"/></testcase>`:                           "skipped no card",
		`><skipped/><failure message="teardown"/></testcase>`:                "failed teardown",
		`><flakyFailure message="slow"/></testcase>`:                         "passed Passed on a rerun, after: slow",
		`status="Failed"/>`:  "failed ",
		`status="notrun"/>`:  "skipped ",
		`status="pending"/>`: "blocked ",
		`status="halfway"/>`: " halfway",
		`status="undefined"><error type="undefined" message="Pay"/><error type="skipped"/></testcase>`: "blocked " +
			"A step is undefined: Pay",
	} {
		c := read(t, `<testsuite><testcase name="T1" `+rest+`</testsuite>`)[0]
		if got := string(c.Status) + " " + c.Message; got != want {
			t.Errorf("%s gives %q, want %q", rest, got, want)
		}
	}
}

func TestCasesInheritTheNameAndTheTimeOfTheirSuite(t *testing.T) {
	cases := read(t, `<testsuites timestamp="2027-01-02T03:00:00Z">
		<testsuite name="Outer"><testcase name="a" time="1,234.5"/>
			<testsuite name="Inner" timestamp="2027-01-03 04:00:00.25+01:00"><testcase name="b" time="-1"/></testsuite>
		</testsuite>
		<testsuite timestamp="1970-01-01T00:00:00"><testcase name="c" classname="pkg.Own" time="0.5"/></testsuite>
	</testsuites>`)
	var got []string
	for _, c := range cases {
		got = append(got, fmt.Sprint(c.At.Line, " ", c.Group, " ", c.Started.UTC().Format(time.DateTime), " ", c.Took))
	}
	want := []string{
		"2 Outer 2027-01-02 03:00:00 20m34.5s", "3 Inner 2027-01-03 03:00:00 0s", "5 pkg.Own 2027-01-02 03:00:00 500ms",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAParentThatOnlySumsUpIsLeftOut(t *testing.T) {
	var names []string
	for _, c := range read(t, `<testsuite>
		<testcase name="TestA"><failure/></testcase><testcase name="TestA/T1"><failure/></testcase>
		<testcase name="TestB"><failure/></testcase><testcase name="TestB/T2"/></testsuite>`) {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != "TestA/T1 TestB TestB/T2" {
		t.Errorf("the cases are %s", got)
	}
}

func TestAReportThatIsCutOffIsRefusedWithItsPlace(t *testing.T) {
	_, err := junit.Read("r.xml", "<testsuite>\n<testcase name=\"T1\"/>\n<testcase name=\"T2\"><fail")
	if err == nil || !strings.HasPrefix(err.Error(), "r.xml:3:") {
		t.Errorf("the error is %v", err)
	}
}

func TestACodeSurvivesWhatRunnersDoToNames(t *testing.T) {
	digest := tree.Digest{Classes: "pf9tgh", Steps: "pedna5", Expected: "te18qd", HasBadInput: true}
	code := junit.NewCode("S3f9a1c20b7de", 12, digest)
	other := junit.NewCode("S000000000000", 7, digest)
	for _, name := range []string{"T12: Pay [%s]", "test_t12_pay_%s", "Shop.T12: " + other.String() + " [%s] #2"} {
		name = fmt.Sprintf(name, code)
		if got := junit.FindCode(name); got != code || junit.FindCode(strings.ToUpper(name)) != code {
			t.Errorf("%s has %v", name, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<testsuites><testsuite timestamp="2027-01-02T03:00:00"><testcase name="Test/a" time="1">` +
		`<failure message="m">text</failure></testcase></testsuite></testsuites>`)
	f.Fuzz(func(t *testing.T, text string) {
		report, err := junit.Read("r.xml", text)
		if err != nil {
			return
		}
		for _, c := range report.Cases {
			if len([]rune(c.Message)) > junit.MaxMessage || c.Took < 0 {
				t.Errorf("the case is %+v", c)
			}
		}
	})
}
