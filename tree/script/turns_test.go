package script_test

import (
	"testing"

	"espalier/testkit/treetest"
	"espalier/tree"
	"espalier/tree/script"
)

func versionsOf(t *testing.T, class string) (own, alias *tree.Version) {
	t.Helper()
	doc := treetest.Parse(t, `espalier: 2
tree: [{classification: Drink, classes: [`+class+`]}]
steps: Order {Drink}.
suites: [{name: S, tests: [Tea, Chai]}]
`)
	versioner := script.NewVersioner(doc, tree.NewIndex(doc.Root))
	tests := doc.Suites[0].Tests
	return versioner.Version(tests[0], nil), versioner.Version(tests[1], nil)
}

func TestOnlyAnAliasThatIsShownChangesAVersion(t *testing.T) {
	before, unshown := versionsOf(t, "{class: Tea, aliases: [Chai]}")
	own, shown := versionsOf(t, "{class: Tea, aliases: [Chai], take_turns: true}")
	if unshown.Digest != before.Digest || own.Digest != before.Digest {
		t.Errorf("%v and %v differ from %v", unshown.Digest, own.Digest, before.Digest)
	}
	if shown.Digest == before.Digest || shown.Steps != "Order Chai." || shown.Values[0] != "Chai" {
		t.Errorf("%+v", shown)
	}
}
