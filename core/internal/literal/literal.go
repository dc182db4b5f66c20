// Package literal searches long texts for words that they seldom hold.
package literal

import "strings"

// common lists the bytes that skills are mostly made of, the commonest last.
const common = "vk:wb`.*gfh\nm-updclsrnioate "

// commonness ranks each byte by its place in that list, and is 0 for all others.
var commonness = func() (ranks [256]uint8) {
	for i := range uint8(len(common)) {
		ranks[common[i]] = i + 1
	}
	return ranks
}()

// Contains is [strings.Contains] by way of [Index].
func Contains(text, word string) bool { return Index(text, word) >= 0 }

// Index is [strings.Index], several times faster for a word that starts with a common
// letter: it looks for the word's rarest byte, where that function looks for its first.
func Index(text, word string) int {
	rare := 0
	for i := range len(word) {
		if commonness[word[i]] < commonness[word[rare]] {
			rare = i
		}
	}
	for from := rare; from <= len(text); {
		found := strings.Index(text[from:], word[rare:])
		if found < 0 {
			break
		}
		if strings.HasPrefix(text[from+found-rare:], word) {
			return from + found - rare
		}
		from += found + 1
	}
	return -1
}
