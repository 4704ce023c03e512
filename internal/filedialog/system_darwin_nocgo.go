//go:build darwin && !cgo

package filedialog

// System returns nil: the file dialog of macOS needs a C compiler, which tests do without.
func System() Show { return nil }
