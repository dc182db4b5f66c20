// Package lex splits scripts into tokens. It knows nothing of capabilities. Every function
// survives any input, and reports what it could not read as a [command.Problem].
package lex

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

// Kind is the sort of a [Token].
type Kind uint8

// The kinds of token.
const (
	Name     Kind = iota + 1 // an identifier or keyword; in shell and PowerShell, any bare word
	Number                   // in Python and JavaScript only
	String                   // Text is the value, without quotes
	Pattern                  // a JavaScript regular expression
	Operator                 // any other punctuation
	Open                     // ( [ {, a template's "`", or the "${" of a hole in it
	Close                    // the partner of an Open
	End                      // the end of a statement, except in JavaScript
	Indent                   // the start of a Python block
	Dedent                   // the end of a Python block
)

// Token is one word of a script. Comments and layout have none.
//
// A JavaScript template and a Python f-string share one form: Open "`", then String pieces and
// holes (Open "${", tokens, Close "}"), then Close "`".
type Token struct {
	Text string
	// Start and End are byte offsets in the script.
	Start, End int
	// Partner is the index of a bracket's other half. For an Open that never closes it is the number of tokens.
	Partner int
	Kind    Kind
	// StartsLine tells that no token comes before it on its line.
	StartsLine bool
}

// Is reports whether the token is the given name or punctuation, and not a string that spells it.
func (t Token) Is(text string) bool { return t.Text == text && t.Kind != String }

// maxTokens is about what three megabytes of written code have.
const maxTokens = 750_000

// spareTokens is room for a short snippet, and for the few tokens that a lexer adds once it is full.
const spareTokens = 16

// stream collects tokens and pairs their brackets.
type stream struct {
	tokens  []Token
	open    []int
	problem *command.Problem
	midLine bool
}

func (s *stream) add(kind Kind, text string, start, end int) {
	// Append grows a long slice by a quarter, which would copy each token about five times.
	if len(s.tokens) == cap(s.tokens) {
		s.tokens = slices.Grow(s.tokens, min(len(s.tokens), max(maxTokens-len(s.tokens), 0))+spareTokens)
	}
	s.tokens = append(s.tokens, Token{Kind: kind, Text: text, Start: start, End: end, StartsLine: !s.midLine})
	s.midLine = true
}

func (s *stream) fail(offset int) {
	if s.problem == nil {
		s.problem = &command.Problem{Offset: offset}
	}
}

func (s *stream) openBracket(text string, start, end int) {
	s.open = append(s.open, len(s.tokens))
	s.add(Open, text, start, end)
}

func (s *stream) closeBracket(text string, start, end int) {
	if len(s.open) == 0 || closerOf(s.innermost()) != text {
		s.fail(start)
		s.add(Operator, text, start, end)
		return
	}
	last := len(s.open) - 1
	s.add(Close, text, start, end)
	opener, closer := s.open[last], len(s.tokens)-1
	s.tokens[opener].Partner, s.tokens[closer].Partner = closer, opener
	s.open = s.open[:last]
}

// innermost returns the text of the bracket that is open, or "".
func (s *stream) innermost() string {
	if len(s.open) == 0 {
		return ""
	}
	return s.tokens[s.open[len(s.open)-1]].Text
}

func (s *stream) last() Token {
	if len(s.tokens) == 0 {
		return Token{}
	}
	return s.tokens[len(s.tokens)-1]
}

// endStatement adds an End unless the statement is empty.
func (s *stream) endStatement(offset int) {
	if kind := s.last().Kind; kind != End && kind != 0 {
		s.add(End, ";", offset, offset)
	}
}

func (s *stream) isFull() bool { return len(s.tokens) > maxTokens }

func (s *stream) finish() ([]Token, *command.Problem) {
	if s.isFull() {
		s.problem = &command.Problem{Offset: s.last().Start, TooComplex: true}
	}
	for _, index := range s.open {
		s.fail(s.tokens[index].Start)
		s.tokens[index].Partner = len(s.tokens)
	}
	return s.tokens, s.problem
}

func closerOf(opener string) string {
	switch opener {
	case "(":
		return ")"
	case "[":
		return "]"
	case "`":
		return "`"
	}
	return "}"
}

// unescape undoes the escapes that a change of quote style adds or removes, and those of white space.
// Any other escape stays as written.
func unescape(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw
	}
	var value strings.Builder
	for i := 0; i < len(raw); i++ {
		if raw[i] != '\\' || i+1 == len(raw) {
			value.WriteByte(raw[i])
			continue
		}
		i++
		switch raw[i] {
		case '\n':
		case 'n':
			value.WriteByte('\n')
		case 't':
			value.WriteByte('\t')
		case '\\', '\'', '"', '`':
			value.WriteByte(raw[i])
		default:
			value.WriteString(raw[i-1 : i+1])
		}
	}
	return value.String()
}

// endLinesAtCR is for languages in which a carriage return alone ends a line, and so a comment. Offsets stay the same.
func endLinesAtCR(text string) string { return strings.ReplaceAll(text, "\r", "\n") }

// lineEnd returns the offset of the first newline at or after offset, or the length of the text.
func lineEnd(text string, offset int) int {
	if n := strings.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func wordEnd(text string, offset int) int {
	for offset < len(text) && isWordByte(text[offset]) {
		offset++
	}
	return offset
}
