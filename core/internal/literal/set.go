package literal

import (
	"iter"
	"math/bits"
	"slices"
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

// Found returns the words that a text holds, each once.
func (s *Set) Found(text string) (words []string) {
	for _, word := range s.All(text) {
		if !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// All yields the offset of each word in a text, with the word, in the order of their ends.
func (s *Set) All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s.once.Do(s.index)
		for end, fits := s.nextEnd(text, 0); fits != 0; end, fits = s.nextEnd(text, end) {
			for ; fits != 0; fits &= fits - 1 {
				for i := bits.TrailingZeros16(fits); i < len(s.words); i += laneBits {
					if word := s.words[i]; strings.HasSuffix(text[:end], word) && !yield(end-len(word), word) {
						return
					}
				}
			}
		}
	}
}

// nextEnd returns the first offset after from at which a word may end, with a bit for each word that
// may. No bit is set if there is no such offset.
func (s *Set) nextEnd(text string, from int) (end int, fits uint16) {
	const noneFits = (1<<laneBits - 1) << ((lanes - 1) * laneBits)
	var state uint64
	for i := max(from-lanes, 0); i < from; i++ {
		state = state<<laneBits | s.misfits[text[i]]
	}
	// Four bytes at a time need no state from the four before, so the processor works on several at once.
	for ; from+lanes <= len(text); from += lanes {
		four := text[from : from+lanes]
		first := s.misfits[four[0]]
		second := first<<laneBits | s.misfits[four[1]]
		third := second<<laneBits | s.misfits[four[2]]
		fourth := third<<laneBits | s.misfits[four[3]]
		if (state<<laneBits|first)&(state<<(2*laneBits)|second)&(state<<(3*laneBits)|third)&fourth < noneFits {
			break
		}
		state = fourth
	}
	for i := from; i < len(text); i++ {
		if state = state<<laneBits | s.misfits[text[i]]; state < noneFits {
			return i + 1, ^uint16(state >> ((lanes - 1) * laneBits))
		}
	}
	return len(text), 0
}
