package space

import (
	"github.com/dustin/go-humanize"

	"espalier/tree"
)

// DefaultMemory is the memory limit, in bytes, where the user gives none.
const DefaultMemory = 2 << 30

// MemoryError says that work was refused because it would need too much memory.
type MemoryError struct{ tree.Problem }

// Unwrap gives the place and the message.
func (e *MemoryError) Unwrap() error { return e.Problem }

// Reserve fails if work that needs so many bytes would exceed the memory limit.
// The error names what the work is, and advises what to lower.
func (s *Space) Reserve(bytes float64, what, advice string) error {
	if bytes <= float64(s.Memory) {
		return nil
	}
	problem := s.index.Root().Position.Problemf(
		"%s would need about %s of memory, and the limit is %s; %s, or raise the memory limit",
		what, humanize.IBytes(uint64(min(bytes, 1<<63))), humanize.IBytes(s.Memory), advice)
	return &MemoryError{problem.WithRemedy(tree.RaiseMemoryLimit)}
}
