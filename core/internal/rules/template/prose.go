package template

import (
	"regexp"
	"sort"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// without turns into filler each byte that the sorted holes cover, in text that starts at an offset of the file.
func without(text string, offset int, holes []diag.Span, filler string) string {
	var kept strings.Builder
	at := 0
	for _, hole := range holes[sort.Search(len(holes), func(i int) bool { return holes[i].End > offset }):] {
		if hole.Start >= offset+len(text) {
			break
		}
		start, end := max(hole.Start-offset, at), min(hole.End-offset, len(text))
		kept.WriteString(text[at:start] + strings.Repeat(filler, end-start))
		at = end
	}
	return kept.String() + text[at:]
}

// visible returns a block's content without its comments and the blanks around it.
func (o *outline) visible(block *markdown.Block) string {
	return strings.TrimSpace(without(o.Slice(block.Content), block.Content.Start, o.document.Comments, ""))
}

// sentence is prose in lower case, on one line, with no emphasis, comment, code or quotation.
type sentence struct {
	text string
	span diag.Span
}

// sentences returns the prose of paragraphs and headings. The cells of a table count as sentences.
func (o *outline) sentences(blocks ...markdown.Block) []sentence {
	var found []sentence
	for _, block := range blocks {
		if block.Kind != markdown.Paragraph && block.Kind != markdown.Heading {
			continue
		}
		text := without(o.Slice(block.Content), block.Content.Start, o.document.CodeSpans, "~")
		text = without(text, block.Content.Start, o.document.Comments, " ")
		found = append(found, sentencesOf(text, block.Content.Start)...)
	}
	return found
}

var (
	quotation   = lazyPattern(`"[^"]*"|“[^“”]*”`)
	sentenceEnd = lazyPattern(`[.!?][*_)]*(?:\s+|$)|\|`)
	plain       = strings.NewReplacer("*", "", "_", "", "’", "'")
)

// sentencesOf splits text that starts at an offset of the file.
func sentencesOf(text string, offset int) []sentence {
	text = quotation().ReplaceAllStringFunc(text, func(quoted string) string { return strings.Repeat("~", len(quoted)) })
	var found []sentence
	start := 0
	for _, end := range append(sentenceEnd().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		written := text[start:end[0]]
		if strings.HasSuffix(written, "e.g") || strings.HasSuffix(written, "i.e") {
			continue
		}
		if trimmed := strings.TrimSpace(written); trimmed != "" {
			at := offset + start + strings.Index(written, trimmed)
			words := strings.Fields(strings.ToLower(plain.Replace(trimmed)))
			found = append(found, sentence{strings.Join(words, " "), diag.Span{Start: at, End: at + len(trimmed)}})
		}
		start = end[1]
	}
	return found
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
