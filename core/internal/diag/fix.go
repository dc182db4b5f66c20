package diag

import (
	"cmp"
	"slices"
	"strings"
)

// Fix is a change to one file that needs no guess.
type Fix struct {
	// File is the file's real FS path. Left empty, it is the file of the finding.
	File string
	// Checksum is the [Source.Checksum] of the text that the edits were made for. The runner fills it in.
	Checksum uint32
	// Edits do not overlap, and their offsets refer to the file's [Source.Text].
	Edits []Edit
	// DropBOM, UnixLineEndings and Executable are changes that Text does not show.
	DropBOM, UnixLineEndings, Executable bool
}

// Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Replace is the fix that makes one edit.
func Replace(span Span, text string) *Fix { return &Fix{Edits: []Edit{{span, text}}} }

// Replacement is an edit as reports give it: a range of the stored file, and the text to put there.
type Replacement struct {
	Place
	// StartByte and EndByte count from 0 in the file as stored, so they include a byte-order mark.
	StartByte int    `json:"start_byte"`
	EndByte   int    `json:"end_byte"`
	Text      string `json:"text"`
}

// Replacements spells out what a fix does to a file's text, in order. Their Path is left empty.
func (f *Fix) Replacements(source *Source) []Replacement {
	replacements := []Replacement{}
	if f.DropBOM && source.HasBOM() {
		replacements = append(replacements, Replacement{Place: source.Place(Span{}), EndByte: len(BOM)})
	}
	if f.UnixLineEndings {
		start := len(source.Raw) - len(strings.TrimPrefix(source.Raw, BOM))
		return append(replacements,
			Replacement{source.Place(Span{End: len(source.Text)}), start, len(source.Raw), source.Text})
	}
	byStart := func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) }
	rawOffset := source.rawOffsets()
	for _, edit := range slices.SortedStableFunc(slices.Values(f.Edits), byStart) {
		start, end := rawOffset(edit.Span.Start), rawOffset(edit.Span.End)
		// New lines end as the line that they are put into does.
		if strings.Contains(edit.Text, "\n") && endsInCRLF(source.Raw, start) {
			edit.Text = strings.ReplaceAll(edit.Text, "\n", "\r\n")
		}
		replacements = append(replacements, Replacement{source.Place(edit.Span), start, end, edit.Text})
	}
	return replacements
}

// rawOffsets returns a function that turns rising offsets into Text into offsets into Raw.
func (s *Source) rawOffsets() func(offset int) int {
	inText, inRaw := 0, len(s.Raw)-len(strings.TrimPrefix(s.Raw, BOM))
	if len(s.Raw)-inRaw == len(s.Text) {
		return func(offset int) int { return inRaw + offset }
	}
	return func(offset int) int {
		for ; inText < offset; inText, inRaw = inText+1, inRaw+1 {
			if strings.HasPrefix(s.Raw[inRaw:], "\r\n") {
				inRaw++
			}
		}
		return inRaw
	}
}

// endsInCRLF looks at the line that holds an offset or, if that has no ending, at the one before.
func endsInCRLF(raw string, offset int) bool {
	end := offset + strings.IndexByte(raw[offset:], '\n')
	if end < offset {
		end = strings.LastIndexByte(raw, '\n')
	}
	return end > 0 && raw[end-1] == '\r'
}
