package literal

import (
	"strings"
	"testing"
)

func FuzzContains(f *testing.F) {
	for _, seed := range [][2]string{
		{"", ""}, {"x", "iex"}, {"iex", "iex"}, {"xx iexx", "iex"}, {"ex iez", "iex"}, {"url curl", "curl"}, {"a", ""},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, text, word string) {
		if got, want := Contains(text, word), strings.Contains(text, word); got != want {
			t.Errorf("%q in %q: got %v", word, text, got)
		}
	})
}
