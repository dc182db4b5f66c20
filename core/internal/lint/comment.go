package lint

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// CommentToSilence returns the edit that adds a comment which silences a finding, and its reach in words
// such as "on this line". The edit is nil where no comment can.
func CommentToSilence(rule *Rule, file *unit.File, place diag.Place) (edit *diag.Fix, reach string) {
	if !rule.isSuppressible() || !isYAML(file) && (!file.IsMarkdown() || file.Markdown() == nil) || file.Text() == nil {
		return nil, ""
	}
	source, front := file.Text(), file.Frontmatter()
	line := source.Line(place.Line)
	insert := func(at int, text string) *diag.Fix { return diag.Replace(diag.Span{Start: at, End: at}, text) }
	above := func(at int, comment string) *diag.Fix {
		start := source.LineAt(at).Start
		lead := source.Text[start:]
		return insert(start, lead[:len(lead)-len(strings.TrimLeft(lead, " \t>"))]+comment+"\n")
	}
	const here = "on this line"
	switch {
	case isYAML(file):
		return above(line.Start, "# "+nextLine+" "+rule.Name), here
	case front.Fault == frontmatter.Unclosed:
		return nil, ""
	case line.Start >= front.BodyStart && place.Line > 1:
		blocks, comment := file.Markdown().Blocks, "<!-- "+nextLine+" "+rule.Name+" -->"
		// A comment on a line of its own would split a paragraph or a table, and one after code is code.
		if i := file.Markdown().BlockAt(line.End); i >= 0 && blocks[i].Kind != markdown.Paragraph {
			return above(blocks[i].Span.Start, comment), here
		}
		return insert(line.End, " <!-- "+thisLine+" "+rule.Name+" -->"), here
	}
	for i := len(front.Entries) - 1; i >= 0; i-- {
		if key := front.Entries[i].KeySpan; key.Start <= line.End {
			return above(key.Start, "# "+nextLine+" "+rule.Name), here
		}
	}
	if front.Fault == frontmatter.None {
		return insert(front.YAML.Start, "# "+allLines+" "+rule.Name+"\n"), "in this file"
	}
	return insert(len(source.Text), "\n<!-- "+allLines+" "+rule.Name+" -->\n"), "in this file"
}
