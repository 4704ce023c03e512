package sheet

// The labels of the rows of [ModelSheet] that state the goal of the suite, and of the one after them.
const (
	CoverLabel     = "Goal"
	WhereLabel     = "Only where"
	SequencesLabel = "Sequences cover"
	WeightsLabel   = "Weights"
)
