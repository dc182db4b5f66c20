package prose

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// Context is what the text says around one place, such as a command or a path.
type Context struct {
	// Before and After are the rest of its sentence or table cell, with inline code masked. In a
	// fence they are the rest of its line.
	Before, After string
	// Lead holds the words of its own clause before it, and Tail those after it.
	Lead, Tail Words
	// Column is the title of its column in a table.
	Column string

	page  *Page
	block int
}

// Around reads the context of a place, which must lie in one of the page's blocks.
func (p *Page) Around(place diag.Span) *Context {
	c := &Context{page: p, block: max(p.doc.BlockAt(place.Start), 0)}
	block := &p.doc.Blocks[c.block]
	start := min(max(block.Span.Start, place.Start-Reach), place.Start)
	end := max(min(block.Span.End, place.End+Reach), place.End)
	before := p.Masked(diag.Span{Start: start, End: place.Start})
	after := p.Masked(diag.Span{Start: place.End, End: end})
	columns := p.position(c.block).columns
	if columns != nil || block.Kind == markdown.Code {
		before = before[strings.LastIndexByte(before, '\n')+1:]
		after, _, _ = strings.Cut(after, "\n")
	}
	if columns != nil {
		if column := strings.Count(before, "|"); column < len(columns) {
			c.Column = columns[column]
		}
		before = before[strings.LastIndexByte(before, '|')+1:]
		after, _, _ = strings.Cut(after, "|")
	}
	c.Before, c.After = openSentence(before), after[:Split("~" + after)[0].End-1]
	c.Lead, c.Tail = WordsOf(LastClause(c.Before)), WordsOf(FirstClause(c.After))
	return c
}

// Heading returns the title of the place's section.
func (c *Context) Heading() string { return c.page.Heading(c.block) }

// LeadIn returns the sentence that introduces the place's fence, table or list.
func (c *Context) LeadIn() string { return c.page.LeadIn(c.block) }

// IsForbidden reports whether the place is ruled out, or is something to look out for, by its
// clause, its column, its lead-in or its heading.
func (c *Context) IsForbidden() bool {
	if c.page.doc.Blocks[c.block].Kind == markdown.Code {
		return c.page.ForbidsBlock(c.block)
	}
	if c.clauseForbids() {
		return true
	}
	if columns := c.page.position(c.block).columns; columns != nil {
		if Recommends(c.Column) {
			return false
		}
		if IsWarningHeading(c.Column) || threatColumn.In(WordsOf(strings.Join(columns, " "))) {
			return true
		}
	}
	return c.page.ForbidsBlock(c.block) && !Recommendation.In(c.Lead)
}

// clauseForbids is [Context.IsForbidden] for the place's own clause alone.
func (c *Context) clauseForbids() bool { return Forbids(c.Lead) || prohibitionAfter.In(c.Tail) }

// IsExample reports whether the place's clause or lead-in gives it as an illustration.
func (c *Context) IsExample() bool {
	return Example.In(c.Lead) || len(c.Lead) == 0 && Example.Ends(WordsOf(c.LeadIn()))
}

// IsConditional reports whether the place stands inside a condition, as in "if X exists, read it".
func (c *Context) IsConditional() bool {
	at := Condition.LastIndex(c.Lead)
	return at >= 0 && !pauses.In(c.Lead[at:])
}
