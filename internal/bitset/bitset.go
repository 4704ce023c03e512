// Package bitset is a flat set of small numbers that is read and changed 64 at a time,
// from any position.
package bitset

import (
	"iter"
	"math/bits"
)

// Set has a spare word at its end, so that a word may start at any member.
type Set []uint64

// New returns an empty set for the numbers below size.
func New(size int) Set { return make(Set, size/64+2) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of the set.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Word returns the 64 bits that start at start.
func (s Set) Word(start int) uint64 {
	at, shift := start>>6, start&63
	pair := s[at : at+2 : at+2]
	return pair[0]>>shift | pair[1]<<1<<(^start&63)
}

// AddWord adds start+i for each bit i of word.
func (s Set) AddWord(start int, word uint64) {
	at, shift := start>>6, start&63
	s[at] |= word << shift
	s[at+1] |= word >> 1 >> (63 - shift)
}

// RemoveWord removes start+i for each bit i of word, and counts those that were members.
func (s Set) RemoveWord(start int, word uint64) int {
	pair := s[start>>6:][:2]
	low, high := pair[0]&(word<<(start&63)), pair[1]&(word>>1>>(^start&63))
	pair[0] ^= low
	pair[1] ^= high
	return bits.OnesCount64(low | high) // the two have no bit in common
}

// Low returns a word whose lowest n bits are set; all of them from 64 on.
func Low(n int) uint64 { return 1<<uint(n) - 1 }

// AddRange adds the numbers from start up to, but without, end.
func (s Set) AddRange(start, end int) {
	for ; start < end; start += 64 {
		s.AddWord(start, Low(end-start))
	}
}

// Count returns how many members lie from start up to end.
func (s Set) Count(start, end int) int {
	count := 0
	for ; start < end; start += 64 {
		count += bits.OnesCount64(s.Word(start) & Low(end-start))
	}
	return count
}

// Next returns the first member from start on, or end if none lies below end.
func (s Set) Next(start, end int) int {
	for ; start < end; start += 64 {
		if word := s.Word(start); word != 0 {
			return min(start+bits.TrailingZeros64(word), end)
		}
	}
	return end
}

// Range yields the members from start up to end. The set may change meanwhile.
func (s Set) Range(start, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s.Next(start, end); i < end && yield(i); {
			i = s.Next(i+1, end)
		}
	}
}

// Trim returns one more than the last member from start up to end, or start if there is none.
func (s Set) Trim(start, end int) int {
	for end > start {
		from := max(start, end-64)
		if word := s.Word(from) & Low(end-from); word != 0 {
			return from + bits.Len64(word)
		}
		end = from
	}
	return start
}
