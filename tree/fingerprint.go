package tree

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"regexp"
)

// Fingerprint tells a suite from all others, so that a sheet of results finds the suite that it
// was exported from. It is made once, from the suite's first tests, and outlasts every change.
type Fingerprint string

var fingerprintPattern = regexp.MustCompile(`^S[0-9a-f]{12}$`)

// IsValid reports whether f has the form that Espalier gives to fingerprints.
func (f Fingerprint) IsValid() bool { return fingerprintPattern.MatchString(string(f)) }

// fingerprintOf takes no chance and no clock, so that the same input gives the same files.
func fingerprintOf(root *Node, suite Suite) Fingerprint {
	hash, buffer := fnv.New64a(), []byte(suite.Name)
	for node := range root.All() {
		buffer = append(append(buffer, 0), node.Name...)
	}
	for _, test := range suite.Tests {
		buffer = binary.AppendUvarint(buffer, uint64(test.ID))
		for _, class := range test.Classes {
			buffer = binary.AppendUvarint(buffer, uint64(class))
		}
		hash.Write(buffer)
		buffer = buffer[:0]
	}
	return Fingerprint(fmt.Sprintf("S%012x", hash.Sum64()>>16)) // the letter keeps spreadsheets from reading a number
}
