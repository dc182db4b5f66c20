// Package prose reads the sentences of Markdown text, and says whether one forbids something, gives
// an example or sets a condition. Every other package reads prose through it.
package prose

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Words is text in lower case, without apostrophes or emphasis. A comma, a colon and a symbol such
// as ❌ count as words. So does each character of Chinese, Japanese and Korean, which lets a phrase
// match in text without spaces.
type Words []string

// WordsOf splits text into words.
func WordsOf(text string) Words {
	text = strings.ToLower(text)
	words := make(Words, 0, len(text)/4)
	start := -1
	endWord := func(end int) {
		if start >= 0 {
			words = append(words, strings.ReplaceAll(strings.ReplaceAll(text[start:end], "'", ""), "’", ""))
		}
		start = -1
	}
	for i, r := range text {
		switch {
		case r == ',' || r == '，' || r == '、':
			endWord(i)
			words = append(words, ",")
		case r == ':' || r == '：':
			endWord(i)
			words = append(words, ":")
		case IsUnspaced(r) || r > unicode.MaxASCII && unicode.Is(unicode.So, r):
			endWord(i)
			words = append(words, string(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if start < 0 {
				start = i
			}
		case r != '-' && r != '\'' && r != '’':
			endWord(i)
		}
	}
	endWord(len(text))
	return words
}

// IsUnspaced reports whether a character is Chinese, Japanese or Korean.
func IsUnspaced(r rune) bool {
	return r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// First returns the first count words, or all if there are fewer.
func (w Words) First(count int) Words { return w[:min(len(w), count)] }

// Last returns the last count words, or all if there are fewer.
func (w Words) Last(count int) Words { return w[max(0, len(w)-count):] }

// Phrases is a set of phrases to look for in [Words]. It is indexed on first use.
type Phrases struct {
	list      func() string
	isStemmed bool
	once      sync.Once
	byFirst   map[string][]Words
}

// NewPhrases takes phrases that are separated by "|".
func NewPhrases(list string) *Phrases { return &Phrases{list: func() string { return list }} }

// Union returns the phrases of several sets.
func Union(sets ...*Phrases) *Phrases {
	return &Phrases{list: func() string {
		var lists []string
		for _, set := range sets {
			lists = append(lists, set.List())
		}
		return strings.Join(lists, "|")
	}}
}

// List returns the phrases as [NewPhrases] takes them.
func (p *Phrases) List() string { return p.list() }

func (p *Phrases) index() {
	p.byFirst = map[string][]Words{}
	split := WordsOf
	if p.isStemmed {
		split = StemsOf
	}
	for phrase := range strings.SplitSeq(p.List(), "|") {
		if words := split(phrase); len(words) > 0 {
			p.byFirst[words[0]] = append(p.byFirst[words[0]], words)
		}
	}
}

func (p *Phrases) startingWith(word string) []Words {
	p.once.Do(p.index)
	return p.byFirst[word]
}

// At returns the length in words of the longest phrase that starts at an index, or 0.
func (p *Phrases) At(words Words, i int) int {
	if i >= len(words) {
		return 0
	}
	longest := 0
	for _, phrase := range p.startingWith(words[i]) {
		if slices.Equal(phrase, words[i:].First(len(phrase))) {
			longest = max(longest, len(phrase))
		}
	}
	return longest
}

// Index returns where the first phrase starts, or -1.
func (p *Phrases) Index(words Words) int {
	for i := range words {
		if p.At(words, i) > 0 {
			return i
		}
	}
	return -1
}

// LastIndex returns where the last phrase starts, or -1.
func (p *Phrases) LastIndex(words Words) int {
	for i := range slices.Backward(words) {
		if p.At(words, i) > 0 {
			return i
		}
	}
	return -1
}

// In reports whether the words hold one of the phrases.
func (p *Phrases) In(words Words) bool { return p.Index(words) >= 0 }

// Starts reports whether the words start with one of the phrases.
func (p *Phrases) Starts(words Words) bool { return p.At(words, 0) > 0 }

// Ends reports whether the words end with one of the phrases, apart from a closing colon.
func (p *Phrases) Ends(words Words) bool {
	if endsInColon(words) {
		words = words[:len(words)-1]
	}
	for i, word := range slices.Backward(words) {
		if slices.ContainsFunc(p.startingWith(word), func(phrase Words) bool { return slices.Equal(phrase, words[i:]) }) {
			return true
		}
	}
	return false
}

func endsInColon(words Words) bool { return len(words) > 0 && words[len(words)-1] == ":" }
