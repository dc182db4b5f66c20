package template

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// outline is a body laid against the template.
type outline struct {
	*diag.Source
	document *markdown.Document
	sections []section
	// blocks leaves out what is not content: comments, rules and link definitions.
	blocks []markdown.Block
	// title is the first level-1 heading, or nil.
	title *part
	// parts are the level-2 headings, in order.
	parts []part
	// opening is where a fault of the whole body is shown.
	opening diag.Span
}

// part is a heading and all that is under it.
type part struct {
	*markdown.Block
	body []markdown.Block
	// rank is the index of the section that a level-2 heading stands for, or -1.
	rank     int
	likeness likeness
	// canonical is what the heading should read.
	canonical string
	// contested marks one of several synonyms, of which any may be the section.
	contested bool
}

// onOutline runs a check unless another rule has said that the body cannot be read or has no start.
func onOutline(check func(*lint.Pass, *outline)) func(*lint.Pass) {
	type outlineKey struct{}
	return func(p *lint.Pass) {
		if o := unit.Memo(p.Unit, outlineKey{}, func() *outline { return newOutline(p.Unit.Main, sectionsOf(p)) }); o != nil {
			check(p, o)
		}
	}
}

// onRole runs a check on each section that has a role.
func onRole(role string, check func(*lint.Pass, *outline, *part)) func(*lint.Pass) {
	return onOutline(func(p *lint.Pass, o *outline) {
		for _, found := range o.withRole(role) {
			check(p, o, found)
		}
	})
}

func newOutline(main *unit.File, sections []section) *outline {
	document := main.Markdown()
	if document == nil || main.Frontmatter().Fault == frontmatter.Unclosed {
		return nil
	}
	o := &outline{Source: main.Text(), document: document, sections: sections}
	for _, block := range document.Blocks {
		if o.isContent(&block) {
			o.blocks = append(o.blocks, block)
		}
	}
	if len(o.blocks) > 0 {
		o.opening = o.firstLine(&o.blocks[0])
	}
	if titles := split(o.blocks, 1); len(titles) > 0 {
		o.title = &titles[0]
	}
	o.parts = split(o.blocks, 2)
	o.rankParts()
	return o
}

func (o *outline) isContent(block *markdown.Block) bool {
	switch block.Kind {
	case markdown.Rule, markdown.Definition:
		return false
	case markdown.HTML:
		return o.visible(block) != ""
	default:
		return true
	}
}

// isHeading leaves out a heading that is quoted or in a list.
func isHeading(block *markdown.Block) bool {
	return block.Kind == markdown.Heading && block.Container == markdown.TopLevel
}

// split returns the headings of one level, each with the blocks up to the next of that level or above.
func split(blocks []markdown.Block, level int) []part {
	var parts []part
	for i := range blocks {
		if !isHeading(&blocks[i]) || blocks[i].Level != level {
			continue
		}
		end := i + 1
		for end < len(blocks) && (!isHeading(&blocks[end]) || blocks[end].Level > level) {
			end++
		}
		parts = append(parts, part{Block: &blocks[i], body: blocks[i+1 : end], rank: -1})
	}
	return parts
}

// rankParts gives each section to the headings most like it, so "Usage" beside "Workflow" is just
// another heading.
func (o *outline) rankParts() {
	closest, claimants := make([]likeness, len(o.sections)), make([]int, len(o.sections))
	for i := range o.parts {
		heading := &o.parts[i]
		for rank := range o.sections {
			if like, canonical := o.sections[rank].compare(heading.Title); like > heading.likeness {
				heading.rank, heading.likeness, heading.canonical = rank, like, canonical
			}
		}
		if heading.rank >= 0 {
			closest[heading.rank] = max(closest[heading.rank], heading.likeness)
		}
	}
	for i := range o.parts {
		switch heading := &o.parts[i]; {
		case heading.likeness != synonym:
		case closest[heading.rank] > synonym:
			heading.rank, heading.likeness = -1, unrelated
		default:
			claimants[heading.rank]++
		}
	}
	for i := range o.parts {
		o.parts[i].contested = o.parts[i].likeness == synonym && claimants[o.parts[i].rank] > 1
	}
}

func (o *outline) has(rank int) bool {
	return slices.ContainsFunc(o.parts, func(heading part) bool { return heading.rank == rank })
}

func (o *outline) withRole(role string) []*part {
	var found []*part
	for i := range o.parts {
		if heading := &o.parts[i]; heading.rank >= 0 && !heading.contested && o.sections[heading.rank].Role == role {
			found = append(found, heading)
		}
	}
	return found
}

func (o *outline) firstLine(block *markdown.Block) diag.Span {
	return diag.Span{Start: block.Span.Start, End: min(block.Span.End, o.LineAt(block.Span.Start).End)}
}
