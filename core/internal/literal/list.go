package literal

import "strings"

// InList reports whether a list of words, separated by spaces, holds a word. Such a list costs
// nothing at start-up, unlike a map.
func InList(list, word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		n := strings.Index(list[from:], word)
		if n < 0 {
			return false
		}
		start, end := from+n, from+n+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
}

// ContainsAny reports whether text contains any word of a list that is separated by spaces.
func ContainsAny(text, list string) bool {
	for word := range strings.FieldsSeq(list) {
		if Contains(text, word) {
			return true
		}
	}
	return false
}
