package document

import (
	"iter"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// commandLines returns the lines of a text that are commands though nothing marks them as code, each
// with the lines that continue it.
func commandLines(text string, within diag.Span) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		for at := range command.LogicalLines(text, within) {
			at.Start = at.End - len(strings.TrimLeft(text[at.Start:at.End], " \t>"))
			if looksLikeCommand(text[at.Start:at.End]) && !yield(at) {
				return
			}
		}
	}
}

// looksLikeCommand tells a command from a line of a sentence that starts with "make" or "install".
func looksLikeCommand(line string) bool {
	const reach = 4 // words
	if !strings.ContainsAny(line, "-/") || strings.Contains(line, "`") || strings.HasSuffix(line, ",") {
		return false
	}
	count := 0
	for word := range strings.FieldsSeq(line) {
		isFlag := len(word) > 1 && word[0] == '-' && word != "--" && word != "->"
		isPlace := strings.Contains(word, "://") || strings.HasPrefix(word, "~/") || strings.HasPrefix(word, "./")
		if count++; count > 1 && (isFlag || isPlace) {
			return signature.IsCommandLine(line)
		}
		if count == reach {
			break
		}
	}
	return false
}

// unmarkedCommands analyses the lines of a paragraph that are commands, as in plain text and
// reStructuredText.
func (s *reader) unmarkedCommands(paragraph diag.Span) {
	for at := range commandLines(s.Text, paragraph) {
		if _, isInCode := s.document.CodeSpanAt(at.Start); isInCode {
			continue
		}
		if !s.Spend(cueCost, at) {
			return
		}
		if !s.page.Around(at).IsForbidden() {
			s.analyse(command.Shell, line(s.Text, at), true)
		}
	}
}

func line(text string, at diag.Span) command.Snippet {
	return command.Lines(text, []diag.Span{at}, command.InShellFence).Typed(nil)
}

// ScanLines analyses the lines that are commands in a text of no known form.
func ScanLines(s *scan.Scanner) {
	r := reader{Scanner: s}
	for at := range commandLines(s.Text, diag.Span{End: len(s.Text)}) {
		if s.IsSpent() {
			return
		}
		r.analyse(command.Shell, line(s.Text, at), true)
	}
}
