package rule

// Previous holds in a state of a sequence when its condition held in the state before.
// It is false in the first state. [Eval] leaves it undecided; see [After].
type Previous struct{ Expr Expr }

func (Previous) isExpr() {}

// ParseLookingBack is [Parse] for a rule that may have PREVIOUS.
func ParseLookingBack(source string, names Names) (Parsed, error) {
	return (&binder{source: source, names: names, mayLookBack: true}).bindWhole()
}

func (b *binder) previous(p phrase) Expr {
	if b.isInPrevious {
		b.fail(p, "PREVIOUS cannot be inside PREVIOUS; a rule sees only a state and the one before it")
	}
	if b.lookBack == nil {
		b.lookBack = errorAt(p.start, "only a rule can use PREVIOUS")
	}
	b.isInPrevious = true
	defer func() { b.isInPrevious = false }()
	return Previous{b.condition(p.operands[0])}
}

// After returns what a condition asks of the state that follows another. Nil stands for no state before.
func After(e Expr, before Test) Expr {
	return ReplacePrevious(e, func(p Previous) Expr {
		truth := False
		if before != nil {
			truth = Eval(p.Expr, before)
		}
		switch truth {
		case True:
			return Logic{Op: And}
		case False:
			return Logic{Op: Or}
		default:
			return p
		}
	})
}

// ReplacePrevious returns a condition with other conditions in place of each [Previous].
func ReplacePrevious(e Expr, replace func(Previous) Expr) Expr { return replacer(replace).condition(e) }

type replacer func(Previous) Expr

func (r replacer) condition(e Expr) Expr {
	switch e := e.(type) {
	case Previous:
		return r(e)
	case Not:
		return Not{r.condition(e.Expr)}
	case Logic:
		return Logic{e.Op, r.conditions(e.Terms)}
	case If:
		return If{r.condition(e.Cond), r.condition(e.Then), r.condition(e.Else)}
	case Compare:
		return Compare{e.Op, r.term(e.Left), r.term(e.Right), e.Alphabetical}
	default:
		return e
	}
}

func (r replacer) conditions(all []Expr) []Expr {
	replaced := make([]Expr, len(all))
	for i, e := range all {
		replaced[i] = r.condition(e)
	}
	return replaced
}

func (r replacer) term(t Term) Term {
	switch t := t.(type) {
	case Arithmetic:
		return Arithmetic{t.Op, r.term(t.Left), r.term(t.Right)}
	case Count:
		return Count{r.conditions(t.Conditions)}
	default:
		return t
	}
}
