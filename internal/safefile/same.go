package safefile

import "os"

// SameFile reports whether two paths name one file that exists, however they are spelled.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
