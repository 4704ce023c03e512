package generator

// field is the finite field of some order. An element is a polynomial over a prime field,
// written as the number that has its coefficients as digits.
type field struct {
	order, prime int
	// powers lists the powers of a primitive element, and logs is its inverse.
	powers, logs []int
}

// newField returns the smallest field with at least so many elements.
func newField(atLeast int) field {
	for order := max(atLeast, 2); ; order++ {
		prime, rest := 2, order
		for order%prime != 0 {
			prime++
		}
		for rest%prime == 0 {
			rest /= prime
		}
		if rest != 1 {
			continue
		}
		f := field{order: order, prime: prime}
		for overflow := 1; !f.generate(overflow); {
			overflow++
		}
		return f
	}
}

// generate takes the powers of x, where the first power past the field's degree equals overflow.
// It reports whether they go through all elements but zero.
func (f *field) generate(overflow int) bool {
	f.powers, f.logs = nil, make([]int, f.order)
	for element := 1; len(f.powers) < f.order-1; {
		f.logs[element] = len(f.powers)
		f.powers = append(f.powers, element)
		carry := element * f.prime / f.order
		for element = element * f.prime % f.order; carry > 0; carry-- {
			element = f.add(element, overflow)
		}
		if element == 1 {
			return len(f.powers) == f.order-1
		}
	}
	return false
}

func (f field) add(a, b int) int {
	sum := 0
	for place := 1; a+b > 0; a, b, place = a/f.prime, b/f.prime, place*f.prime {
		sum += (a + b) % f.prime * place
	}
	return sum
}

func (f field) multiply(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	return f.powers[(f.logs[a]+f.logs[b])%len(f.powers)]
}

func (f field) dot(a, b []int) int {
	sum := 0
	for i := range a {
		sum = f.add(sum, f.multiply(a[i], b[i]))
	}
	return sum
}

// digits writes a number as so many elements, the lowest first.
func (f field) digits(number, count int) []int {
	digits := make([]int, count)
	for i := range digits {
		digits[i], number = number%f.order, number/f.order
	}
	return digits
}

func power(base, exponent int) int {
	result := 1
	for range exponent {
		result *= base
	}
	return result
}
