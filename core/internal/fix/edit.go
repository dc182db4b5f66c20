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

// splice returns a file as a fix leaves it.
func splice(source *diag.Source, fix *diag.Fix) string {
	var out strings.Builder
	copied := 0
	for _, replacement := range fix.Replacements(source) {
		out.WriteString(source.Raw[copied:replacement.StartByte] + replacement.Text)
		copied = replacement.EndByte
	}
	return out.String() + source.Raw[copied:]
}
