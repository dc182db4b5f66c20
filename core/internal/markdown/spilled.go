package markdown

import "github.com/skillvet/skillvet/core/internal/diag"

// Spilled holds the stretches that their author meant to be inside a fence, and that are outside it
// because a nested fence closed it early.
type Spilled []diag.Span

// Spilled finds them in a document.
func (d *Document) Spilled() Spilled {
	var spans Spilled
	open := false
	for i := range d.Blocks {
		block := &d.Blocks[i]
		if open {
			spans[len(spans)-1].End = block.Span.End
			// What was meant to close the sample opens a block that has no language.
			open = !block.Fenced || block.Language != ""
		} else if _, open = d.innerFence(block); open {
			spans = append(spans, block.Span)
		}
	}
	return spans
}

// Contains reports whether an offset is in one of the stretches.
func (s Spilled) Contains(offset int) bool {
	_, found := spanAt(s, offset)
	return found
}
