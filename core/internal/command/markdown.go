package command

import (
	"iter"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const (
	// shellFenceTags mark shell, besides the names of the language.
	shellFenceTags = "! console terminal shell-session sh-session shellscript shell-script fish cli"
	// plainFenceTags may hold anything.
	plainFenceTags = "text txt plaintext plain cmd bat batch"
)

// InFile returns the commands in the fences and code spans of a Markdown file, in order. With
// mentions, it parses only the code that contains one of those strings, which is much faster.
//
// Whether the text recommends or forbids a command is for the prose package to say.
func InFile(file *unit.File, mentions ...string) iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		source := file.Text()
		if source == nil || !hasAnyMention(source.Text, mentions) || file.Markdown() == nil {
			return
		}
		for snippet := range Snippets(source.Text, file.Markdown(), mentions...) {
			for _, command := range snippet.Commands() {
				if !yield(command) {
					return
				}
			}
		}
	}
}

func hasAnyMention(text string, parts []string) bool {
	for _, part := range parts {
		if literal.Contains(text, part) {
			return true
		}
	}
	return len(parts) == 0
}

// Snippets returns the code of a document that may be typed into a shell: shell fences, and the
// lines of plain fences and the code spans that pass [IsCommandLine]. With mentions, it returns only
// the code that contains one of those strings.
func Snippets(text string, document *markdown.Document, mentions ...string) iter.Seq[Snippet] {
	return func(yield func(Snippet) bool) {
		spans, page := document.CodeSpans, prose.Read(text, document)
		offer := func(snippet Snippet) bool { return !hasAnyMention(snippet.Code, mentions) || yield(snippet) }
		for i := range document.Blocks {
			block := &document.Blocks[i]
			if _, ok := FenceSetting(block); ok && hasAnyMention(text[block.Content.Start:block.Content.End], mentions) {
				if snippet, _ := Fence(text, block); !offer(snippet.Typed(IsCommandLine)) {
					return
				}
			}
			for ; len(spans) > 0 && spans[0].Start < block.Span.End; spans = spans[1:] {
				// A line break in a code span stands for a space.
				code := text[spans[0].Start:spans[0].End]
				if (hasAnyMention(code, mentions) || strings.Contains(code, "\n")) && IsCommandLine(code) &&
					!offer(CodeSpan(text, spans[0], strings.Contains(code, "|") && page.IsTable(i))) {
					return
				}
			}
		}
	}
}

// Fence returns the code of a block that is shell or may be. Call [Snippet.Typed] on it to leave
// out prompts and output.
func Fence(text string, block *markdown.Block) (Snippet, bool) {
	if setting, ok := FenceSetting(block); ok {
		return Lines(text, block.Lines, setting), true
	}
	return Snippet{}, false
}

// FenceSetting tells a block that is shell from one that may be, and reports false for any other.
func FenceSetting(block *markdown.Block) (Setting, bool) {
	switch tag := block.Language; {
	case block.Kind != markdown.Code || len(block.Lines) == 0:
	case LanguageNamed(tag) == Shell || has(shellFenceTags, tag):
		return InShellFence, true
	case tag == "" || has(plainFenceTags, tag):
		return InPlainFence, true
	}
	return 0, false
}
