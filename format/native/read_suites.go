package native

import (
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"espalier/tree"
	"espalier/tree/goal"
)

func (r *reader) readSuites(list *yaml.Node) {
	var suites []tree.Suite
	names := map[string]bool{}
	for _, item := range r.list(list) {
		suite := r.readSuite(item)
		ids := map[tree.TestID]bool{}
		if names[suite.Name] {
			r.fail(item, "two suites are named %q; rename one", suite.Name)
		}
		for _, test := range suite.Tests {
			if test.ID != 0 && ids[test.ID] {
				r.failAt(test.Position,
					"the ID %s occurs twice in this suite; remove it from one test, which then gets a new one", test.ID)
			}
			ids[test.ID] = true
			r.doc.LastTest = max(r.doc.LastTest, test.ID)
		}
		suites = append(suites, suite)
		names[suite.Name] = true
	}
	for _, suite := range suites { // only now is it known which IDs are free
		r.doc.AddSuite(suite)
	}
	if r.format == 1 { // its suites had no goals of their own
		goal.KeepGroups(r.doc, r.index)
	}
}

func (r *reader) readSuite(item *yaml.Node) tree.Suite {
	fields := r.fields(item, "name", "folder", "fingerprint", "settings", "columns", "tests")
	suite := tree.Suite{
		Name:     r.scalar(r.required(item, fields, "name")),
		Folder:   r.scalar(fields["folder"]),
		Settings: r.readSettings(fields["settings"]),
		Comments: commentsOf(item),
	}
	suite.Fingerprint = tree.Fingerprint(r.scalar(fields["fingerprint"]))
	if suite.Fingerprint != "" && !suite.Fingerprint.IsValid() {
		r.fail(fields["fingerprint"],
			"this is not a valid fingerprint; restore it, or remove the line to get a new one")
	}
	missed := len(r.missing)
	columns := r.readColumns(fields["columns"], &suite)
	tests, count := r.items(fields["tests"])
	if count > tree.MaxTests {
		r.fail(item, "this suite has %d tests, and may have at most %d; split it", count, tree.MaxTests)
	}
	if len(r.errs) > 0 {
		return suite
	}
	suite.Tests = slices.Grow(suite.Tests, count)
	written := make([]writtenTest, 0, count)
	for item := range tests {
		test, how := r.readTest(item, columns)
		suite.Tests = append(suite.Tests, test)
		written = append(written, how)
	}
	r.written = append(r.written, written)
	r.suggest(missed, suite, columns)
	return suite
}

func (r *reader) readSettings(n *yaml.Node) tree.Settings {
	fields := r.fields(n, "method", "order", "strength", "cover", "where", "weights", "seed", "effort",
		"time_limit", "max_tests", "max_duration", "coverage", "each_class", "sequences", "max_states")
	settings := tree.Settings{
		Method:      oneOf(r, fields["method"], "method", tree.Methods),
		Order:       oneOf(r, fields["order"], "order", append(slices.Clip(tree.Orders), tree.OrderNone)),
		Strength:    r.integer(fields["strength"], tree.MaxStrength),
		Cover:       r.scalar(fields["cover"]),
		Where:       r.scalar(fields["where"]),
		Weights:     oneOf(r, fields["weights"], "weights", tree.WeightModels),
		Effort:      oneOf(r, fields["effort"], "effort", tree.Efforts),
		TimeLimit:   r.duration(fields["time_limit"]),
		MaxTests:    r.integer(fields["max_tests"], tree.MaxTests),
		EachClass:   r.boolean(fields["each_class"], false),
		Sequences:   oneOf(r, fields["sequences"], "sequences", tree.AllSequenceTargets),
		MaxStates:   r.integer(fields["max_states"], tree.MaxStates),
		MaxDuration: r.duration(fields["max_duration"]),
	}
	var err error
	if seed := fields["seed"]; seed != nil {
		settings.Seed, err = strconv.ParseUint(r.scalar(seed), 10, 64)
		if err != nil {
			r.fail(seed, "the seed must be a whole number, not %q", seed.Value)
		}
	}
	if coverage := fields["coverage"]; coverage != nil {
		settings.Coverage, err = tree.ParseCoverage(r.scalar(coverage))
		r.check(coverage, err)
	}
	return settings
}
