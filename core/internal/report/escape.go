package report

import (
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// markdownText keeps untrusted prose literal within a line of Markdown; it must not start the line.
// A word that could mean something becomes a code span, because backslashes do not stop GitHub from
// linking addresses, mentions and issue numbers.
func markdownText(text string) string {
	words := strings.Split(diag.Safe(text), " ")
	for i, word := range words {
		if !isPlainWord(word) {
			bare := strings.TrimRight(word, ".,;?")
			words[i] = markdownCode(bare) + word[len(bare):]
		}
	}
	return strings.Join(words, " ")
}

func isPlainWord(word string) bool {
	return !strings.Contains(strings.ToLower(word), "www.") &&
		!strings.ContainsFunc(strings.TrimSuffix(word, ":"), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`.,;?!'"()/-+=%…`, r)
		})
}

// markdownCode puts untrusted text in a code span that it cannot close. Empty text stays empty.
func markdownCode(text string) string {
	if text = diag.Safe(text); text == "" {
		return ""
	}
	longest, run := 0, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	// A renderer drops one space from each end if both have one, unless there is nothing else.
	if strings.Trim(text, "` ") != text && strings.Trim(text, " ") != "" {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

// markdownCell fits the result of markdownText or markdownCode into a table, where a pipe ends the
// cell even inside a code span.
func markdownCell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }
