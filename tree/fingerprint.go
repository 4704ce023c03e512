package tree

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"

	"espalier/internal/lazyregexp"
)

// Fingerprint identifies a suite, so that a sheet of results finds the suite that it was
// exported from. It is made once, from the suite's first tests, and never changes.
type Fingerprint string

var fingerprintPattern = lazyregexp.New(`^S[0-9a-f]{12}$`)

// IsValid reports whether f has the form that Espalier gives to fingerprints.
func (f Fingerprint) IsValid() bool { return fingerprintPattern.MatchString(string(f)) }

// fingerprintOf uses no randomness and no clock, so that the same input gives the same files. It hashes
// only what the tests use, so that a hand-written suite keeps its fingerprint while the tree grows.
func fingerprintOf(root *Node, suite Suite) Fingerprint {
	names := map[NodeID]uint64{}
	for parent := range root.All() {
		for _, node := range parent.Children {
			hash := fnv.New64a()
			hash.Write([]byte(parent.Name + "\x00" + node.Name))
			names[node.ID] = hash.Sum64()
		}
	}
	hash := fnv.New64a()
	buffer := []byte(root.Name + "\x00" + suite.Name)
	for _, test := range suite.Tests {
		buffer = binary.AppendUvarint(buffer, uint64(test.ID))
		for _, class := range test.Visited() {
			buffer = binary.LittleEndian.AppendUint64(buffer, names[class])
		}
		hash.Write(buffer)
		buffer = buffer[:0]
	}
	hash.Write(buffer) // the names, if there is no test
	// The top 48 bits are 12 digits. The letter keeps spreadsheets from reading them as a number.
	return Fingerprint(fmt.Sprintf("S%012x", hash.Sum64()>>16))
}

// FreeFingerprint returns one that no other suite of the document has, or had when it was run.
func (d *Document) FreeFingerprint(suite Suite) Fingerprint {
	if len(suite.Tests) == 0 { // then only the tree can tell it from an empty suite of another document
		for node := range d.Root.All() {
			suite.Name += node.Name
		}
	}
	for {
		id := fingerprintOf(d.Root, suite)
		if _, hasRounds := d.placeOfRound(d.CurrentRound(id).RoundID); !hasRounds && !d.HasSuite(id) {
			return id
		}
		suite.Name += "+"
	}
}
