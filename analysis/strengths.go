package analysis

// Strengths is a suite's coverage at several strengths.
type Strengths struct {
	Rows []StrengthRow
	// Remark says why higher strengths are left out, or is empty.
	Remark string
}

// StrengthRow is the weight coverage of all tests, of the executed and of the passed ones, at one strength.
type StrengthRow struct {
	Strength, Combinations    int
	Planned, Executed, Passed float64
	// Covered counts the combinations in all tests.
	Covered int
}

// Coverage is the share of the combinations that all tests cover, whatever their weights.
func (r StrengthRow) Coverage() float64 { return float64(r.Covered) / float64(r.Combinations) }

// Name is what the row's combinations are called, such as "Pairs".
func (r StrengthRow) Name() string {
	return [...]string{"Single classes", "Pairs", "Triples", "Sets of four", "Sets of five", "Sets of six"}[r.Strength-1]
}

// Share is one of the three kinds of coverage.
type Share struct {
	Name  string
	Value float64
}

// Shares lists the planned coverage and, for a suite with results, the executed and the passed.
func (r StrengthRow) Shares(hasResults bool) []Share {
	if !hasResults {
		return []Share{{"Planned", r.Planned}}
	}
	return []Share{{"Planned", r.Planned}, {"Executed", r.Executed}, {"Passed", r.Passed}}
}
