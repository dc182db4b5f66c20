package normalize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Page is a parsed Markdown file.
type Page struct {
	Source   *diag.Source
	Front    *frontmatter.Frontmatter
	Document *markdown.Document
}

// PageOf returns nil unless a file is Markdown that can be parsed.
func PageOf(file *unit.File) *Page {
	switch {
	case !file.IsMarkdown() || file.Text() == nil:
		return nil
	case file.Markdown() != nil:
		return &Page{file.Text(), file.Frontmatter(), file.Markdown()}
	}
	return parsePage(file.Text())
}

// parsePage returns nil for a text that is past the parser's limits.
func parsePage(source *diag.Source) *Page {
	front := frontmatter.Parse(source.Text)
	document, err := markdown.Parse(source.Text, front.BodyStart)
	if err != nil {
		return nil
	}
	return &Page{source, front, document}
}

// WithLinesEndedAtCR returns the page with its body as an agent reads it, where a bare CR ends a line.
// Offsets and the frontmatter stay as they are.
func (p *Page) WithLinesEndedAtCR() *Page {
	head, body := p.Source.Text[:p.Front.BodyStart], p.Source.Text[p.Front.BodyStart:]
	if !strings.Contains(body, "\r") {
		return p
	}
	// What is left of CR CR LF is one line end, and must not split a sentence into two paragraphs.
	source := &diag.Source{Text: head + strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(body)}
	document, err := markdown.Parse(source.Text, len(head))
	if err != nil {
		return p
	}
	return &Page{source, p.Front, document}
}

// Words returns what an agent reads in the page, comments included, without the formatting.
func (p *Page) Words() []Word {
	words := make([]Word, 0, len(p.Source.Text)/6)
	if p.Front.Parsed() && len(p.Front.Repeats) == 0 && !strings.Contains(p.Source.Slice(p.Front.YAML), "# ") {
		words = appendValue(words, frontmatter.Value{Fields: p.Front.Fields})
	} else {
		words = append(words, Data("", p.Source.Text[:p.Front.BodyStart])...)
	}
	// Going by the gaps between code blocks, rather than by blocks, leaves no text out.
	from := p.Front.BodyStart
	for i := range p.Document.Blocks {
		if block := &p.Document.Blocks[i]; block.Kind == markdown.Code && block.Span.Start >= from {
			words = p.appendCode(p.appendProse(words, diag.Span{Start: from, End: block.Span.Start}), block)
			from = block.Span.End
		}
	}
	return p.appendProse(words, diag.Span{Start: from, End: len(p.Source.Text)})
}

// appendValue recurses no deeper than the frontmatter's own limit.
func appendValue(words []Word, value frontmatter.Value) []Word {
	words = appendFields(words, value.Text, true)
	for _, item := range value.Items {
		words = append(appendValue(words, item), Word{Text: ","})
	}
	byKey := func(a, b frontmatter.Field) int { return cmp.Compare(a.Key, b.Key) }
	for _, field := range slices.SortedStableFunc(slices.Values(value.Fields), byKey) {
		words = append(appendValue(append(words, Word{Text: field.Key + ":"}), field.Value), Word{Text: "\n"})
	}
	return words
}

// freeFormLanguages ignore line breaks, indentation and the choice of quotes.
const freeFormLanguages = "json jsonc js javascript jsx ts typescript tsx css scss html xml java csharp cs"

func (p *Page) appendCode(words []Word, block *markdown.Block) []Word {
	if opening, _, _ := strings.Cut(p.Source.Slice(block.Span), "\n"); block.Fenced {
		// The language is formatting, but an agent reads whatever follows it.
		_, info, _ := strings.Cut(strings.TrimLeft(opening, "`~ "), " ")
		words = appendFields(words, info, false)
	}
	for _, span := range block.Lines {
		line := p.Source.Slice(span)
		content := strings.TrimLeft(line, " \t+-")
		isComment := strings.HasPrefix(content, "# ") || strings.HasPrefix(content, "// ")
		if literal.InList(freeFormLanguages, block.Language) {
			words = appendFields(words, strings.ReplaceAll(line, "'", `"`), isComment)
		} else {
			words = appendLine(words, line, isComment)
		}
	}
	return words
}
