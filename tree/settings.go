package tree

import (
	"fmt"
	"strconv"
	"strings"
)

// Settings records how a suite was made. Zero values are unknown or not used.
type Settings struct {
	Method   Method
	Order    Order
	Strength int
	Weights  WeightModel
	Seed     uint64
	// MaxTests and Coverage (in percent) are the budgets at which the suite was cut.
	MaxTests int
	Coverage float64
}

// HasBudget reports whether the suite may stop short of covering everything.
func (s Settings) HasBudget() bool { return s.MaxTests > 0 || s.Coverage > 0 }

// ParseCoverage reads a coverage budget in percent, such as 95 or 99.5%.
func ParseCoverage(text string) (float64, error) {
	number := strings.Replace(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), "%")), ",", ".", 1)
	if percent, err := strconv.ParseFloat(number, 64); err == nil && percent > 0 && percent <= 100 {
		return percent, nil
	}
	return 0, fmt.Errorf("coverage must be a percentage above 0 and up to 100, not %q", text)
}

// Method is a way to generate tests.
type Method string

// The methods, which docs/methods.md defines.
const (
	Early    Method = "early"
	PPC      Method = "ppc"
	PPS      Method = "pps"
	Smallest Method = "smallest"
	Complete Method = "complete"
)

// Methods lists every method.
var Methods = []Method{Early, PPC, PPS, Smallest, Complete}

// Order is a way to reorder tests.
type Order string

// The orders, which docs/methods.md defines.
const (
	OrderIICBP  Order = "iicbp"
	OrderICBP   Order = "icbp"
	OrderPPS    Order = "pps"
	OrderRandom Order = "random"
	OrderNone   Order = "none"
)

// Orders lists every order that moves tests.
var Orders = []Order{OrderIICBP, OrderICBP, OrderPPS, OrderRandom}

// Title is the method's name as it is written in prose.
func (m Method) Title() string {
	if m == PPC || m == PPS {
		return strings.ToUpper(string(m))
	}
	return capitalized(string(m))
}

// Title is the order's name as it is written in prose.
func (o Order) Title() string {
	if o == OrderRandom || o == OrderNone {
		return capitalized(string(o))
	}
	return strings.ToUpper(string(o))
}

func capitalized(word string) string {
	first := min(1, len(word))
	return strings.ToUpper(word[:first]) + word[first:]
}
