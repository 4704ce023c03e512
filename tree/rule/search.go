package rule

// CanHold reports whether some test meets e. It is for small questions, and answers Undecided
// rather than search for long. choices lists what a classification may hold, with zero if it may not apply.
func CanHold(e Expr, choices func(classification ID) []ID) Truth {
	const effort = 500_000 // comparisons
	open := Classifications(e)
	chosen := map[ID]ID{}
	steps := effort / (len(open) + 1)
	test := func(classification ID) (ID, bool) {
		class, decided := chosen[classification]
		return class, decided
	}
	var search func(open []ID) Truth
	search = func(open []ID) Truth {
		truth := Eval(e, test)
		steps--
		if truth != Undecided || steps < 0 {
			return truth
		}
		for _, decided := chosen[open[0]]; decided; _, decided = chosen[open[0]] {
			open = open[1:]
		}
		defer delete(chosen, open[0])
		for _, class := range choices(open[0]) {
			chosen[open[0]] = class
			if truth := search(open[1:]); truth != False {
				return truth
			}
		}
		return False
	}
	return search(open)
}
