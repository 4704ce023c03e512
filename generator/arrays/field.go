package arrays

// Field is the finite field of some order. An element is a polynomial over a prime field,
// written as the number that has its coefficients as digits.
type Field struct {
	order, prime int
	// powers lists the powers of a primitive element, and logs is its inverse.
	powers, logs []int
}

// NewField returns the smallest field with at least so many elements.
func NewField(atLeast int) Field {
	for order := max(atLeast, 2); ; order++ {
		prime := 2
		for order%prime != 0 {
			prime++
		}
		rest := order
		for rest%prime == 0 {
			rest /= prime
		}
		if rest != 1 {
			continue
		}
		f := Field{order: order, prime: prime}
		overflow := 1
		for !f.generate(overflow) {
			overflow++
		}
		return f
	}
}

// Order is the number of elements.
func (f Field) Order() int { return f.order }

// generate takes the powers of x, where the first power past the field's degree equals overflow.
// It reports whether they go through all elements but zero.
func (f *Field) generate(overflow int) bool {
	f.powers = nil
	f.logs = make([]int, f.order)
	for element := 1; len(f.powers) < f.order-1; {
		f.logs[element] = len(f.powers)
		f.powers = append(f.powers, element)
		carry := element * f.prime / f.order
		element = element * f.prime % f.order
		for range carry {
			element = f.add(element, overflow)
		}
		if element == 1 {
			return len(f.powers) == f.order-1
		}
	}
	return false
}

func (f Field) add(a, b int) int {
	sum := 0
	for place := 1; a+b > 0; place *= f.prime {
		sum += (a + b) % f.prime * place
		a /= f.prime
		b /= f.prime
	}
	return sum
}

func (f Field) multiply(a, b int) int {
	if a == 0 || b == 0 {
		return 0
	}
	return f.powers[(f.logs[a]+f.logs[b])%len(f.powers)]
}

// digits writes a number as so many elements, the lowest first.
func (f Field) digits(number, count int) []int {
	digits := make([]int, count)
	for i := range digits {
		digits[i] = number % f.order
		number /= f.order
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
