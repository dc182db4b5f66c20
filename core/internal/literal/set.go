package literal

import (
	"iter"
	"strings"
	"sync"
)

// Set finds any of several words in one pass over a text. That is quicker than a search for each,
// from about four words on. It is indexed on first use.
type Set struct {
	words []string
	once  sync.Once
	// misfits has a lane for each of a word's last bytes, and in each lane a bit for the word. The
	// bit is set for the bytes that cannot stand there. This is the shift-or algorithm.
	misfits [256]uint64
}

const lanes, laneBits = 4, 16

// NewSet takes words that are not empty.
func NewSet(words ...string) *Set { return &Set{words: words} }

func (s *Set) index() {
	for c := range s.misfits {
		s.misfits[c] = ^uint64(0)
		for i, word := range s.words {
			for lane := range lanes {
				if at := len(word) - lanes + lane; at < 0 || word[at] == byte(c) {
					s.misfits[c] &^= 1 << (lane*laneBits + i%laneBits)
				}
			}
		}
	}
}

// In reports whether a text holds one of the words.
func (s *Set) In(text string) bool {
	for range s.All(text) {
		return true
	}
	return false
}

// All yields the offset of each word in a text, with the word, in the order of their ends.
func (s *Set) All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s.once.Do(s.index)
		for end := s.nextEnd(text, 0); end >= 0; end = s.nextEnd(text, end) {
			for _, word := range s.words {
				if strings.HasSuffix(text[:end], word) && !yield(end-len(word), word) {
					return
				}
			}
		}
	}
}

// nextEnd returns the first offset after from at which a word may end, or -1.
func (s *Set) nextEnd(text string, from int) int {
	const noneFits = (1<<laneBits - 1) << ((lanes - 1) * laneBits)
	var state uint64
	for i := max(from-lanes, 0); i < from; i++ {
		state = state<<laneBits | s.misfits[text[i]]
	}
	for i := from; i < len(text); i++ {
		if state = state<<laneBits | s.misfits[text[i]]; state < noneFits {
			return i + 1
		}
	}
	return -1
}
