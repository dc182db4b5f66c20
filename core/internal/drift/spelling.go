package drift

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/near"
)

func (c *comparison) differOnlyInSpelling(before, after []normalize.Word) bool {
	inUse := map[string]bool{}
	for _, w := range after {
		inUse[w.Text] = true
	}
	isSame := func(old, now normalize.Word) bool {
		moved := c.files.byPath[old.Text]
		return old.Text == now.Text || moved != nil && moved.status == Moved && moved.to == now.Text ||
			old.IsProse && now.IsProse && !inUse[old.Text] && isTypo(old.Text, now.Text)
	}
	for len(before)+len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && isSame(before[0], after[0]):
			before, after = before[1:], after[1:]
		case startsWithArticle(before):
			before = before[1:]
		case startsWithArticle(after):
			after = after[1:]
		default:
			return false
		}
	}
	return true
}

func startsWithArticle(words []normalize.Word) bool {
	return len(words) > 0 && words[0].IsProse && slices.Contains([]string{"a", "an", "the"}, words[0].Text)
}

// isTypo reports whether one word is a misspelling of another. It has no dictionary, so it rejects the
// edits that often make another word: in a number or a short word ("now", "not"), of a plural ("file",
// "files"), of the first letter ("ever", "never"), or one letter for another below seven ("stop", "step").
func isTypo(wrong, right string) bool {
	const shortest, shortestReplaced = 4, 7
	if strings.ContainsFunc(wrong+right, unicode.IsDigit) || min(len(wrong), len(right)) < len("the") ||
		wrong[0] != right[0] {
		return false
	}
	if near.Distance(wrong, right, 1) != 1 || strings.HasPrefix(wrong, right) || right == wrong+"s" {
		return false
	}
	letters := func(text string) string { return string(slices.Sorted(slices.Values([]byte(text)))) }
	if len(wrong) == len(right) {
		return letters(wrong) == letters(right) || len(wrong) >= shortestReplaced
	}
	return min(len(wrong), len(right)) >= shortest
}
