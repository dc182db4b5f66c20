// Package literal searches long texts for words that they seldom hold.
package literal

import "strings"

// common lists the bytes that skills are mostly made of, the commonest last.
const common = "vk:wb`.*gfh\nm-updclsrnioate "

// Contains is [strings.Contains], several times faster for a word that starts with a common
// letter: it looks for the word's rarest byte, where that function looks for its first.
func Contains(text, word string) bool {
	rare := 0
	for i := range len(word) {
		if strings.IndexByte(common, word[i]) < strings.IndexByte(common, word[rare]) {
			rare = i
		}
	}
	for from := rare; from <= len(text); {
		found := strings.Index(text[from:], word[rare:])
		if found < 0 {
			break
		}
		if strings.HasPrefix(text[from+found-rare:], word) {
			return true
		}
		from += found + 1
	}
	return false
}
