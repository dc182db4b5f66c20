package lex

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

// PowerShell returns the tokens of a PowerShell script. A variable or a parameter is a Name, and
// a String keeps its "$(...)" as text.
func PowerShell(text string) ([]Token, *command.Problem) {
	var s stream
	text = endLinesAtCR(text)
	for at := 0; at < len(text) && !s.isFull(); {
		start, rest := at, text[at:]
		at++
		switch c := rest[0]; {
		case c == ' ' || c == '\t':
		case strings.HasPrefix(rest, "`\n"):
			at++
		case c == '#':
			at = lineEnd(text, start)
		case strings.HasPrefix(rest, "<#"):
			at = s.through(text, start, "#>")
		case strings.HasPrefix(rest, "@\"\n") || strings.HasPrefix(rest, "@'\n"):
			closer := "\n" + rest[1:2] + "@"
			at = s.through(text, start, closer)
			s.add(String, strings.TrimSuffix(text[start+2:at], closer), start, at)
		case c == '"' || c == '\'':
			at = s.powerShellString(text, start)
		case c == '\n' || c == ';':
			if last := s.last(); !last.Is("|") && !last.Is(",") && last.Kind != Open {
				s.endStatement(start)
			}
			s.midLine = c == ';'
		case c == '(' || c == '[' || c == '{':
			s.openBracket(rest[:1], start, at)
		case c == ')' || c == ']' || c == '}':
			s.closeBracket(rest[:1], start, at)
		case strings.IndexByte("|&=,", c) >= 0:
			s.add(Operator, rest[:1], start, at)
		default:
			at = powerShellWordEnd(text, start)
			s.add(Name, text[start:at], start, at)
		}
	}
	s.endStatement(len(text))
	return s.finish()
}

// through returns the offset after the closer of the two-byte opener at start.
func (s *stream) through(text string, start int, closer string) int {
	n := strings.Index(text[start+2:], closer)
	if n < 0 {
		s.fail(start)
		return len(text)
	}
	return start + 2 + n + len(closer)
}

func (s *stream) powerShellString(text string, start int) int {
	quote, depth := text[start], 0
	for at := start + 1; at < len(text); at++ {
		switch c := text[at]; {
		case quote == '"' && c == '`':
			at++
		case quote == '"' && c == '(' && (depth > 0 || text[at-1] == '$'):
			depth++
		case c == ')' && depth > 0:
			depth--
		case c != quote || depth > 0:
		case at+1 < len(text) && text[at+1] == quote:
			at++
		default:
			s.add(String, text[start+1:at], start, at+1)
			return at + 1
		}
	}
	s.fail(start)
	return len(text)
}

func powerShellWordEnd(text string, start int) int {
	stops := " \t\n;|&,()[]{}\"'"
	if text[start] == '$' {
		stops += "="
	}
	at := start
	for at < len(text) && strings.IndexByte(stops, text[at]) < 0 && !strings.HasPrefix(text[at:], "`\n") {
		if text[at] == '`' {
			at++
		}
		at++
	}
	return min(at, len(text))
}
