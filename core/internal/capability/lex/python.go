package lex

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

// Python returns the tokens of a Python script.
func Python(text string) ([]Token, *command.Problem) {
	p := python{text: endLinesAtCR(text)}
	for p.at < len(text) && !p.isFull() {
		if p.innermost() == "`" {
			p.formatPiece()
		} else {
			p.next()
		}
	}
	p.endStatement(len(text))
	return p.finish()
}

type python struct {
	stream
	text      string
	at        int
	lineStart int
	indents   []int
	formats   []quoting // the f-strings that are open, innermost last
}

type quoting struct {
	quote string
	raw   bool
}

func (p *python) next() {
	start, c := p.at, p.text[p.at]
	switch {
	case c == ' ' || c == '\t' || c == '\f':
		p.at++
	case c == '#' && p.innermost() != "${":
		p.at = lineEnd(p.text, start)
	case strings.HasPrefix(p.text[start:], "\\\n"):
		p.at += 2
	case c == '\n':
		if len(p.open) == 0 {
			p.endStatement(start)
		}
		p.at++
		p.lineStart, p.midLine = p.at, false
	default:
		if !p.midLine && len(p.open) == 0 {
			p.indent(start - p.lineStart)
		}
		p.token()
	}
}

func (p *python) indent(width int) {
	current := func() int {
		if len(p.indents) == 0 {
			return 0
		}
		return p.indents[len(p.indents)-1]
	}
	if width > current() {
		p.indents = append(p.indents, width)
		p.add(Indent, "{", p.at, p.at)
	}
	for width < current() {
		p.indents = p.indents[:len(p.indents)-1]
		p.add(Dedent, "}", p.at, p.at)
	}
	if width != current() {
		p.fail(p.at)
	}
	p.midLine = false
}

func (p *python) token() {
	start, c := p.at, p.text[p.at]
	if isWordByte(c) {
		p.word()
		return
	}
	if c == '"' || c == '\'' {
		p.quoted(start, "")
		return
	}
	p.at++
	switch text := p.text[start:p.at]; {
	case c == '(' || c == '[' || c == '{':
		p.openBracket(text, start, p.at)
	case c == ')' || c == ']' || c == '}':
		p.closeBracket(text, start, p.at)
	case c == ';':
		p.endStatement(start)
	case c == ':' && p.innermost() == "${":
		p.formatSpec(start)
	case c < ' ' || strings.IndexByte("$?`\\", c) >= 0:
		p.fail(start)
	default:
		if strings.IndexByte("=!<>+-*/%&|^:", c) >= 0 && strings.HasPrefix(p.text[p.at:], "=") {
			p.at++
		}
		p.add(Operator, p.text[start:p.at], start, p.at)
	}
}

func (p *python) word() {
	start := p.at
	p.at = wordEnd(p.text, start)
	word := p.text[start:p.at]
	quoteFollows := p.at < len(p.text) && (p.text[p.at] == '"' || p.text[p.at] == '\'')
	switch {
	case isDigit(word[0]):
		p.add(Number, word, start, p.at)
	case quoteFollows && len(word) <= 2 && strings.Trim(word, "rbuftRBUFT") == "":
		p.quoted(start, strings.ToLower(word))
	default:
		p.add(Name, word, start, p.at)
	}
}

func (p *python) quoted(start int, prefix string) {
	q := quoting{quote: p.text[p.at : p.at+1], raw: strings.Contains(prefix, "r")}
	if triple := strings.Repeat(q.quote, 3); strings.HasPrefix(p.text[p.at:], triple) {
		q.quote = triple
	}
	p.at += len(q.quote)
	if strings.ContainsAny(prefix, "ft") {
		p.formats = append(p.formats, q)
		p.openBracket("`", start, p.at)
		return
	}
	value := p.literal(q, false)
	p.closeQuote(q, start)
	p.add(String, value, start, p.at)
}

// literal reads up to the closing quote, the end of a one-line string's line, or an f-string's hole.
func (p *python) literal(q quoting, formatted bool) string {
	start := p.at
	for p.at < len(p.text) {
		rest := p.text[p.at:]
		if formatted && strings.HasPrefix(rest, "{{") || rest[0] == '\\' && len(rest) > 1 && rest[1] != '{' {
			p.at += 2
			continue
		}
		if strings.HasPrefix(rest, q.quote) || rest[0] == '\n' && len(q.quote) == 1 || formatted && rest[0] == '{' {
			break
		}
		p.at++
	}
	if q.raw {
		return p.text[start:p.at]
	}
	return unescape(p.text[start:p.at])
}

func (p *python) closeQuote(q quoting, start int) {
	if strings.HasPrefix(p.text[p.at:], q.quote) {
		p.at += len(q.quote)
	} else {
		p.fail(start)
	}
}

// formatPiece reads an f-string's text up to its next hole or its end.
func (p *python) formatPiece() {
	q, start := p.formats[len(p.formats)-1], p.at
	if value := p.literal(q, true); value != "" {
		p.add(String, value, start, p.at)
	}
	start = p.at
	if strings.HasPrefix(p.text[start:], "{") {
		p.at++
		p.openBracket("${", start, p.at)
		return
	}
	p.closeQuote(q, start)
	p.closeBracket("`", start, p.at)
	p.formats = p.formats[:len(p.formats)-1]
}

// formatSpec reads the ">10" of f"{x:>10}", which is text and may hold any character.
func (p *python) formatSpec(start int) {
	for depth := 0; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		if p.text[p.at] == '{' {
			depth++
		} else if p.text[p.at] == '}' {
			if depth == 0 {
				break
			}
			depth--
		}
	}
	p.add(Operator, p.text[start:p.at], start, p.at)
}
