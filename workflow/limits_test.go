package workflow_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"espalier/analysis"
	"espalier/format"
	"espalier/format/native"
	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/workflow"
)

func repeated(count int, pattern string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(pattern, "#", fmt.Sprint(i+1)))
	}
	return text.String()
}

func TestWhatLiesPastALimitIsRefused(t *testing.T) {
	const start = "espalier: 1\ntree:\n"
	const small = start + "- {classification: A, classes: [1, 2]}\n- {classification: B, classes: [1, 1e999]}\n"
	nested := func(open, inner, shut string) string {
		return strings.Repeat(open, 101) + inner + strings.Repeat(shut, 101)
	}
	withRule := func(rule string) string { return small + "rules:\n- " + rule }
	thousand := numbers(1, 999, 1)
	for _, c := range []struct {
		name, text string
		settings   tree.Settings
		want       string
	}{
		{
			name: "nodes.espalier",
			text: start + repeated(7000, "- {classification: P#, classes: [a, b]}\n"),
			want: "more than 20000 nodes",
		},
		{name: "nodes.pict", text: repeated(7000, "P#: a, b\n"), want: "more than 20000 nodes"},
		{name: "values.pict", text: "P: " + repeated(30_000, "v#, ") + "last", want: "more than 20000 nodes"},
		{
			name: "items.espalier",
			text: start + "- {classification: A, classes: [" + strings.Repeat("a,", 5_000_000) + "]}",
			want: "the limit is 5,000,000",
		},
		{
			name: "deep.espalier",
			text: start + "  " + nested("[{composition: a, tree: ", "[]", "}]"),
			want: "nests more than 100 deep",
		},
		{name: "deeper.espalier", text: start + "  " + strings.Repeat("[", 100_000), want: "depth"},
		{name: "brackets.espalier", text: withRule(nested("(", "A = 1", ")")), want: "nests more than 100 deep"},
		{name: "not.espalier", text: withRule(nested("NOT ", "A = 1", "")), want: "nests more than 100 deep"},
		{name: "implies.espalier", text: withRule(nested("A = 1 => ", "A = 1", "")), want: "nests more than 100 deep"},
		{
			name: "sum.espalier",
			text: withRule(strings.Repeat("A + ", 1001) + "A > 1"),
			want: "more than 1000 operators",
		},
		{
			name: "digits.espalier",
			text: withRule(strings.Repeat("B * ", 900) + "B > 1"),
			want: "combinations of numbers",
		},
		{
			name: "product.pict",
			text: parameters("A B C", thousand) + "[A] * [B] * [C] > 3;",
			want: "more than 1000000 combinations of numbers",
		},
		{
			name: "aliases.espalier", want: "aliases repeat more than 16 MiB",
			text: start + "- {composition: A, description: &d " + strings.Repeat("x", 100_000) + "}\n" +
				repeated(200, "- {composition: C#, description: *d}\n"),
		},
		{
			name: "tests.espalier", want: "has 1000001 tests",
			text: small + "suites:\n- name: S\n  tests:\n" + strings.Repeat("  - {id: T1}\n", tree.MaxTests+1),
		},
		{name: "tests.csv", text: "A,B\n" + strings.Repeat("x,y\n", tree.MaxTests+1), want: "tests"},
		{
			name:     "strength.pict",
			text:     repeated(9, "P#: a, b\n"),
			settings: tree.Settings{Strength: 7},
			want:     "between 1 and 6",
		},
		{
			name:     "memory.pict",
			text:     repeated(200, "P#: a, b, c, d, e\n"),
			settings: tree.Settings{Strength: 6},
			want:     "the limit is 2.0 GiB; lower the strength",
		},
		{name: "pairs.pict", text: parameters("A B", numbers(1, 2000, 1)), want: "at least 4,000,000 tests"},
		{
			name:     "complete.pict",
			text:     repeated(60, "P#: a, b\n"),
			settings: tree.Settings{Method: tree.Complete},
			want:     "the limit is 1,000,000",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, err := format.Read(c.name, []byte(c.text), format.Options{})
			if err == nil {
				_, err = workflow.Job{}.Generate(t.Context(), file.Document, workflow.Request{Settings: c.settings})
			}
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %.300v, want %q", err, c.want)
			}
		})
	}
}

func TestTooLargeAFileIsNotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.espalier")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, native.MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	_, err := (workflow.Job{}).Open(t.Context(), path, format.Options{})
	if err == nil ||
		!strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Error(err)
	}
}

// No solver decides in a lifetime whether 21 pigeons fit into 20 holes, so only Stop can end these.
func TestStopEndsWorkOnRulesThatAreTooHard(t *testing.T) {
	const holes = 20
	for _, guard := range []string{"", "IF [Check] = on THEN "} {
		model := "Check: on, off\n" + repeated(holes+1, "P#: "+numbers(1, holes, 1)+"\n")
		for pigeon := range holes {
			model += repeated(pigeon+1, fmt.Sprintf("%s[P#] <> [P%d];\n", guard, pigeon+2))
		}
		doc := treetest.Parse(t, model)
		for name, work := range map[string]func(context.Context) error{
			"generate": func(ctx context.Context) error {
				_, err := workflow.Job{Stop: ctx.Done()}.Generate(t.Context(), doc, workflow.Request{})
				return err
			},
			"check": func(ctx context.Context) error {
				_, err := workflow.Job{Stop: ctx.Done()}.Check(t.Context(), doc, analysis.Terms{})
				return err
			},
			"diagnose": func(ctx context.Context) error {
				_, err := workflow.Job{}.Diagnose(ctx, doc)
				return err
			},
		} {
			ctx, stop := context.WithCancel(t.Context())
			time.AfterFunc(150*time.Millisecond, stop)
			if err := work(ctx); !errors.Is(err, context.Canceled) {
				t.Errorf("%s with %q: %v", name, guard, err)
			}
		}
	}
}

// Once stopped, the oracle knows only the rows that it has seen, and 2⁶⁹ others lie between them.
func TestStopEndsTheCountingOfACompleteSuite(t *testing.T) {
	doc := treetest.Parse(t, repeated(70, "P#: y, n\n")+"Last: y, n\n"+repeated(70, "[P#] = y XOR ")+"[Last] = y;")
	ctx, stop := context.WithCancel(t.Context())
	job := workflow.Job{Stop: ctx.Done(), Progress: func(p workflow.Progress) {
		if p.Stage == "Generating" {
			time.AfterFunc(10*time.Millisecond, stop)
		}
	}}
	_, err := job.Generate(t.Context(), doc, workflow.Request{Settings: tree.Settings{Method: tree.Complete}})
	if err == nil {
		t.Error("there is a suite")
	}
}
