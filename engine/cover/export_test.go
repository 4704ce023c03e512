package cover

// NewTallyAs lets a test choose between counting and comparing.
var NewTallyAs = newTally
