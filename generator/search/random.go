package search

import (
	"math/bits"
	"math/rand/v2"
)

// NewRandom returns random numbers that depend only on the seed.
func NewRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Tolerance draws how much worse a move of simulated annealing may make the cost. The chance that
// it is above x halves each time that x grows by the temperature. It uses no logarithm, because
// the last digit of one differs between processors.
func Tolerance(temperature int64, random *rand.Rand) int64 {
	draw := random.Uint64()
	whole := int64(bits.TrailingZeros64(draw))
	fraction := int64(draw >> 56) // in 256ths
	return temperature*whole + temperature*fraction>>8
}
