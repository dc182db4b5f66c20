package lsp

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// cursor is a position in one of a unit's Markdown files.
type cursor struct {
	*document
	unit   *unit.Unit
	parsed *unit.File
	source *diag.Source
	offset int
}

// cursorAt returns nil outside a unit's Markdown.
func (s *server) cursorAt(d *document, at position) *cursor {
	w := d.workspace
	s.settleWhile(func() bool { return w.recheck != nil && w.unitsOf(d.file) == nil })
	units := w.unitsOf(d.file)
	if len(units) == 0 || units[0].Kind == unit.Document {
		return nil
	}
	u := unit.Open(units[0].In(s.snapshotFor(w).Tree()))
	file := u.File(d.file)
	if !file.IsMarkdown() || file.Markdown() == nil {
		return nil
	}
	return &cursor{d, u, file, file.Text(), d.text.sourceOffset(at)}
}

func (c *cursor) rangeOf(span diag.Span) textRange { return c.text.rangeOf(c.source.Place(span)) }

func (c *cursor) isOn(span diag.Span) bool { return span.Start <= c.offset && c.offset <= span.End }

// typed is the text of the cursor's line that stands before it.
func (c *cursor) typed() string { return c.source.Text[c.source.LineAt(c.offset).Start:c.offset] }

// replacing is the edit that puts text in place of the last bytes that were typed.
func (c *cursor) replacing(bytes int, text string) textEdit {
	return textEdit{c.rangeOf(diag.Span{Start: c.offset - bytes, End: c.offset}), text}
}

func (s *server) complete(d *document, params *documentParams) any {
	switch c := s.cursorAt(d, params.Position); {
	case c == nil:
		return nil
	case c.isInSkillFrontmatter():
		return c.completeKey()
	default:
		return c.completePath()
	}
}

func (s *server) hover(d *document, params *documentParams) any {
	c := s.cursorAt(d, params.Position)
	if c == nil {
		return nil
	}
	if described := c.describeKey(); described != nil {
		return described
	}
	return c.describePath()
}

func (s *server) definition(d *document, params *documentParams) any {
	if c := s.cursorAt(d, params.Position); c != nil {
		if file := c.namedFile(); file != "" {
			return location{URI: s.uriOf(d.workspace, file)}
		}
	}
	return nil
}
