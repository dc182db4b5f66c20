// Package markdown reduces a CommonMark file to the flat, positioned model that rules read.
package markdown

import (
	"sort"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Kind is the type of a block.
type Kind uint8

// The kinds of block. A table is a Paragraph whose lines hold pipes.
const (
	Paragraph Kind = iota
	Heading
	Code
	HTML
	Rule
	Definition // of a link reference
)

// Container is what a block sits in, at the top level of the document.
type Container uint8

// The containers.
const (
	TopLevel Container = iota
	BulletList
	NumberedList
	Quote
)

// Document is a parsed file. Every list is in source order, and offsets refer to the whole file.
type Document struct {
	// Blocks are the leaf blocks; lists and quotes show only in their fields.
	Blocks []Block
	Links  []Link
	// CodeSpans are the contents of inline code, without the backticks.
	CodeSpans []diag.Span
	// Comments are HTML comments outside code, with their delimiters.
	Comments []diag.Span

	text    string
	htmlIDs []string
	anchors *Anchors
}

// Block is a paragraph, heading, code block or other leaf.
type Block struct {
	Kind      Kind
	Container Container
	// OpensItem marks the first block of a list item.
	OpensItem bool
	// Unclosed marks a fence that runs to the end of the file.
	Fenced, Unclosed bool

	// Span is the whole block, with a heading's hashes and a code block's fences.
	Span diag.Span
	// Content is the block without them.
	Content diag.Span

	// Group numbers the top-level blocks, so every block of one list or quote has the same.
	Group int
	// ListDepth counts the lists around the block.
	ListDepth int

	// Details is never nil. Most blocks have none, and share an empty one.
	*Details
}

var noDetails = &Details{}

// Details are what only a heading or a code block has.
type Details struct {
	// Level is a heading's, from 1 to 6. Title is its text without links, tags and backticks.
	Level int
	Title string
	// paddedTitle keeps the blanks next to an image or a tag at either end, which GitHub makes hyphens.
	paddedTitle string

	// Language is the first word after an opening fence, in lower case.
	Language string
	// Lines are a code block's lines, without indentation, quote markers and newlines.
	Lines []diag.Span
}

// Link is an inline, reference-style, image or HTML link. A reference stands at its definition,
// once however often it is used.
type Link struct {
	// Target has Markdown's escapes and entities decoded, but not percent escapes.
	Target string
	// Span is the target as written.
	Span diag.Span
	// Start is where the link itself begins: the first use of a reference.
	Start int
	Image bool
}

// BlockAt returns the index of the last block that starts at or before offset, or -1.
func (d *Document) BlockAt(offset int) int {
	return sort.Search(len(d.Blocks), func(i int) bool { return d.Blocks[i].Span.Start > offset }) - 1
}

// InCodeBlock reports whether offset is inside a fenced or indented block.
func (d *Document) InCodeBlock(offset int) bool {
	i := d.BlockAt(offset)
	return i >= 0 && d.Blocks[i].Kind == Code && d.Blocks[i].Span.Contains(offset)
}

// CodeSpanAt returns the inline code that holds offset.
func (d *Document) CodeSpanAt(offset int) (diag.Span, bool) { return spanAt(d.CodeSpans, offset) }

// InComment reports whether offset is inside an HTML comment.
func (d *Document) InComment(offset int) bool {
	_, found := spanAt(d.Comments, offset)
	return found
}

func spanAt(spans []diag.Span, offset int) (diag.Span, bool) {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	if i < len(spans) && spans[i].Contains(offset) {
		return spans[i], true
	}
	return diag.Span{}, false
}

// NestedFence returns the offset of the first line that opens a fence inside a fence of the same
// length. Its closing line ends the outer fence, which turns code and prose inside out from there on.
func (d *Document) NestedFence() (int, bool) {
	for i := range d.Blocks {
		if at, found := d.innerFence(&d.Blocks[i]); found {
			return at, true
		}
	}
	return 0, false
}

// innerFence is [Document.NestedFence] for one block.
func (d *Document) innerFence(block *Block) (int, bool) {
	if !block.Fenced {
		return 0, false
	}
	opening := d.text[block.Span.Start:block.Span.End]
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, "`~"))]
	for _, line := range block.Lines {
		if rest, opens := strings.CutPrefix(d.text[line.Start:line.End], fence); opens && rest != "" &&
			!strings.ContainsAny(rest, "`~") {
			return line.Start, true
		}
	}
	return 0, false
}
