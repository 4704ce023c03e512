package space

// Binomial returns the number of ways to choose k of n things, in floating point because it may be huge.
func Binomial(n, k int) float64 {
	ways := 1.0
	for i := range k {
		ways = ways * float64(n-i) / float64(i+1)
	}
	return ways
}

// TuplesPerRow is the most combinations that a row can have.
func (t *Targets) TuplesPerRow() float64 {
	total := float64(len(t.Blocks))
	for _, layer := range t.Layers {
		total += Binomial(layer.Width(), layer.Strength)
	}
	return total
}
