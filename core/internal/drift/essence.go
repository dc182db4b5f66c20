package drift

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// word is a unit of what a file says. Two files with the same words differ only cosmetically.
type word struct {
	text string
	// isProse tells that one wrong letter would be a typo, not another name.
	isProse bool
}

func essenceOf(words []word) string {
	var all strings.Builder
	for _, w := range words {
		all.WriteString(w.text)
		all.WriteByte(0)
	}
	return shortDigest(all.String())
}

func scriptWords(tokens []lex.Token) []word {
	words := make([]word, len(tokens))
	for i, token := range tokens {
		words[i].text = string(rune('a'+token.Kind)) + token.Text
	}
	return words
}

// dataWords reads text of no known grammar, in which only blank lines and trailing spaces are surely layout.
func dataWords(name, text string) []word {
	var words []word
	var compact bytes.Buffer
	if path.Ext(name) == ".json" && json.Compact(&compact, []byte(text)) == nil {
		for piece := range strings.SplitSeq(compact.String(), `"`) {
			words = append(words, word{text: piece})
		}
		return words
	}
	for line := range strings.Lines(text) {
		words = appendLine(words, line, false)
	}
	return words
}

// appendLine adds a line with its indentation and its end.
func appendLine(words []word, line string, isProse bool) []word {
	content := strings.TrimLeft(line, " \t")
	if strings.TrimSpace(content) == "" {
		return words
	}
	return appendFields(append(words, word{text: "\n" + line[:len(line)-len(content)]}), content, isProse)
}

func appendFields(words []word, text string, isProse bool) []word {
	for field := range strings.FieldsSeq(text) {
		words = append(words, word{field, isProse})
	}
	return words
}

// page is a parsed Markdown file.
type page struct {
	source   *diag.Source
	front    *frontmatter.Frontmatter
	document *markdown.Document
}

// parsePage returns nil for a text that is past the parser's limits.
func parsePage(source *diag.Source) *page {
	front := frontmatter.Parse(source.Text)
	document, err := markdown.Parse(source.Text, front.BodyStart)
	if err != nil {
		return nil
	}
	return &page{source, front, document}
}

// ShinglesOfMarkdown returns the shingles of one Markdown file as it is stored.
func ShinglesOfMarkdown(raw string) Shingles {
	if p := parsePage(diag.NewSource(raw)); p != nil {
		return shinglesOf(p.words())
	}
	return nil
}

// words returns what an agent reads in the page, comments included, without the formatting.
func (p *page) words() []word {
	words := make([]word, 0, len(p.source.Text)/6)
	if p.front.Parsed() && len(p.front.Repeats) == 0 && !strings.Contains(p.source.Slice(p.front.YAML), "# ") {
		words = appendValue(words, frontmatter.Value{Fields: p.front.Fields})
	} else {
		words = append(words, dataWords("", p.source.Text[:p.front.BodyStart])...)
	}
	// Going by the gaps between code blocks, rather than by blocks, leaves no text out.
	from := p.front.BodyStart
	for i := range p.document.Blocks {
		if block := &p.document.Blocks[i]; block.Kind == markdown.Code && block.Span.Start >= from {
			words = p.appendCode(p.appendProse(words, diag.Span{Start: from, End: block.Span.Start}), block)
			from = block.Span.End
		}
	}
	return p.appendProse(words, diag.Span{Start: from, End: len(p.source.Text)})
}

// appendValue recurses no deeper than the frontmatter's own limit.
func appendValue(words []word, value frontmatter.Value) []word {
	words = appendFields(words, value.Text, true)
	for _, item := range value.Items {
		words = append(appendValue(words, item), word{text: ","})
	}
	byKey := func(a, b frontmatter.Field) int { return cmp.Compare(a.Key, b.Key) }
	for _, field := range slices.SortedStableFunc(slices.Values(value.Fields), byKey) {
		words = append(appendValue(append(words, word{text: field.Key + ":"}), field.Value), word{text: "\n"})
	}
	return words
}

func (p *page) appendCode(words []word, block *markdown.Block) []word {
	if opening, _, _ := strings.Cut(p.source.Slice(block.Span), "\n"); block.Fenced {
		// The language is formatting, but an agent reads whatever follows it.
		_, info, _ := strings.Cut(strings.TrimLeft(opening, "`~ "), " ")
		words = appendFields(words, info, false)
	}
	for _, span := range block.Lines {
		line := p.source.Slice(span)
		content := strings.TrimLeft(line, " \t+-")
		isComment := strings.HasPrefix(content, "# ") || strings.HasPrefix(content, "// ")
		if freeFormLanguages()[block.Language] {
			words = appendFields(words, strings.ReplaceAll(line, "'", `"`), isComment)
		} else {
			words = appendLine(words, line, isComment)
		}
	}
	return words
}
