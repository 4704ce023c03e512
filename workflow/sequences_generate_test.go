package workflow_test

import (
	"context"
	"reflect"
	"runtime"
	"sync"
	"testing"
	"time"

	"espalier/analysis"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

var tiedMachine = treetest.MachineSize{Classifications: 5, Classes: 6, Transitions: 14, Rules: 6, IsTied: true}

func generateSequences(t testing.TB, job workflow.Job, doc *tree.Document, settings tree.Settings) workflow.Result {
	t.Helper()
	result, err := job.Generate(context.Background(), doc, workflow.Request{Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheSameSeedGivesTheSameSequences(t *testing.T) {
	doc := treetest.Parse(t, tiedMachine.Text(1))
	for _, kind := range tree.AllSequenceTargets {
		settings := tree.Settings{Sequences: kind, Effort: tree.Quick, Seed: 7}
		first := generateSequences(t, workflow.Job{}, doc, settings)
		second := generateSequences(t, workflow.Job{}, doc, settings)
		if !reflect.DeepEqual(first.Document.LastSuite().Tests, second.Document.LastSuite().Tests) {
			t.Errorf("two runs for %s differ", kind)
		}
		if !first.Coverage.IsComplete() {
			t.Errorf("got %s", first.Summary())
		}
		treetest.CheckReopens(t, first.Document)
	}
}

func TestHeavyTransitionsComeFirst(t *testing.T) {
	doc := treetest.Parse(t, treetest.MachineSize{Classifications: 3, Classes: 10, Transitions: 30}.Text(1))
	areaUnder := func(weights tree.WeightModel) (area float64) {
		settings := tree.Settings{Sequences: tree.EachTransition, Weights: weights}
		result := generateSequences(t, workflow.Job{}, doc, settings)
		in, err := workflow.Job{}.Inspect(context.Background(), result.Document, result.Document.LastSuite(),
			analysis.Terms{Weights: tree.ByUsage})
		if err != nil {
			t.Fatal(err)
		}
		curve := in.Coverage.ByState()
		for states := range curve.Tests() {
			area += curve.WeightCoverage(states+1) / float64(curve.Tests())
		}
		return area
	}
	if weighted, blind := areaUnder(tree.ByUsage), areaUnder(tree.Unweighted); weighted < blind+0.05 {
		t.Errorf("the mean coverage is %.3f with weights and %.3f without", weighted, blind)
	}
}

func TestSequencesKeepToTheirBudgets(t *testing.T) {
	doc := treetest.Parse(t, tiedMachine.Text(2))
	doc.Duration = time.Minute
	generate := func(settings tree.Settings) workflow.Result {
		settings.Sequences, settings.Effort = tree.EachTransition, tree.Quick
		return generateSequences(t, workflow.Job{}, doc, settings)
	}
	if c := generate(tree.Settings{MaxTests: 2, MaxStates: 4}).Coverage; c.Tests() != 2 || c.States() != 8 {
		t.Errorf("two sequences of four states gave %s", c.Summary())
	}
	if c := generate(tree.Settings{MaxDuration: 7 * time.Minute}).Coverage; c.States() != 7 {
		t.Errorf("seven minutes gave %s", c.Summary())
	}
	half := generate(tree.Settings{Coverage: 50}).Coverage.ByState()
	if states, _ := half.TestsToReach(0.5); states != half.Tests() {
		t.Errorf("half the weight gave %s", half.Summary())
	}
	doc.Root.Children[0].Setup = 2 * time.Minute
	tests := generate(tree.Settings{MaxDuration: 7 * time.Minute}).Document.LastSuite().Tests
	if took := analysis.TimeOf(doc, tests).Total(); took > 7*time.Minute {
		t.Errorf("seven minutes with set-ups gave %s", took)
	}
}

func TestStopKeepsTheBestSequencesSoFar(t *testing.T) {
	stop := make(chan struct{})
	var once sync.Once
	job := workflow.Job{Stop: stop, Progress: func(p workflow.Progress) {
		if p.Stage == "Generating" && p.Done > 0 {
			once.Do(func() { close(stop) })
		}
	}}
	settings := tree.Settings{Sequences: tree.EachTransition, Effort: tree.Thorough}
	result := generateSequences(t, job, treetest.Parse(t, tiedMachine.Text(1)), settings)
	if !result.Stopped || !result.Coverage.IsComplete() {
		t.Errorf("stopped: %t, with %s", result.Stopped, result.Summary())
	}
}

// BenchmarkSequences has a model of 600 transitions, and three that have ten times as many.
func BenchmarkSequences(b *testing.B) {
	size := func(classifications, classes, transitions, rules int, isTied bool) treetest.MachineSize {
		return treetest.MachineSize{
			Classifications: classifications, Classes: classes, Transitions: transitions, Rules: rules, IsTied: isTied,
		}
	}
	for _, model := range []struct {
		name string
		size treetest.MachineSize
	}{
		{"no_rules", size(20, 10, 30, 0, false)},
		{"rules", size(20, 10, 30, 30, false)},
		{"tied", size(20, 10, 30, 30, true)},
		{"tied_dense", size(20, 30, 300, 30, true)},
		{"tied_long", size(20, 100, 300, 30, true)},
		{"wide", size(200, 10, 30, 30, false)},
	} {
		b.Run(model.name, func(b *testing.B) {
			doc := treetest.Parse(b, model.size.Text(0))
			for b.Loop() {
				result := generateSequences(b, workflow.Job{}, doc, tree.Settings{Sequences: tree.EachTransition})
				b.ReportMetric(float64(result.Coverage.States()), "states")
				b.ReportMetric(float64(result.Unconfirmed), "unconfirmed")
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}
