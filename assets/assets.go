// Package assets holds the icon and the built-in examples.
package assets

import (
	"embed"
	"fmt"
	"slices"

	"espalier/internal/spelling"
)

// Icon is the program's icon, as PNG.
//
//go:embed icon.png
var Icon []byte

//go:embed examples
var examples embed.FS

// Example is a built-in document.
type Example struct {
	// Name is what the command line calls it.
	Name, Title, Summary string
}

// Examples lists the built-in documents.
var Examples = []Example{
	{"checkout", "Web shop checkout", "Usage counts from analytics, and a refined payment method"},
	{"infusion-pump", "Infusion pump", "Error and cost for risk-based testing, bad input, and rules that calculate"},
	{"video-call", "Video call app", "Set-up times, for a round with few changes of device and network"},
	{"car-insurance", "Car insurance quote",
		"Boundary values, nested refinements, and pinned tests from the specification"},
	{"drone", "Delivery drone", "A part that is used four times, and outputs that follow from the inputs"},
	{"washing-machine", "Washing machine", "Sequences of states, with transitions and a rule about the state before"},
}

// FindExample returns the example with this name.
func FindExample(name string) (Example, error) {
	var names []string
	for _, example := range Examples {
		names = append(names, example.Name)
	}
	name, err := spelling.Choose("example", name, names)
	if err != nil {
		return Example{}, err
	}
	return Examples[slices.Index(names, name)], nil
}

// Text returns the example's document.
func (e Example) Text() ([]byte, error) {
	return examples.ReadFile(fmt.Sprintf("examples/%s.espalier", e.Name))
}
