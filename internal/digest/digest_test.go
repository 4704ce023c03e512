package digest_test

import (
	"hash/fnv"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"espalier/internal/digest"
	"espalier/testkit/treetest"
)

// Files store these sums, so any change of the method would outdate every run.
func TestASumIsFNV1aWithTheMixOfSplitMix64(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOf(rapid.String()).Draw(t, "texts")
		hash := fnv.New64a()
		for _, text := range texts {
			hash.Write([]byte(text + "\xFF"))
		}
		want := hash.Sum64()
		want = (want ^ want>>30) * 0xbf58476d1ce4e5b9
		want = (want ^ want>>27) * 0x94d049bb133111eb
		want ^= want >> 31
		if got := digest.Of(texts...); uint64(got) != want {
			t.Fatalf("got %x, want %x", got, want)
		}
	})
}

func TestTheOrderAndTheEndsOfTextsMatter(t *testing.T) {
	seen := map[digest.Sum][]string{}
	for _, texts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"b", "a"}, {"ab", ""}, {"", "ab"}} {
		if other, found := seen[digest.Of(texts...)]; found {
			t.Errorf("%q and %q have the same sum", texts, other)
		}
		seen[digest.Of(texts...)] = texts
	}
}

func TestAddedSumsTellSimilarSetsApart(t *testing.T) {
	seen := map[string]bool{}
	const classes = 40
	for i := range classes * classes {
		sum := digest.Of("A", strconv.Itoa(i/classes)) + digest.Of("B", strconv.Itoa(i%classes))
		seen[sum.Short(6)] = true
	}
	if len(seen) != classes*classes {
		t.Errorf("%d pairs have only %d sums", classes*classes, len(seen))
	}
}

func TestShortStartsWithTheLowestBits(t *testing.T) {
	for sum, want := range map[digest.Sum]string{
		0: "0000", 31: "z000", 18 + 10<<5: "ja00", 1 << 15: "0001", 1 << 20: "0000",
	} {
		if got := sum.Short(4); got != want {
			t.Errorf("%d: got %q, want %q", sum, got, want)
		}
	}
}
