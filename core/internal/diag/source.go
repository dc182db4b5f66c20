// Package diag holds positions, findings and edits, and makes untrusted text safe to print.
package diag

import (
	"hash/crc32"
	"sort"
	"strings"
	"unicode/utf8"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\uFEFF"

// Span is a half-open range of byte offsets into a [Source]'s Text.
type Span struct{ Start, End int }

// Len is the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Contains reports whether the byte at offset is in the span.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Source is the text of one file. It is not safe for concurrent use.
type Source struct {
	// Raw is the file as stored.
	Raw string
	// Text is Raw without a byte-order mark and with CRLF as LF, so that no rule has to know of
	// either. Every offset refers to Text.
	Text string

	checksum   uint32
	lineStarts []int
	// last is the latest position asked for. Counting on from it keeps a long line with many
	// findings linear.
	last struct{ offset, line, column int }
}

// NewSource wraps the contents of a file.
func NewSource(raw string) *Source {
	return &Source{Raw: raw, Text: strings.ReplaceAll(strings.TrimPrefix(raw, BOM), "\r\n", "\n")}
}

// IsUTF16 reports whether a file's contents start with the byte-order mark of UTF-16.
func IsUTF16(raw string) bool {
	return strings.HasPrefix(raw, "\xFF\xFE") || strings.HasPrefix(raw, "\xFE\xFF")
}

// HasBOM reports whether the file starts with a byte-order mark.
func (s *Source) HasBOM() bool { return strings.HasPrefix(s.Raw, BOM) }

// Checksum tells one version of a file from another.
func (s *Source) Checksum() uint32 {
	if s.checksum == 0 {
		s.checksum = crc32.ChecksumIEEE([]byte(s.Raw))
	}
	return s.checksum
}

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start:span.End] }

// LineNumber returns the 1-based line that holds offset.
func (s *Source) LineNumber(offset int) int {
	return sort.SearchInts(s.starts(), offset+1)
}

// Position returns the 1-based line and column of offset. Columns count code points.
func (s *Source) Position(offset int) (line, column int) {
	line = s.LineNumber(offset)
	from, column := s.lineStarts[line-1], 1
	if s.last.line == line && s.last.offset <= offset {
		from, column = s.last.offset, s.last.column
	}
	column += utf8.RuneCountInString(s.Text[from:offset])
	s.last.offset, s.last.line, s.last.column = offset, line, column
	return line, column
}

// Place returns the lines and columns of a span. Its Path is left empty.
func (s *Source) Place(span Span) (place Place) {
	place.Line, place.Column = s.Position(span.Start)
	place.EndLine, place.EndColumn = s.Position(span.End)
	return place
}

// LineAt returns the line that holds offset, without its newline.
func (s *Source) LineAt(offset int) Span { return s.Line(s.LineNumber(offset)) }

// Line returns a 1-based line, or else the last one, without its newline.
func (s *Source) Line(line int) Span {
	if line = min(line, len(s.starts())); line == len(s.lineStarts) {
		return Span{s.lineStarts[line-1], len(s.Text)}
	}
	return Span{s.lineStarts[line-1], s.lineStarts[line] - 1}
}

func (s *Source) starts() []int {
	if s.lineStarts == nil {
		s.lineStarts = make([]int, 1, strings.Count(s.Text, "\n")+1)
		offset := 0
		for line := range strings.Lines(s.Text) {
			if offset += len(line); line[len(line)-1] == '\n' {
				s.lineStarts = append(s.lineStarts, offset)
			}
		}
	}
	return s.lineStarts
}
