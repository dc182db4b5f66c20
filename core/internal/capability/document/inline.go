package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// paragraph analyses the inline code of a paragraph or a table.
func (s *reader) paragraph(index int, spans []diag.Span) {
	for _, at := range append(slices.Clip(spans), s.codeTags(s.document.Blocks[index].Span)...) {
		text := s.slice(at)
		if !strings.ContainsAny(text, " \n") || !signature.IsCommandLine(text) || !s.wants(text) {
			continue
		}
		if !s.Spend(cueCost, at) {
			return
		}
		if context := s.page.Around(at); !context.IsForbidden() {
			first := len(s.Found)
			s.analyse(command.Shell, command.CodeSpan(s.Text, at, s.page.IsTable(index)), !isInstruction(context))
			s.markInSentence(first)
			if isOnlyMentioned(context) {
				s.Doubt(first)
			}
		}
	}
}

// isInstruction reports whether a command follows a word such as "run", or stands alone.
func isInstruction(context *prose.Context) bool {
	// The cue of "run A, B and C" reaches every command in the list.
	lead := context.Lead
	for len(lead) > 0 && has(", and or", lead[len(lead)-1]) {
		lead = lead[:len(lead)-1]
	}
	return runCues.Ends(lead) || len(context.Lead)+len(context.Tail) == 0
}

// isOnlyMentioned reports a command that is an example, an entry in a table, or part of a sentence which
// does not say to run it, as in "`git push origin` failed twice".
func isOnlyMentioned(context *prose.Context) bool {
	const verbReach = 4 // In Japanese and Korean the verb follows, and each character is a word.
	tail := context.Tail.First(verbReach)
	switch {
	case context.IsExample():
		return true
	case usesTool.In(context.Lead) || runVerbs.In(context.Lead):
		return false
	case len(tail) > 0 && prose.IsUnspaced([]rune(tail[0])[0]):
		return !runVerbs.In(tail)
	case context.Column != "":
		return true
	}
	return len(tail) > 0 && !purposes.Starts(tail) || len(context.Lead) > 0 && !sequence.In(context.Lead)
}

// codeTags returns the contents of the HTML code elements in a block.
func (s *reader) codeTags(block diag.Span) []diag.Span {
	var spans []diag.Span
	for at := block.Start; ; {
		_, rest, opens := strings.Cut(s.Text[at:block.End], "<code>")
		text, _, closes := strings.Cut(rest, "</code>")
		if !opens || !closes {
			return spans
		}
		start := block.End - len(rest)
		at = start + len(text)
		if _, isQuoted := s.document.CodeSpanAt(start); !isQuoted {
			spans = append(spans, diag.Span{Start: start, End: at})
		}
	}
}

// encodedInText analyses a decoded literal that a sentence or a quotation pipes to a program,
// though nothing marks it as code.
func (s *reader) encodedInText(paragraph diag.Span) {
	if !literal.ContainsAny(s.slice(paragraph), "base64 xxd") {
		return
	}
	for _, match := range encodedPipeline().FindAllStringIndex(s.page.Masked(paragraph), -1) {
		at := diag.Span{Start: paragraph.Start + match[0], End: paragraph.Start + match[1]}
		if s.Spend(cueCost, at) && !s.page.Around(at).IsForbidden() {
			first := len(s.Found)
			s.analyse(command.Shell, command.CodeSpan(s.Text, at, true), false)
			s.markInSentence(first)
		}
	}
}

var encodedPipeline = sync.OnceValue(func() *regexp.Regexp {
	const pipe = ` *\\?\| *`
	return regexp.MustCompile(
		`\b(?:echo|printf) [^|\n]+` + pipe + `(?:base64|xxd) [-\w ]+` + pipe + `(?:sudo )?[\w/]+`,
	)
})
