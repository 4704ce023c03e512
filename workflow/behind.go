package workflow

// ChangesTests reports whether the suite was behind its tree: the update completes, adds or removes a test.
func (u Update) ChangesTests() bool {
	return u.Count(Completed)+u.Count(Added) > 0 || len(u.Subject().ShownSuite().Tests) != len(u.Changes)
}
