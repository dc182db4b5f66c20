package markdown

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// plainReader reads paragraphs, tables, rules and lists with no markup but code spans and plain links.
// It gives up on anything else, which is then left to goldmark.
type plainReader struct {
	*builder
	items []item
	// inParagraph tells that the last block takes more lines.
	inParagraph bool
}

// item is a list item that is still open.
type item struct {
	// marker is the bullet, or the character after the number.
	marker byte
	// column is where its content starts.
	column int
}

// readPlain adds the blocks of a stretch, or adds nothing and reports false.
func (b *builder) readPlain(start, end int) bool {
	before, r := b.mark(), plainReader{builder: b, items: b.itemBuffer[:0]}
	isPlain := true
	for at := start; at < end && isPlain; {
		line := diag.Span{Start: at, End: b.lineEnd(at)}
		isPlain, at = r.line(line), line.End+1
	}
	for i := before.blocks; i < len(b.Blocks) && isPlain; i++ {
		isPlain = b.readInlines(b.Blocks[i].Content)
	}
	if !isPlain {
		b.rewind(before)
	}
	return isPlain
}

func (r *plainReader) line(line diag.Span) bool {
	written := r.text[line.Start:line.End]
	text := strings.TrimLeft(written, " ")
	if text == "" {
		r.inParagraph = false
		return true
	}
	column, depth := len(written)-len(text), 0
	indent := column
	for ; depth < len(r.items) && r.items[depth].column <= column; depth++ {
		indent = column - r.items[depth].column
	}
	line.Start += column
	width := markerWidth(text)
	switch {
	case written == "---" && !r.inParagraph:
		r.items = r.items[:0]
		content := diag.Span{Start: line.Start, End: line.Start}
		r.addTopLevel(Block{Kind: Rule, Span: line, Content: content, Details: noDetails})
	case indent > maxIndent || !startsText(text[width:]):
		return false
	case width > 0:
		return r.openItem(line, item{marker: text[width-2], column: column + width}, width, depth)
	case r.inParagraph:
		last := &r.Blocks[len(r.Blocks)-1]
		last.Span.End, last.Content.End = line.End, r.trimmed(line).End
	default:
		if r.items = r.items[:depth]; depth == 0 {
			r.groups++
		}
		r.openParagraph(line, false)
	}
	return true
}

func (r *plainReader) openItem(line diag.Span, opened item, width, depth int) bool {
	isSibling := depth < len(r.items) && r.items[depth].marker == opened.marker
	// Only the number 1 starts a list in the middle of a paragraph.
	if r.inParagraph && !isSibling && opened.marker == '.' && !strings.HasPrefix(r.text[line.Start:], "1.") {
		return false
	}
	if depth == 0 && !isSibling {
		r.groups++
	}
	r.items = append(r.items[:depth], opened)
	line.Start += width
	r.openParagraph(line, true)
	return true
}

func (r *plainReader) openParagraph(line diag.Span, opensItem bool) {
	block := Block{
		Span: line, Content: r.trimmed(line), Group: r.groups - 1, ListDepth: len(r.items), OpensItem: opensItem,
		Details: noDetails,
	}
	if len(r.items) > 0 {
		if block.Container = BulletList; r.items[0].marker == '.' {
			block.Container = NumberedList
		}
	}
	r.Blocks, r.inParagraph = append(r.Blocks, block), true
}

func (b *builder) trimmed(line diag.Span) diag.Span {
	line.End = line.Start + len(strings.TrimRight(b.text[line.Start:line.End], " \t"))
	return line
}

// markerWidth returns the length of the "- " or "12. " that opens a line, or 0.
func markerWidth(text string) int {
	if len(text) > 1 && text[1] == ' ' && (text[0] == '-' || text[0] == '*' || text[0] == '+') {
		return len("- ")
	}
	if digits := countDigits(text); digits > 0 && digits <= len("999") && strings.HasPrefix(text[digits:], ". ") {
		return digits + len(". ")
	}
	return 0
}

func countDigits(text string) int {
	count := 0
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return count
}

// startsText reports whether a line can open no block but a paragraph.
func startsText(line string) bool {
	if line == "" {
		return false
	}
	endsMarker := func(at int) bool { return at == len(line) || line[at] <= ' ' }
	switch line[0] {
	case '#', '>', '<':
		return false
	case '`', '~':
		return !isFenceLine(line)
	case '-', '*', '+', '_', '=':
		return !endsMarker(1) && strings.Trim(line, "-*_= \t") != ""
	}
	if digits := countDigits(line); digits > 0 && digits < len(line) && (line[digits] == '.' || line[digits] == ')') {
		return !endsMarker(digits + 1)
	}
	return line[0] > ' '
}

// readInlines adds the code spans and links of a paragraph. It reports false if there may be a tag or
// a link that is not plain, or if a span is not closed on its line.
func (b *builder) readInlines(content diag.Span) bool {
	text, open := b.text[:content.End], -1
	for at := content.Start; at < len(text); at++ {
		if !isInlineMark[text[at]] {
			continue
		}
		switch rest := text[at+1:]; text[at] {
		case '\\':
			at++
		case '[':
			open = at
		case ']':
			if strings.HasPrefix(rest, "(") {
				target, isPlain := plainTarget(rest[1:])
				if !isPlain || open < 0 || strings.HasSuffix(text[:open], "!") {
					return false
				}
				span := diag.Span{Start: at + len("]("), End: at + len("](") + len(target)}
				b.Links, at = append(b.Links, Link{Target: target, Span: span, Start: open}), span.End
			}
			open = -1
		case '<':
			if rest != "" && rest[0] != ' ' && (countDigits(rest) == 0 || mayBeAddress(rest)) {
				return false
			}
		default:
			code, after, isClosed := strings.Cut(rest, "`")
			if !isClosed || code == "" || code[0] == ' ' || strings.HasPrefix(after, "`") || strings.Contains(code, "\n") {
				return false
			}
			b.CodeSpans = append(b.CodeSpans, diag.Span{Start: at + 1, End: at + 1 + len(code)})
			at += len(code) + 1
		}
	}
	return true
}

var isInlineMark = [256]bool{'\\': true, '[': true, ']': true, '<': true, '`': true}

// plainTarget returns the text before a link's ")", if that has no title and nothing to decode.
func plainTarget(text string) (string, bool) {
	end := strings.IndexFunc(text, func(r rune) bool {
		return r <= ' ' || r > '~' || r == '(' || r == ')' || r == '<' || r == '\\' || r == '&'
	})
	if end <= 0 || text[end] != ')' {
		return "", false
	}
	return text[:end], true
}

// mayBeAddress tells the "<5@example.com>" of a link from "<5 seconds".
func mayBeAddress(text string) bool {
	end := strings.IndexAny(text, "@ <\n")
	return end >= 0 && text[end] == '@'
}
