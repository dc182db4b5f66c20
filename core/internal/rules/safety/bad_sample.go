package safety

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxLabelDistance is how many bytes a label may stand above its sample: about five lines of code.
const maxLabelDistance = 400

// sampleCues show that a prohibition is about the code below. "Never share this" may stand over a real key.
var sampleCues = prose.NewPhrases("do this|do:|hardcode|hard-code|hardcoded|hard-coded|hardcoding|hard-coding")

// isInBadSample reports whether a place is in a Markdown code block that shows the wrong way. The
// nearest label decides: a comment in the block, then its lead-in, then its heading.
func isInBadSample(file *unit.File, span diag.Span) bool {
	if !file.IsMarkdown() || file.Markdown() == nil || !file.Markdown().InCodeBlock(span.Start) {
		return false
	}
	text, doc := file.Text().Text, file.Markdown()
	block := doc.BlockAt(span.Start)
	start := min(max(doc.Blocks[block].Content.Start, span.Start-maxLabelDistance), span.Start)
	rest, _, _ := strings.Cut(text[span.End:min(span.End+prose.Reach, len(text))], "\n")
	var labels []string
	for _, line := range slices.Backward(strings.Split(text[start:span.Start]+rest, "\n")) {
		labels = append(labels, commentIn(line))
	}
	page := prose.Read(text, doc)
	for _, label := range append(labels, page.LeadIn(block), page.Heading(block)) {
		if words := prose.WordsOf(label); prose.IsWarningHeading(label) {
			return !prose.Prohibition.Starts(words) || len(words) <= len([]string{"don't", ":"}) || sampleCues.In(words)
		}
		if prose.Recommends(label) {
			return false
		}
	}
	return false
}

// commentIn returns the text of a line's comment, or "".
func commentIn(line string) string {
	for _, mark := range []string{" #", " //", " /*", " -- ", " <!--"} {
		if _, comment, found := strings.Cut(" "+line, mark); found {
			return comment
		}
	}
	return ""
}
