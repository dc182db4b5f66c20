package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func wholeFile(shown string) diag.Place {
	return diag.Place{Path: shown, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}

// excerptBytes is how much of a line is kept on each side of a fault, and of the fault itself.
const excerptBytes = 240

// place turns a span into lines and columns. The result shares no memory with the file.
func (p *Pass) place(file *unit.File, span diag.Span) diag.Place {
	if span == (diag.Span{}) || file.Text() == nil {
		return wholeFile(file.Shown())
	}
	source := file.Text()
	place := source.Place(span)
	place.Path = file.Shown()
	if p.redacted.of != source {
		p.redacted.of, p.redacted.text = source, secret.Redact(source.Text)
	}
	text, line := p.redacted.text, source.LineAt(span.Start)
	from := max(line.Start, runeStart(text, span.Start-excerptBytes))
	end := min(line.End, span.End, runeStart(text, span.Start+excerptBytes))
	kept := strings.Clone(text[from:min(line.End, runeStart(text, end+excerptBytes))])
	start, end := min(span.Start-from, len(kept)), max(end, span.Start)-from
	place.Excerpt = diag.Excerpt{
		Before: kept[:start], Fault: kept[start:min(end, len(kept))], After: kept[min(end, len(kept)):],
	}
	return place
}

// runeStart moves an offset into the text, and forward to the start of a character.
func runeStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}

// spellOut completes a fix for the file that it changes, and returns its edits as reports give them.
func spellOut(fix *diag.Fix, file *unit.File) []diag.Replacement {
	fix.File = file.Target.Path
	source := file.Text()
	if source == nil {
		return []diag.Replacement{}
	}
	if len(fix.Edits) > 0 {
		fix.Checksum = source.Checksum()
	}
	edits := fix.Replacements(source)
	if slices.ContainsFunc(edits, func(edit diag.Replacement) bool { return secret.Redact(edit.Text) != edit.Text }) {
		return []diag.Replacement{}
	}
	for i := range edits {
		edits[i].Path, edits[i].Text = file.Shown(), strings.Clone(edits[i].Text)
	}
	return edits
}
