// Package normalize reduces a file to its words, so that two files with the same words differ
// only cosmetically.
package normalize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Word is a unit of what a file says. Two files with the same words differ only cosmetically.
type Word struct {
	Text string
	// IsProse tells that one wrong letter would be a typo, not another name.
	IsProse bool
}

// Hash returns a digest of words.
func Hash(words []Word) string {
	var all strings.Builder
	for _, w := range words {
		all.WriteString(w.Text)
		all.WriteByte(0)
	}
	return profile.ShortDigest(all.String())
}

// Script returns the words of a script. Its comments are none, but for a block of inline metadata
// (PEP 723), from which a runner installs packages.
func Script(text string, tokens []lex.Token) []Word {
	words := make([]Word, len(tokens))
	for i, token := range tokens {
		words[i].Text = string(rune('a'+token.Kind)) + token.Text
	}
	if _, block, found := strings.Cut(text, "# /// script\n"); found {
		block, _, _ = strings.Cut(block, "# ///\n")
		words = appendFields(words, block, false)
	}
	return words
}

// Data reads text of no known grammar, in which only blank lines and trailing spaces are surely layout.
func Data(name, text string) []Word {
	var words []Word
	var compact bytes.Buffer
	if path.Ext(name) == ".json" && json.Compact(&compact, []byte(text)) == nil {
		for piece := range strings.SplitSeq(compact.String(), `"`) {
			words = append(words, Word{Text: piece})
		}
		return words
	}
	for line := range strings.Lines(text) {
		words = appendLine(words, line, false)
	}
	return words
}

// appendLine adds a line with its indentation and its end.
func appendLine(words []Word, line string, isProse bool) []Word {
	content := strings.TrimLeft(line, " \t")
	if strings.TrimSpace(content) == "" {
		return words
	}
	return appendFields(append(words, Word{Text: "\n" + line[:len(line)-len(content)]}), content, isProse)
}

func appendFields(words []Word, text string, isProse bool) []Word {
	for field := range strings.FieldsSeq(text) {
		words = append(words, Word{field, isProse})
	}
	return words
}

// Page is a parsed Markdown file.
type Page struct {
	Source   *diag.Source
	Front    *frontmatter.Frontmatter
	Document *markdown.Document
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

// freeFormLanguages ignore line breaks, indentation and the choice of quotes.
const freeFormLanguages = "json jsonc js javascript jsx ts typescript tsx css scss html xml java csharp cs"
