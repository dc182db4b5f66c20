package markdown

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// maxIndent is how many spaces may stand before a block that is no indented code.
const maxIndent = 3

// readStretches cuts the text at its unindented headings and fences, which end whatever list, quote
// or paragraph is open. Most of the stretches between them are plain and need no syntax tree, which
// makes this several times quicker than readRest. The result is the same, as FuzzStretches checks.
func (b *builder) readStretches(start int) {
	if mayDefineLinks(b.text[start:]) || strings.Contains(b.text[start:], "\r") {
		b.readRest(start)
		return
	}
	for start < len(b.text) {
		if end, ok := b.readFence(start); ok {
			start = end + 1
			continue
		}
		if end, ok := b.readHeading(start); ok {
			start = end + 1
			continue
		}
		end, before := b.nextCut(start), b.mark()
		if !b.readPlain(start, end) {
			if b.readAny(start, end); end < len(b.text) && b.mayGoPast(end) {
				b.rewind(before)
				b.readRest(start)
				return
			}
		}
		start = end
	}
}

// nextCut returns the start of the next heading or fence after the line at an offset.
func (b *builder) nextCut(at int) int {
	for at = b.lineEnd(at) + 1; at < len(b.text); {
		end := b.lineEnd(at)
		line := b.text[at:end]
		if headingLevel(line) > 0 || isFenceLine(line) && strings.Count(line, "`") <= runLength(line) {
			return at
		}
		at = end + 1
	}
	return len(b.text)
}

// mayGoPast reports whether the last block is HTML or a fence that is still open, which a cut does not end.
func (b *builder) mayGoPast(cut int) bool {
	if len(b.Blocks) == 0 {
		return false
	}
	last := &b.Blocks[len(b.Blocks)-1]
	return last.Kind == HTML && last.Span.End+len("\n") >= cut ||
		last.Fenced && (last.Span.End == last.Content.End || last.Span.End > cut)
}

func runLength(line string) int {
	return len(line) - len(strings.TrimLeft(line, line[:min(len(line), 1)]))
}

func isFenceLine(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

func headingLevel(line string) int {
	const deepest = 6
	if !strings.HasPrefix(line, "#") {
		return 0
	}
	if level := runLength(line); level <= deepest && strings.HasPrefix(line[level:], " ") {
		return level
	}
	return 0
}

// readHeading adds the heading at an offset if it has no markup, and returns the end of its line.
func (b *builder) readHeading(start int) (end int, ok bool) {
	line := diag.Span{Start: start, End: b.lineEnd(start)}
	level := headingLevel(b.text[start:line.End])
	if level == 0 {
		return 0, false
	}
	content := b.trimmed(diag.Span{Start: start + level + 1, End: line.End})
	title := b.text[content.Start:content.End]
	if title == "" || title != strings.TrimSpace(title) || strings.ContainsAny(title, "#`[<\\\x00") ||
		strings.Contains(title, "&") && strings.Contains(title, ";") {
		return 0, false
	}
	b.addTopLevel(Block{
		Kind: Heading, Span: line, Content: content, Details: &Details{Level: level, Title: title, paddedTitle: title},
	})
	return line.End, true
}

// readFence adds the fence at an offset if it is closed, and returns the end of its closing line.
func (b *builder) readFence(start int) (end int, ok bool) {
	opening := b.text[start:b.lineEnd(start)]
	if !isFenceLine(opening) {
		return 0, false
	}
	fence, first := opening[:runLength(opening)], start+len(opening)+1
	info := opening[len(fence):]
	if strings.ContainsFunc(info, func(r rune) bool { return r < ' ' || r > '~' || r == '`' || r == '\\' || r == '&' }) {
		return 0, false
	}
	for at := first; at < len(b.text); at = end + 1 {
		found := strings.Index(b.text[at:], fence)
		if found < 0 {
			break
		}
		lineStart := at + strings.LastIndexByte(b.text[at:at+found], '\n') + 1
		end = b.lineEnd(at + found)
		indent, after := b.text[lineStart:at+found], strings.TrimLeft(b.text[at+found:end], fence[:1])
		if len(indent) > maxIndent || strings.Trim(indent, " ") != "" || strings.TrimSpace(after) != "" {
			continue
		}
		if lineStart == first || strings.Trim(after, " ") != "" {
			break
		}
		language, _, _ := strings.Cut(strings.TrimSpace(info), " ")
		content := diag.Span{Start: first, End: lineStart - 1}
		b.lineBuffer = b.appendLines(b.lineBuffer[:0], content)
		b.addTopLevel(Block{
			Kind: Code, Fenced: true, Span: diag.Span{Start: start, End: end}, Content: content,
			Details: &Details{Language: strings.ToLower(language), Lines: slices.Clone(b.lineBuffer)},
		})
		return end, true
	}
	return 0, false
}

func (b *builder) addTopLevel(block Block) {
	block.Group = b.groups
	b.Blocks, b.groups = append(b.Blocks, block), b.groups+1
}

// mark is how much a builder holds at some time.
type mark struct{ blocks, groups, links, codeSpans, comments, htmlIDs int }

func (b *builder) mark() mark {
	return mark{len(b.Blocks), b.groups, len(b.Links), len(b.CodeSpans), len(b.Comments), len(b.htmlIDs)}
}

func (b *builder) rewind(to mark) {
	b.Blocks, b.groups, b.Links = b.Blocks[:to.blocks], to.groups, b.Links[:to.links]
	b.CodeSpans, b.Comments, b.htmlIDs = b.CodeSpans[:to.codeSpans], b.Comments[:to.comments], b.htmlIDs[:to.htmlIDs]
}
