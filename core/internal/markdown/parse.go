package markdown

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Parse reads the Markdown that begins at offset start of a file's [diag.Source.Text]. Its only
// error is a [diag.LimitError].
func Parse(source string, start int) (*Document, error) {
	if err := checkLimits(source[start:]); err != nil {
		return nil, err
	}
	return parseWith(source, start, (*builder).readStretches), nil
}

// scratchBlocks are lists to collect blocks in, so that a document's own is allocated only once.
var scratchBlocks = sync.Pool{New: func() any { return new([]Block) }}

func parseWith(source string, start int, read func(b *builder, start int)) *Document {
	scratch := scratchBlocks.Get().(*[]Block)
	defer scratchBlocks.Put(scratch)
	b := &builder{Document: &Document{text: source, Blocks: (*scratch)[:0]}, definitions: map[string]Link{}}
	read(b, start)
	b.placeReferences()
	*scratch, b.Blocks = b.Blocks, append([]Block{}, b.Blocks...)
	clear(*scratch)
	return b.Document
}

type builder struct {
	*Document
	// groups counts the top-level blocks so far.
	groups int
	// source is the part of the text that goldmark was given, and base is its offset.
	base   int
	source []byte

	definitions map[string]Link
	references  []reference
	// These buffers are reused for each stretch and each fence.
	itemBuffer [8]item
	lineBuffer []diag.Span
}

// readAny has goldmark read a part of the text that starts at the top level.
func (b *builder) readAny(start, end int) {
	b.base, b.source = start, util.StringToReadOnlyBytes(b.text[start:end])
	for node := commonMark().Parse(b.source).FirstChild(); node != nil; node = node.NextSibling() {
		b.block(node, Block{Container: containerOf(node), Group: b.groups, Details: noDetails})
		b.groups++
	}
}

func (b *builder) readRest(start int) { b.readAny(start, len(b.text)) }

type reference struct {
	label string
	start int
	image bool
}

func containerOf(node ast.Node) Container {
	switch node := node.(type) {
	case *ast.List:
		if node.IsOrdered() {
			return NumberedList
		}
		return BulletList
	case *ast.Blockquote:
		return Quote
	}
	return TopLevel
}

func (b *builder) span(start, stop int) diag.Span {
	return diag.Span{Start: b.base + start, End: b.base + stop}
}

func (b *builder) lineEnd(offset int) int {
	if length := strings.IndexByte(b.text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(b.text)
}

// cover spans a run of lines, without the last newline.
func (b *builder) cover(lines []text.Segment, orAt int) diag.Span {
	if len(lines) == 0 {
		return diag.Span{Start: orAt, End: orAt}
	}
	span := b.span(lines[0].Start, lines[len(lines)-1].Stop)
	if span.Len() > 0 && b.text[span.End-1] == '\n' {
		span.End--
	}
	return span
}

// block adds a node's leaves. The fields that say where they sit are already set in block.
func (b *builder) block(node ast.Node, block Block) {
	start := min(b.base+max(node.Pos(), 0), len(b.text))
	switch node := node.(type) {
	case *ast.Paragraph:
		block.Content = b.cover(node.Source(), start)
		start = block.Content.Start
		b.inlines(node)
	case *ast.Heading:
		block.Kind, block.Content = Heading, b.cover(node.Source(), b.lineEnd(start))
		var title strings.Builder
		b.writeText(&title, node)
		block.Details = &Details{Level: node.Level, Title: strings.TrimSpace(title.String()), paddedTitle: title.String()}
		b.inlines(node)
	case *ast.CodeBlock:
		b.code(node, block, start)
		return
	case *ast.HTMLBlock:
		block.Kind, block.Content = HTML, b.cover(node.Value.Segments(), start)
		b.html(block.Content)
	case *ast.ThematicBreak:
		block.Kind, block.Content = Rule, diag.Span{Start: start, End: start}
	case *ast.LinkReferenceDefinition:
		link := b.link(node.Destination, start)
		block.Kind, block.Content = Definition, diag.Span{Start: start, End: max(link.Span.End, start)}
		if label := b.label(node.Label); b.definitions[label].Target == "" {
			b.definitions[label] = link
		}
	default:
		if _, isItem := node.(*ast.ListItem); isItem {
			block.ListDepth++
			block.OpensItem = true
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			b.block(child, block)
			block.OpensItem = false
		}
		return
	}
	block.Span = diag.Span{Start: min(start, block.Content.Start), End: b.lineEnd(block.Content.End)}
	b.Blocks = append(b.Blocks, block)
}

func (b *builder) code(node *ast.CodeBlock, block Block, start int) {
	segments := node.Value.Segments()
	block.Kind, block.Fenced = Code, node.CodeBlockKind == ast.CodeBlockKindFenced
	block.Content = b.cover(segments, b.lineEnd(start))
	block.Span = diag.Span{Start: min(start, block.Content.Start), End: block.Content.End}
	lines := strings.Count(b.text[block.Content.Start:block.Content.End], "\n") + 1
	block.Details = &Details{Lines: make([]diag.Span, 0, lines)}
	for i := range segments {
		block.Lines = b.appendLines(block.Lines, b.cover(segments[i:i+1], 0))
	}
	if block.Fenced {
		language, _ := node.Language(b.source)
		block.Language = strings.ToLower(language)
		// goldmark does not say how a fence ended: by a closing line, its container or the file.
		next := min(block.Content.End+1, len(b.text))
		if line := strings.Trim(b.text[next:b.lineEnd(next)], " \t>"); len(line) >= 3 && strings.Trim(line, "`~") == "" {
			block.Span.End = b.lineEnd(next)
		} else {
			block.Unclosed = strings.TrimSpace(b.text[next:]) == ""
		}
	}
	b.Blocks = append(b.Blocks, block)
}

func (b *builder) appendLines(lines []diag.Span, run diag.Span) []diag.Span {
	for line := range strings.SplitSeq(b.text[run.Start:run.End], "\n") {
		lines = append(lines, diag.Span{Start: run.Start, End: run.Start + len(line)})
		run.Start += len(line) + 1
	}
	return lines
}

func (b *builder) inlines(parent ast.Node) {
	// Images nest without limit, so this walk does not recurse.
	for node := parent.FirstChild(); node != nil; node = following(node, parent) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			if indices := node.Value.Indices(); len(indices) > 0 {
				b.CodeSpans = append(b.CodeSpans, b.span(indices[0].Start, indices[len(indices)-1].Stop))
			}
		case *ast.RawHTML:
			if indices := node.Value.Indices(); len(indices) > 0 {
				b.html(b.span(indices[0].Start, indices[len(indices)-1].Stop))
			}
		case *ast.Link:
			b.addLink(node.Destination, node.Reference, b.base+node.Pos(), false)
		case *ast.Image:
			b.addLink(node.Destination, node.Reference, b.base+node.Pos(), true)
		}
	}
}

// following returns the next node below root in document order, or nil.
func following(node, root ast.Node) ast.Node {
	if child := node.FirstChild(); child != nil {
		return child
	}
	for ; node != root; node = node.Parent() {
		if next := node.NextSibling(); next != nil {
			return next
		}
	}
	return nil
}

func (b *builder) writeText(out *strings.Builder, parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = following(node, parent) {
		if _, isAltText := node.Parent().(*ast.Image); isAltText {
			continue
		}
		switch node := node.(type) {
		case *ast.Text:
			out.WriteString(node.Value.Value(b.source))
		case *ast.CodeSpan:
			out.WriteString(node.Value.Value(b.source))
		case *ast.AutoLink:
			out.WriteString(node.Label.Value(b.source))
		}
	}
}

func (b *builder) link(destination text.SingleLineValue, start int) Link {
	link := Link{Target: destination.Value(b.source), Span: diag.Span{Start: start, End: start}, Start: start}
	if !destination.IsOwned() && !destination.IsEmpty() {
		link.Span = b.span(destination.Index().Start, destination.Index().Stop)
	}
	return link
}

func (b *builder) label(label text.MultiLineValue) string {
	return util.ToLinkReference(label.Bytes(b.source))
}

func (b *builder) addLink(destination text.SingleLineValue, used *ast.ReferenceLink, start int, image bool) {
	if used != nil {
		b.references = append(b.references, reference{b.label(used.Value), start, image})
		return
	}
	link := b.link(destination, start)
	link.Image = image
	b.Links = append(b.Links, link)
}

// placeReferences adds the definitions that are used. An unused one is often a comment.
func (b *builder) placeReferences() {
	for _, used := range b.references {
		if link, defined := b.definitions[used.label]; defined {
			link.Start, link.Image = used.start, used.image
			b.Links = append(b.Links, link)
			delete(b.definitions, used.label)
		}
	}
	slices.SortStableFunc(b.Links, func(x, y Link) int { return x.Span.Start - y.Span.Start })
}
