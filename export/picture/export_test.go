package picture

import "espalier/draw/paint"

// NewMeasure returns the measure that files are laid out with.
func NewMeasure() paint.Measure { return newFonts().measure }
