package lsp

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// text is a file as an editor holds it, without a byte-order mark. It converts between the protocol's
// positions, where a bare CR also ends a line, and skillvet's, where it does not.
type text struct {
	string
	// lines are where the protocol's lines start, and rows where skillvet's do.
	lines, rows []int
}

func newText(stored string) *text {
	t := &text{strings.TrimPrefix(stored, diag.BOM), []int{0}, []int{0}}
	for i := range len(t.string) {
		switch {
		case t.string[i] == '\n':
			t.lines, t.rows = append(t.lines, i+1), append(t.rows, i+1)
		case t.string[i] == '\r' && !strings.HasPrefix(t.string[i+1:], "\n"):
			t.lines = append(t.lines, i+1)
		}
	}
	return t
}

// offset returns the byte at a position. One past the end of its line or of the text means that end.
func (t *text) offset(p position) int {
	if p.Line < 0 || p.Line >= len(t.lines) {
		return min(max(p.Line, 0), 1) * len(t.string)
	}
	start, units := t.lines[p.Line], 0
	for i, r := range t.string[start:] {
		if units >= p.Character || r == '\r' || r == '\n' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(t.string)
}

func (t *text) position(offset int) position {
	p := position{Line: sort.SearchInts(t.lines, offset+1) - 1}
	for _, r := range t.string[t.lines[p.Line]:offset] {
		p.Character += utf16.RuneLen(r)
	}
	return p
}

// at returns the position of a line and column as a finding counts them.
func (t *text) at(line, column int) position {
	offset := t.rows[min(max(line, 1), len(t.rows))-1]
	for ; column > 1 && offset < len(t.string) && t.string[offset] != '\n'; column-- {
		_, size := utf8.DecodeRuneInString(t.string[offset:])
		offset += size
	}
	return t.position(offset)
}

func (t *text) rangeOf(place diag.Place) textRange {
	return textRange{t.at(place.Line, place.Column), t.at(place.EndLine, place.EndColumn)}
}

// sourceOffset turns a position into an offset into the text as rules see it, with LF for CRLF.
func (t *text) sourceOffset(p position) int {
	offset := t.offset(p)
	return offset - strings.Count(t.string[:offset], "\r\n")
}

func (t *text) whole() textRange { return textRange{End: t.position(len(t.string))} }

func (p position) before(other position) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Character < other.Character
}

func (r textRange) touches(other textRange) bool {
	return !r.End.before(other.Start) && !other.End.before(r.Start)
}
