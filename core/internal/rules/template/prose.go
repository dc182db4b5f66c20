package template

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// visible returns a block's content without its comments and the blanks around it.
func (o *outline) visible(block *markdown.Block) string {
	return strings.TrimSpace(prose.Mask(o.Slice(block.Content), block.Content.Start, o.document.Comments, ""))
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
		text := prose.Mask(o.Slice(block.Content), block.Content.Start, o.document.CodeSpans, "~")
		text = prose.Mask(text, block.Content.Start, o.document.Comments, " ")
		found = append(found, sentencesOf(text, block.Content.Start)...)
	}
	return found
}

var (
	quotation = lazyPattern(`"[^"]*"|“[^“”]*”`)
	plain     = strings.NewReplacer("*", "", "_", "", "’", "'")
)

// sentencesOf splits text that starts at an offset of the file.
func sentencesOf(text string, offset int) []sentence {
	text = quotation().ReplaceAllStringFunc(text, func(quoted string) string { return strings.Repeat("~", len(quoted)) })
	var found []sentence
	for _, span := range prose.Split(text) {
		at := offset + span.Start
		for cell := range strings.SplitSeq(text[span.Start:span.End], "|") {
			if written := withoutFullStop(strings.TrimSpace(cell)); written != "" {
				start := at + strings.Index(cell, written)
				words := oneLine(strings.ToLower(plain.Replace(written)))
				found = append(found, sentence{words, diag.Span{Start: start, End: start + len(written)}})
			}
			at += len(cell) + len("|")
		}
	}
	return found
}

// withoutFullStop drops a sentence's closing mark, and the emphasis or bracket after it.
func withoutFullStop(text string) string {
	bare := strings.TrimRight(text, "*_)")
	if cut := strings.TrimRight(bare, ".!?"); cut != bare {
		return strings.TrimSpace(cut)
	}
	return text
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
