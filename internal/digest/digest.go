// Package digest makes short checksums of texts. They are stored in documents and in sheets that are out
// with testers, so the result for a text must never change.
package digest

// Sum is a checksum. Sums may be added up, for texts whose order does not matter.
type Sum uint64

// Of returns the checksum of some texts in their order. It is FNV-1a, with the final mix of SplitMix64.
func Of(texts ...string) Sum {
	const offset, prime, endOfText = 14695981039346656037, 1099511628211, 0xFF // 0xFF is in no UTF-8 text
	sum := Sum(offset)
	for _, text := range texts {
		for i := range len(text) {
			sum = (sum ^ Sum(text[i])) * prime
		}
		sum = (sum ^ endOfText) * prime
	}
	sum = (sum ^ sum>>30) * 0xbf58476d1ce4e5b9
	sum = (sum ^ sum>>27) * 0x94d049bb133111eb
	return sum ^ sum>>31
}

// Short writes the sum in at most 12 characters, of which each holds five bits.
func (s Sum) Short(length int) string {
	const alphabet = "0123456789abcdefghjkmnpqrstvwxyz" // Crockford's base 32
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[s%32]
		s /= 32
	}
	return string(text)
}
