package command

import (
	"iter"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Snippet is code that was cut from a larger text, and knows where each of its bytes came from.
type Snippet struct {
	Code    string
	Setting Setting
	// lines are the places of the code's lines in the larger text, and starts their offsets in Code.
	lines  []diag.Span
	starts []int
}

// Lines joins lines of a text, such as those of a fence in a list or a quotation.
func Lines(text string, lines []diag.Span, setting Setting) Snippet {
	s := Snippet{Setting: setting, lines: lines, starts: make([]int, len(lines))}
	var code strings.Builder
	for i, line := range lines {
		if i > 0 {
			code.WriteByte('\n')
		}
		s.starts[i] = code.Len()
		code.WriteString(text[line.Start:line.End])
	}
	s.Code = code.String()
	return s
}

// CodeSpan returns inline code or any one line of a text, without a prompt. In a table a pipe is
// written with a backslash.
func CodeSpan(text string, at diag.Span, inTable bool) Snippet {
	code := withoutPrompt(text[at.Start:at.End])
	for _, entity := range []string{"&#124;", "&#x7c;", "&#x7C;", "&vert;"} {
		code = strings.ReplaceAll(code, entity, "     |")
	}
	if inTable {
		code = strings.ReplaceAll(strings.ReplaceAll(code, `\|\|`, "  ||"), `\|`, " |")
	}
	code = strings.ReplaceAll(strings.ReplaceAll(code, "\n>", "  "), "\n", " ")
	return Snippet{Code: code, Setting: InCodeSpan, lines: []diag.Span{at}, starts: []int{0}}
}

// Place turns an offset in Code into one in the larger text.
func (s Snippet) Place(offset int) int {
	next, _ := slices.BinarySearch(s.starts, offset+1)
	if next == 0 {
		return offset
	}
	line := s.lines[next-1]
	return min(line.Start+offset-s.starts[next-1], line.End)
}

// Typed blanks what is not to be typed: prompts, and the output between them. In a plain fence,
// which may not be shell at all, it also blanks each line that isCommand refuses. Offsets stay the same.
func (s Snippet) Typed(isCommand func(line string) bool) Snippet {
	hasPrompt := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "$ ") }
	lines := strings.Split(s.Code, "\n")
	isSession, mayBeText := slices.ContainsFunc(lines, hasPrompt), s.Setting == InPlainFence
	keep, continues := false, false
	for i, line := range lines {
		typed := withoutPrompt(line)
		trimmed := strings.TrimSpace(typed)
		if !continues {
			keep = hasPrompt(line) || !isSession && (!mayBeText || isCommand(trimmed))
		}
		continues = strings.HasSuffix(trimmed, `\`) || !mayBeText && strings.HasSuffix(trimmed, "|")
		if lines[i] = typed; !keep {
			lines[i] = strings.Repeat(" ", len(line))
		}
	}
	s.Code = strings.Join(lines, "\n")
	return s
}

func withoutPrompt(line string) string {
	trimmed := strings.TrimLeft(line, " \t")
	for _, prompt := range [...]string{"$ ", "% ", "❯ "} {
		if rest, found := strings.CutPrefix(trimmed, prompt); found {
			return strings.Repeat(" ", len(line)-len(rest)) + rest
		}
	}
	return line
}

// FillPlaceholders turns "<file name>" into a variable of the same length, which would otherwise
// read as two redirects.
func FillPlaceholders(code string) string {
	const longestPlaceholder = 80
	if !strings.Contains(code, "<") {
		return code
	}
	filled := []byte(code)
	for i := 0; i+2 < len(code); i++ {
		if code[i] != '<' || strings.IndexByte("<( &#\t", code[i+1]) >= 0 || i > 0 && code[i-1] == '<' {
			continue
		}
		rest := code[i+1 : min(len(code), i+longestPlaceholder)]
		if n := strings.IndexAny(rest, "<>\n"); n > 0 && rest[n] == '>' && rest[n-1] != ' ' &&
			!strings.Contains(rest[:n], "$(") {
			copy(filled[i:], "$"+strings.Repeat("_", n+1))
		}
	}
	return string(filled)
}

// IsCommandLine reports whether text begins as a command does, and not as a sentence or an
// expression: with a script's path, an interpreter, a wrapper or a common program.
func IsCommandLine(text string) bool {
	return StartsWithProgram(text, func(string) bool { return false })
}

// StartsWithProgram is [IsCommandLine] for a caller that knows more programs.
func StartsWithProgram(text string, isKnown func(program string) bool) bool {
	for word := range strings.FieldsSeq(withoutPrompt(text)) {
		if name, value, isAssignment := strings.Cut(word, "="); isAssignment && syntax.ValidName(name) {
			inner, isSubstitution := strings.CutPrefix(strings.TrimPrefix(value, `"`), "$(")
			if !isSubstitution {
				continue
			}
			word = inner
		}
		hasFolder, bare := strings.Contains(word, "/"), strings.ToLower(strings.Trim(word, `"`))
		if strings.HasPrefix(word, "./") ||
			hasFolder && (strings.HasSuffix(bare, ".sh") || strings.HasSuffix(bare, ".py")) {
			return true
		}
		program := ProgramName(word)
		_, isInterpreter := InterpreterNamed(program)
		if !isInterpreter && !IsWrapper(program) && !has(commonPrograms, program) && !isKnown(program) ||
			hasFolder && !strings.Contains(word, "bin/") {
			return false
		}
		// A capital starts a sentence, as in "Make a list".
		return strings.HasSuffix(word, program) || strings.HasPrefix(word, program) || isPowerShell(program)
	}
	return false
}

// LogicalLines returns the place of each line in a part of a text, together with the lines that a
// backslash joins to it.
func LogicalLines(text string, within diag.Span) iter.Seq[diag.Span] {
	return func(yield func(diag.Span) bool) {
		for at := within.Start; at < within.End; {
			end := logicalLineEnd(text[:within.End], at)
			if !yield(diag.Span{Start: at, End: end}) {
				return
			}
			at = end + 1
		}
	}
}
