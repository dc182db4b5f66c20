package literal

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func FuzzIndex(f *testing.F) {
	for _, seed := range [][2]string{
		{"", ""}, {"x", "iex"}, {"iex", "iex"}, {"xx iexx", "iex"}, {"ex iez", "iex"}, {"url curl", "curl"}, {"a", ""},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, word string) {
		if got, want := Index(text, word), strings.Index(text, word); got != want {
			t.Errorf("%q in %q: got %v", word, text, got)
		}
	})
}

func FuzzSet(f *testing.F) {
	f.Add("", "a")
	f.Add("iex, curl and curcurl", "curl|iex|l")
	f.Add("aaaaaa", "aa|aaaaa")
	f.Add("the quick q brown fox", "a1|b1|c1|d1|e1|f1|g1|h1|i1|j1|k1|l1|m1|n1|o1|p1|quick|brown fox")
	f.Fuzz(func(t *testing.T, text, list string) {
		words := strings.FieldsFunc(list, func(r rune) bool { return r == '|' })
		want, got := 0, 0
		for _, word := range words {
			for at := range len(text) {
				if strings.HasPrefix(text[at:], word) {
					want++
				}
			}
		}
		set := NewSet(words...)
		found := set.Found(text)
		for _, word := range words {
			if slices.Contains(found, word) != strings.Contains(text, word) {
				t.Errorf("%q in %q: found %q", word, text, found)
			}
		}
		for at, word := range set.All(text) {
			if got++; !strings.HasPrefix(text[at:], word) {
				t.Errorf("%q is not at %d of %q", word, at, text)
			}
		}
		if got != want || set.In(text) != (want > 0) {
			t.Errorf("%q in %q: found %d, want %d", words, text, got, want)
		}
	})
}

func TestEightSeesEveryByteInEveryPlace(t *testing.T) {
	for _, filler := range []byte{'-', 'a', 0x7F, 0x80, 0xFF} {
		for place := range 8 {
			for c := range 256 {
				// The bytes on either side are not among the eight.
				text := slices.Concat([]byte{0}, bytes.Repeat([]byte{filler}, 8), []byte{0})
				text[1+place] = byte(c)
				eight := EightAt(string(text), 1)
				if eight.IsASCII() != (max(filler, byte(c)) < 0x80) || eight.HasBelow('-') != (c < '-') {
					t.Fatalf("%q: IsASCII is %v, and HasBelow %v", text, eight.IsASCII(), eight.HasBelow('-'))
				}
			}
		}
	}
}
