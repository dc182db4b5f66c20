package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// claims are the parts of a file that fixes have taken in one pass, sorted.
type claims []diag.Span

// take adds the stretch from a fix's first edit to its last, unless that overlaps another fix's. Such
// a fix waits for the next pass, when its rule has seen the new text.
func (c *claims) take(edits []diag.Edit) bool {
	if len(edits) == 0 {
		return true
	}
	whole := edits[0].Span
	for _, edit := range edits {
		whole = diag.Span{Start: min(whole.Start, edit.Span.Start), End: max(whole.End, edit.Span.End)}
	}
	at, _ := slices.BinarySearchFunc(*c, whole.Start, func(taken diag.Span, start int) int {
		return cmp.Compare(taken.End, start)
	})
	if at < len(*c) && (*c)[at].Start <= whole.End {
		return false
	}
	*c = slices.Insert(*c, at, whole)
	return true
}

// splice makes edits, whose offsets refer to a source's Text, in its Raw bytes. New lines end as the
// line that they are put into does.
func splice(source *diag.Source, edits []diag.Edit) string {
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	raw := source.Raw
	inText, inRaw := 0, len(raw)-len(strings.TrimPrefix(raw, diag.BOM))
	advance := func(offset int) int {
		for ; inText < offset; inText, inRaw = inText+1, inRaw+1 {
			if strings.HasPrefix(raw[inRaw:], "\r\n") {
				inRaw++
			}
		}
		return inRaw
	}
	var out strings.Builder
	copied := 0
	for _, edit := range edits {
		start := advance(edit.Span.Start)
		out.WriteString(raw[copied:start])
		if strings.Contains(edit.Text, "\n") && endsInCRLF(raw, start) {
			edit.Text = strings.ReplaceAll(edit.Text, "\n", "\r\n")
		}
		out.WriteString(edit.Text)
		copied = advance(edit.Span.End)
	}
	return out.String() + raw[copied:]
}

// endsInCRLF looks at the line that holds an offset or, if that has no ending, at the one before.
func endsInCRLF(raw string, offset int) bool {
	end := offset + strings.IndexByte(raw[offset:], '\n')
	if end < offset {
		end = strings.LastIndexByte(raw, '\n')
	}
	return end > 0 && raw[end-1] == '\r'
}
