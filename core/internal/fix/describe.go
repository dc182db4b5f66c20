package fix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
)

// maxShown is the most characters of new text that the log shows.
const maxShown = 160

// describe says what a fix does to a file, as one line that is not yet safe to print.
func describe(source *diag.Source, fix *diag.Fix) string {
	var deeds []string
	if len(fix.Edits) > 0 {
		deeds = append(deeds, describeEdits(source, fix.Edits))
	}
	if fix.DropBOM {
		deeds = append(deeds, "removed the byte-order mark")
	}
	if fix.UnixLineEndings {
		deeds = append(deeds, "changed each CRLF to LF")
	}
	if fix.Executable {
		deeds = append(deeds, "set the execute bit")
	}
	return strings.Join(deeds, ", and ")
}

// describeEdits gives the new text from the first edit to the last.
func describeEdits(source *diag.Source, edits []diag.Edit) string {
	edits = slices.SortedStableFunc(slices.Values(edits), func(a, b diag.Edit) int {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
	whole := diag.Span{Start: edits[0].Span.Start, End: edits[len(edits)-1].Span.End}
	var out strings.Builder
	copied := whole.Start
	for _, edit := range edits {
		out.WriteString(source.Text[copied:edit.Span.Start] + edit.Text)
		copied = edit.Span.End
	}
	switch {
	case out.Len() > 0:
		return "wrote " + excerpt(out.String())
	case strings.TrimSpace(source.Slice(whole)) == "":
		return "removed the blank space"
	}
	return "removed " + excerpt(source.Slice(whole))
}

// excerpt puts text on one line. It keeps both ends of a long one, which is where quotes are added.
func excerpt(text string) string {
	shown := []rune(strings.Join(strings.Fields(secret.Redact(text)), " "))
	if len(shown) <= maxShown {
		return string(shown)
	}
	return string(shown[:maxShown/2]) + "…" + string(shown[len(shown)-maxShown/2:])
}
