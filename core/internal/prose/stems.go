package prose

import "strings"

// StemsOf is [WordsOf] with hyphenated words taken apart and English endings removed, so that
// "delete", "deletes" and "deleting" are one word. Match the result with [Phrases.Stemmed].
func StemsOf(text string) Words { return PartsOf(text).Stems() }

// PartsOf is [WordsOf] with hyphenated words taken apart.
func PartsOf(text string) Words { return WordsOf(strings.ReplaceAll(text, "-", " ")) }

// Stems returns the stem of each word. A stem need not be a word.
func (w Words) Stems() Words {
	stems := make(Words, len(w))
	for i, word := range w {
		stems[i] = stem(word)
	}
	return stems
}

// stem must not change: locks hold hashes of its results.
func stem(word string) string {
	const shortest = 3
	if word == "" || word[len(word)-1] >= 0x80 {
		return word
	}
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e"} {
		if rest, found := strings.CutSuffix(word, ending); found && len(rest) >= shortest && rest != "not" {
			word = rest
			break
		}
	}
	if last := len(word) - 1; last >= shortest && word[last] == word[last-1] {
		return word[:last]
	}
	return word
}

// Stemmed returns the same phrases, for matching the result of [StemsOf].
func (p *Phrases) Stemmed() *Phrases { return &Phrases{list: p.list, isStemmed: true} }
