package prose

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// Reach is how many bytes from a place its words are read, which keeps a huge line linear.
const Reach = 240

// Page is the prose of one Markdown file. Blocks are named by their index in the document. A Page
// is not safe for concurrent use.
type Page struct {
	text string
	doc  *markdown.Document
	// outline has an entry for each block, once one is asked for.
	outline []position
}

// position is where a block stands in its page.
type position struct {
	// heading and leadIn are blocks, or -1.
	heading, leadIn int
	// columns are the titles of a table, and nil for any other block.
	columns []string
}

// Read takes a file's text and its parsed form. It does no work until it is asked something.
func Read(text string, doc *markdown.Document) *Page { return &Page{text: text, doc: doc} }

func (p *Page) position(block int) position {
	if p.outline == nil {
		p.buildOutline()
	}
	return p.outline[block]
}

func (p *Page) buildOutline() {
	p.outline = make([]position, len(p.doc.Blocks))
	heading := -1
	var paragraphs []int // the last one at each depth of list
	for i := range p.doc.Blocks {
		block := &p.doc.Blocks[i]
		here, above := position{leadIn: -1}, paragraphs
		switch block.Kind {
		case markdown.Heading:
			heading, paragraphs, above = i, nil, nil
		case markdown.Paragraph, markdown.HTML:
			if here.columns = p.columnsOf(block.Span); here.columns == nil {
				above = paragraphs[:min(len(paragraphs), block.ListDepth)]
			}
		default:
		}
		if len(above) > 0 {
			here.leadIn = above[len(above)-1]
		}
		if block.Kind == markdown.Paragraph || block.Kind == markdown.HTML {
			paragraphs = append(paragraphs[:min(len(paragraphs), block.ListDepth)], i)
		}
		here.heading = heading
		p.outline[i] = here
	}
}

func (p *Page) columnsOf(block diag.Span) []string {
	if !strings.Contains(p.text[block.Start:block.End], "|") {
		return nil
	}
	previous := ""
	for line := range strings.Lines(p.Masked(block)) {
		if strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-:> \t\n") == "" {
			return strings.Split(previous[:min(len(previous), 2*Reach)], "|")
		}
		previous = line
	}
	return nil
}

// Masked returns a part of the text with "~" for each byte of inline code, so that a flag or a dot
// in code is no cue.
func (p *Page) Masked(span diag.Span) string {
	return Mask(p.text[span.Start:span.End], span.Start, p.doc.CodeSpans, "~")
}

// HeadingBlock returns the nearest heading at or above a block, or -1.
func (p *Page) HeadingBlock(block int) int { return p.position(block).heading }

// Heading returns the title of that heading, or "".
func (p *Page) Heading(block int) string {
	if i := p.HeadingBlock(block); i >= 0 {
		title := p.doc.Blocks[i].Title
		return title[:min(len(title), Reach)]
	}
	return ""
}

// IsTable reports whether a block is a table.
func (p *Page) IsTable(block int) bool { return p.position(block).columns != nil }

// LeadIn returns the last sentence of the paragraph that introduces a fence, a table or a list
// item, as it is written but for its full stop. Other blocks have none.
func (p *Page) LeadIn(block int) string {
	i := p.position(block).leadIn
	if i < 0 {
		return ""
	}
	span := p.doc.Blocks[i].Span
	text := strings.TrimRight(p.text[max(span.Start, span.End-Reach):span.End], ".!。* \n")
	if strings.HasSuffix(text, "|") {
		return "" // A table introduces nothing.
	}
	return openSentence(text)
}

// ForbidsBlock reports whether the heading or the lead-in rules out all that a fence, a table or a
// list item holds.
func (p *Page) ForbidsBlock(block int) bool {
	leadIn := LastClause(p.LeadIn(block))
	isRecommended := p.doc.Blocks[block].Kind == markdown.Code && Recommends(leadIn)
	return forbidsWhatFollows(leadIn) || IsWarningHeading(p.Heading(block)) && !isRecommended
}

// Sentence is one sentence of a page.
type Sentence struct {
	Span diag.Span
	// Text is the sentence as written. [Page.Masked] gives it without its code.
	Text string
	// Heading and LeadIn are those of its block.
	Heading, LeadIn string
}

// Sentences returns the sentences of a block. A code block has none.
func (p *Page) Sentences(block int) []Sentence {
	if p.doc.Blocks[block].Kind == markdown.Code {
		return nil
	}
	content, heading, leadIn := p.doc.Blocks[block].Content, p.Heading(block), p.LeadIn(block)
	var sentences []Sentence
	for _, span := range Split(p.Masked(content)) {
		span = diag.Span{Start: content.Start + span.Start, End: content.Start + span.End}
		sentences = append(sentences, Sentence{span, p.text[span.Start:span.End], heading, leadIn})
	}
	return sentences
}
