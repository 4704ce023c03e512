package workflow_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"espalier/analysis"
	"espalier/export"
	"espalier/format"
	"espalier/tree"
	"espalier/workflow"
	"espalier/workflow/results"
)

const shop = `Browser: Firefox (6), Safari (3), Edge (1)
Payment: Card (8), Invoice (2)
Country: Germany (7), Japan (3)
IF [Country] = "Japan" THEN [Payment] = "Card";
`

// must ends an example at the first error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// openShop writes a PICT model into a new folder, and opens it.
func openShop(ctx context.Context) (doc *tree.Document, folder string) {
	folder = must(os.MkdirTemp("", "espalier-example"))
	path := filepath.Join(folder, "shop.pict")
	check(os.WriteFile(path, []byte(shop), 0o600))
	return must(workflow.Job{}.Open(ctx, path, format.Options{})).Document, folder
}

// The whole job: open a model, generate a suite, hand it out, merge the results, and report.
func Example() {
	ctx, job := context.Background(), workflow.Job{}
	model, folder := openShop(ctx)
	defer func() { check(os.RemoveAll(folder)) }()

	generated := must(job.Generate(ctx, model, workflow.Request{Name: "Release 1"}))
	fmt.Println(generated.Coverage.Covered())

	sheet := filepath.Join(folder, "tests.csv")
	check(job.Export(ctx, generated.Subject(), sheet))

	// A tester fills in the first two tests.
	filled := strings.Replace(string(must(os.ReadFile(sheet))), ",,", ",Passed,", 2)
	check(os.WriteFile(sheet, []byte(filled), 0o600))

	merged := must(job.Merge(ctx, generated.Document, results.Target{}, "", sheet))
	fmt.Println(merged.Summary()[0])

	doc := merged.Document
	inspection := must(job.Inspect(ctx, doc, doc.Suite(generated.Suite), analysis.Terms{}))
	fmt.Println(inspection.Progress.Counts.Passed(), "tests passed")

	saved, report := filepath.Join(folder, "shop.espalier"), filepath.Join(folder, "report.html")
	check(job.SaveAndExport(ctx, export.Subject{Document: doc, Suite: generated.Suite}, saved, report))
	// Output:
	// 15 of 15 pairs
	// 2 new results for "Release 1" (Round 1)
	// 2 tests passed
}

// With time for two tests only, they cover the most important combinations.
func ExampleJob_Generate_budget() {
	ctx, job := context.Background(), workflow.Job{}
	model, folder := openShop(ctx)
	defer func() { check(os.RemoveAll(folder)) }()

	result := must(job.Generate(ctx, model, workflow.Request{Settings: tree.Settings{MaxTests: 2}}))
	fmt.Println(result.Summary())
	// Output: 2 tests · 6 of 15 pairs (40.0%) · 69.0% of the usage weight
}

// A suite that was made without regard to the weights reaches the same coverage sooner in another order.
func ExampleJob_Reorder() {
	ctx, job := context.Background(), workflow.Job{}
	model, folder := openShop(ctx)
	defer func() { check(os.RemoveAll(folder)) }()

	settings := tree.Settings{Method: tree.Complete, Order: tree.OrderNone}
	before := must(job.Generate(ctx, model, workflow.Request{Settings: settings}))
	after := must(job.Reorder(ctx, before.Document, before.Suite, tree.OrderPPS, analysis.Terms{}, 1))
	fmt.Println("before:", before.Coverage.Reach(3))
	fmt.Println("after:", after.Coverage.Reach(3))
	// Output:
	// before: 3 tests reach 72.8%
	// after: 3 tests reach 83.0%
}
