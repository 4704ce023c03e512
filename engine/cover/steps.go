package cover

// What each piece of work in a grid counts as, in steps. Steps stand in for time, so that a search
// ends at the same point on every machine. A change to one of them changes the generated suites.
const (
	// In every grid.
	cellsPerCopyStep    = 8
	stepsPerCopiedRow   = 4
	stepsPerRowSetWord  = 3
	stepsPerNearRow     = 4
	stepsPerFocus       = 20
	stepsPerFocusCell   = 2
	stepsPerBlockSide   = 2
	stepsPerMaskedTuple = 6
	stepsPerTuple       = 2
	stepsPerLoadedTuple = 3

	// In a [Tally].
	stepsPerLossUpdate  = 12
	stepsPerGapLeaf     = 1
	stepsPerSharedGap   = 10
	stepsPerSharedWord  = 6
	stepsPerChunk       = 500
	stepsPerRowSet      = 8
	stepsPerRound       = 8
	stepsPerScarceTuple = 25

	// In a [Timeline].
	stepsPerSetupTuple   = 8
	stepsPerClaim        = 5
	stepsPerGap          = 40
	stepsPerNextRow      = 6
	stepsPerNextRowWord  = 2
	stepsPerProfit       = 10
	stepsPerChangedTuple = 4
)
