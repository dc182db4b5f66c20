// Package near finds the word that a misspelt one was meant to be.
package near

import (
	"slices"
	"strings"
)

// Word returns the choice closest to word, or "" when none is close enough to suggest.
func Word(word string, choices []string) string {
	best, limit, lower := "", max(len(word)/3, 1), strings.ToLower(word)
	for _, choice := range choices {
		if distance := Distance(lower, strings.ToLower(choice), limit); distance <= limit {
			best, limit = choice, distance-1
		}
	}
	return best
}

// maxNeighbours is how many choices of a sorted list are tried. With all of them, a thousand bad names
// among a thousand good ones would take a million comparisons.
const maxNeighbours = 256

// InSorted is [Word] for a sorted list of any length. It tries the choices that sort nearest to the word.
func InSorted(word string, choices []string) string {
	at, _ := slices.BinarySearch(choices, word)
	end := min(max(at+maxNeighbours/2, maxNeighbours), len(choices))
	return Word(word, choices[max(end-maxNeighbours, 0):end])
}

// Distance counts the insertions, deletions, replacements and swaps of neighbouring bytes that
// turn a into b. Any result above limit means only "too far".
func Distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, previous, current := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			current[j] = min(replace, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

// Name is [Word] for names that people also shorten: failing a close one, it returns the shortest choice
// that holds the word.
func Name(word string, choices []string) string {
	const minPart = 3
	best := Word(word, choices)
	if best != "" || len(word) < minPart {
		return best
	}
	for _, choice := range choices {
		if strings.Contains(strings.ToLower(choice), strings.ToLower(word)) && (best == "" || len(choice) < len(best)) {
			best = choice
		}
	}
	return best
}
