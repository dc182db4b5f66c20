package prose

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Split returns the sentences of a text, each with its closing mark and without the blanks around
// it. A row of a table ends a sentence. Use [Mask] first to keep a dot in code from ending one.
func Split(text string) []diag.Span {
	var spans []diag.Span
	start := 0
	add := func(end int) {
		sentence := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
		first := end - len(sentence)
		if sentence = strings.TrimRightFunc(sentence, unicode.IsSpace); sentence != "" {
			spans = append(spans, diag.Span{Start: first, End: first + len(sentence)})
		}
		start = end
	}
	for i, r := range text {
		switch r {
		case '。', '！', '？':
			add(i + utf8.RuneLen(r))
		case ' ', '\t', '\n':
			if endsSentence(text[start:i]) || r == '\n' && strings.HasSuffix(text[start:i], "|") {
				add(i)
			}
		}
	}
	add(len(text))
	return spans
}

// endsSentence reports whether text ends in a full stop or the like, perhaps inside emphasis or brackets.
func endsSentence(text string) bool {
	text = strings.TrimRight(text, `*_")`)
	if text == "" || !strings.ContainsAny(text[len(text)-1:], ".!?") {
		return false
	}
	last := text[max(0, len(text)-len("e.g.")):]
	return !strings.EqualFold(last, "e.g.") && !strings.EqualFold(last, "i.e.")
}

// clauseStops end the reach of a prohibition inside a sentence.
var clauseStops = [...]string{"; ", "；", " — ", " -- ", " → "}

// LastClause returns what follows the last end of a sentence, semicolon, dash or arrow.
func LastClause(text string) string {
	text = openSentence(text)
	for _, stop := range clauseStops {
		if i := strings.LastIndex(text, stop); i >= 0 {
			text = text[i+len(stop):]
		}
	}
	return text
}

// openSentence returns the sentence that is unfinished where text ends.
func openSentence(text string) string {
	spans := Split(text + "~")
	return text[spans[len(spans)-1].Start:]
}

// FirstClause returns text up to its first full stop, semicolon, comma or line break.
func FirstClause(text string) string {
	if i := strings.IndexAny(text, ".;,\n。；，"); i >= 0 {
		return text[:i]
	}
	return text
}

// Mask replaces each byte that the sorted holes cover with filler, in text that starts at an offset
// of the file. A filler of one byte keeps all offsets.
func Mask(text string, offset int, holes []diag.Span, filler string) string {
	var kept strings.Builder
	at := 0
	first := sort.Search(len(holes), func(i int) bool { return holes[i].End > offset })
	for _, hole := range holes[first:] {
		if hole.Start >= offset+len(text) {
			break
		}
		start, end := max(hole.Start-offset, at), min(hole.End-offset, len(text))
		kept.WriteString(text[at:start] + strings.Repeat(filler, end-start))
		at = end
	}
	return kept.String() + text[at:]
}
