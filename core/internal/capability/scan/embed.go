package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// Embed analyses code that stands at a place in the text, though perhaps quoted or with variables filled in.
func (s *Scanner) Embed(language command.Language, code string, at diag.Span, spawned bool) {
	if s.depth == maxEmbedding {
		s.Refuse(at)
		return
	}
	if !s.Spend(PieceCost+len(code)+(at.End-at.Start)/SearchDiscount, at) {
		return
	}
	inner := s.Piece(code)
	inner.Spawned, inner.Inherited, inner.depth = spawned, s.Inherited, s.depth+1
	inner.Scan(language)
	s.marks |= inner.marks
	s.Unexamined = cmp.Or(s.Unexamined, inner.Unexamined)

	if len(inner.Found)+len(inner.Imports) == 0 {
		return
	}
	place := s.placer(code, at)
	for _, evidence := range inner.Found {
		outer := place(diag.Span{Start: evidence.Start, End: evidence.End})
		evidence.Start, evidence.End = outer.Start, outer.End
		s.Found = append(s.Found, evidence)
	}
	for _, dependency := range inner.Imports {
		dependency.Start = place(diag.Span{Start: dependency.Start, End: dependency.Start}).Start
		s.Imports = append(s.Imports, dependency)
	}
}

// placer maps offsets in embedded code to the text: exactly where the code stands as written, by
// line where only the lines agree, and otherwise to the whole place.
func (s *Scanner) placer(code string, at diag.Span) func(diag.Span) diag.Span {
	const quoteRoom = 16
	written := s.Text[at.Start:at.End]
	if len(written) <= len(code)+quoteRoom {
		if n := strings.Index(written, code); n >= 0 {
			return func(inner diag.Span) diag.Span {
				return diag.Span{Start: at.Start + n + inner.Start, End: at.Start + n + inner.End}
			}
		}
	}
	innerLines, outerLines := LineStarts(code), LineStarts(written)
	if extra := len(outerLines) - len(innerLines); len(innerLines) == 1 || extra < 0 || extra > 1 {
		return func(diag.Span) diag.Span { return at }
	}
	outerLines = append(outerLines, len(written)+1)
	return func(inner diag.Span) diag.Span {
		next, _ := slices.BinarySearch(innerLines, inner.Start+1)
		return diag.Span{Start: at.Start + outerLines[next-1], End: at.Start + outerLines[next] - 1}
	}
}

// LineStarts returns the offset of each line of a text.
func LineStarts(text string) []int {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}
