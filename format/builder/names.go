package builder

import "fmt"

// Names hands out names that differ from each other.
type Names struct {
	key func(name string) string
	// tried has the highest number that was put after each name that is taken.
	tried map[string]int
}

// NewNames returns a set in which names are the same if they have the same key. A nil key is the name itself.
func NewNames(key func(name string) string) *Names {
	if key == nil {
		key = func(name string) string { return name }
	}
	return &Names{key, map[string]int{}}
}

// Reserve takes a name, and reports whether it was free.
func (n *Names) Reserve(name string) bool {
	key := n.key(name)
	if n.tried[key] > 0 {
		return false
	}
	n.tried[key] = 1
	return true
}

// Take returns name, with a number after it if it is taken.
func (n *Names) Take(name string) string {
	free := name
	key := n.key(name)
	for !n.Reserve(free) {
		n.tried[key]++
		free = fmt.Sprintf("%s #%d", name, n.tried[key])
	}
	return free
}
