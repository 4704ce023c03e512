//go:build smoke

package smoke

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/google/go-cmp/cmp"
)

// pipeline runs the command line in a folder that has awkward.espalier, with a suite.
type pipeline struct {
	desktop
	tests []exportedTest
}

type exportedTest struct {
	ID, Status, Comment, Outdated string
	Classes                       map[string]string
}

func newPipeline(t *testing.T) *pipeline {
	p := &pipeline{desktop: desktop{t, t.TempDir()}}
	p.write("awkward.espalier", newAwkwardModel().document+"expected: [It works]\n")
	p.cli("generate", "awkward.espalier", "--effort", "quick", "-o", "awkward.espalier", "-o", "awkward.feature")
	p.readTests()
	return p
}

func (p *pipeline) cli(args ...string) {
	p.Helper()
	program, _ := filepath.Abs("../../bin/espalier-cli")
	office(p.desktop).run(program, args...)
}

func (p *pipeline) readTests() {
	p.cli("convert", "awkward.espalier", "-o", "suite.json")
	data, err := os.ReadFile(filepath.Join(p.dir, "suite.json"))
	var suite struct{ Tests []exportedTest }
	if err := errors.Join(err, json.Unmarshal(data, &suite)); err != nil {
		p.Fatal(err)
	}
	p.tests = suite.Tests
}

// merge checks that each test then has the status that its Key leads to.
func (p *pipeline) merge(report string, statusByKey map[string]string, message string) {
	p.Helper()
	p.cli("results", "awkward.espalier", report)
	p.readTests()
	for _, test := range p.tests {
		want := statusByKey[test.Classes["Key"]]
		if test.Status != want || want == "Failed" && !strings.Contains(test.Comment, message) {
			p.Errorf("%+v, want %s", test, want)
		}
	}
}

func TestAFeatureRunsInGodogAndItsReportIsMerged(t *testing.T) {
	p := newPipeline(t)
	var seen []map[string]string
	define := func(scenario *godog.ScenarioContext) {
		classes := map[string]string{}
		scenario.Before(func(ctx context.Context, _ *godog.Scenario) (context.Context, error) {
			seen = append(seen, classes)
			return ctx, nil
		})
		scenario.Given(`^(\S+) is "(.*)"$`, func(classification, class string) { classes[classification] = class })
		scenario.When(`^(?:Type|Press) .*\.$`, func() {})
		scenario.Then(`^It works$`, func() error {
			return map[string]error{"b": errors.New("<b> is stuck"), "a*": godog.ErrPending}[classes["Key"]]
		})
	}
	var report bytes.Buffer
	options := godog.Options{Format: "junit", Output: &report, Paths: []string{filepath.Join(p.dir, "awkward.feature")}}
	godog.TestSuite{Name: "awkward", ScenarioInitializer: define, Options: &options}.Run()
	var want []map[string]string
	for _, test := range p.tests {
		want = append(want, test.Classes)
	}
	if diff := cmp.Diff(want, seen); diff != "" {
		t.Fatalf("the steps got other classes: %s", diff)
	}
	p.write("godog.xml", report.String())
	p.merge("godog.xml", map[string]string{"a": "Passed", "b": "Failed", "a*": "Blocked"}, "<b> is stuck")
}

const pytestModule = `import json
import pytest

with open("suite.json", encoding="utf-8") as file:
    TESTS = json.load(file)["tests"]

@pytest.mark.parametrize("test", TESTS, ids=lambda test: test["code"])
def test_keys(test):
    if test["classes"]["Key"] == "a*":
        pytest.skip("no such key")
    assert test["classes"]["Key"] != "STUCK", "<key> is stuck"
`

func TestTheReportsOfPytestAreMergedNightByNight(t *testing.T) {
	p := newPipeline(t)
	program, err := exec.LookPath("pytest-3") // as Debian names it
	if err != nil {
		program = "pytest"
	}
	night := func(stuck string) {
		p.write("test_keys.py", strings.Replace(pytestModule, "STUCK", stuck, 1))
		pytest := exec.CommandContext(t.Context(), program, "-q", "--junit-xml=night.xml", "test_keys.py")
		pytest.Dir = p.dir
		pytest.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1")
		if output, _ := pytest.CombinedOutput(); pytest.ProcessState.ExitCode() != 1 { // some tests have failed
			t.Fatalf("pytest: %s", output)
		}
	}
	night("b")
	p.merge("night.xml", map[string]string{"a": "Passed", "b": "Failed", "a*": "Skipped"}, "<key> is stuck")
	time.Sleep(time.Second) // the date of a run has whole seconds
	night("a")
	p.merge("night.xml", map[string]string{"a": "Failed", "b": "Passed", "a*": "Skipped"}, "<key> is stuck")
}
