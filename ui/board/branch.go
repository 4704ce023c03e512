package board

import "espalier/tree"

// Branch returns the node that is shown alone with all that is under it, or nil for the whole tree.
func (b *Board) Branch() *tree.Node { return nil }

// IsCompact reports whether the tree is shown in the compact layout.
func (b *Board) IsCompact() bool { return false }
