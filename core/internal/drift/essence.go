package drift

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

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

func (p *page) appendProse(words []word, span diag.Span) []word {
	at, spans := span.Start, p.document.CodeSpans
	first, _ := slices.BinarySearchFunc(spans, at, func(s diag.Span, at int) int { return cmp.Compare(s.End, at) })
	spans = spans[first:]
	for line := range strings.Lines(p.source.Slice(span)) {
		end := at + len(line)
		content := withoutMarkers(line)
		at = end - len(content)
		keepsLinks := strings.Contains(content, "/") && linkActions().in(termsOf(withoutAddresses(content)))
		if !keepsLinks && isReference(content) {
			at = end
		}
		for ; len(spans) > 0 && spans[0].Start < end; spans = spans[1:] {
			code := diag.Span{Start: max(at, spans[0].Start), End: max(at, min(end, spans[0].End))}
			words = appendPlain(words, p.source.Text[at:code.Start], keepsLinks)
			words, at = appendFields(words, p.source.Slice(code), false), code.End
			if spans[0].End > end {
				break
			}
		}
		words, at = appendPlain(words, p.source.Text[at:end], keepsLinks), end
	}
	return words
}

// withoutMarkers drops the signs of headings, quotes and lists from the start of a line.
func withoutMarkers(line string) string {
	for {
		line = strings.TrimLeft(line, " \t>")
		marker, rest, _ := strings.Cut(line, " ")
		_, notNumber := strconv.Atoi(strings.TrimRight(marker, ".)"))
		isNumbered := notNumber == nil && strings.ContainsAny(marker, ".)") && len(marker) <= len("99.")
		if marker == "" || !isNumbered && strings.Trim(marker, "#*+-") != "" {
			return line
		}
		line = rest
	}
}

// maxReferenceWords keeps an instruction from passing as the title of a link.
const maxReferenceWords = 24

// isReference reports a line that only credits a source, lists a page to read or holds one plain tag.
func isReference(line string) bool {
	line = strings.Trim(line, "*_ \n")
	if tag := strings.Trim(line, "</>"); len(tag) < len(line)-1 && line[0] == '<' {
		return !strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' })
	}
	if !strings.Contains(line, "](http") || strings.Contains(line, "`") {
		return false
	}
	terms := termsOf(withoutAddresses(line))
	if len(terms) > maxReferenceWords || prohibitions().in(terms) || len(actionsIn(terms)) > 0 {
		return false
	}
	return line[0] == '[' || line[0] == '!' || credits().at(terms, 0) > 0
}

func splitProse(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("|[]()`*—–", r) }

func isAddress(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

func withoutAddresses(text string) string {
	return strings.Join(slices.DeleteFunc(strings.FieldsFunc(text, splitProse), isAddress), " ")
}

// appendPlain adds prose without its punctuation, emphasis and case. Addresses of pages stay only where they are acted on.
func appendPlain(words []word, text string, keepsLinks bool) []word {
	// A link from a site's root, or to a heading, is an address too.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "](/", "](https://"), "](#", "](https://")
	text = strings.ReplaceAll(text, "’", "'")
	for field := range strings.FieldsFuncSeq(text, splitProse) {
		field = strings.TrimRight(strings.TrimLeft(field, `_"'“‘`), `_"'”.,;:!?`)
		switch {
		case strings.Trim(field, "-:=") == "":
		case isAddress(strings.TrimPrefix(field, "<")) && !keepsLinks:
		case strings.ContainsAny(field, "/._"):
			words = append(words, word{text: strings.TrimPrefix(field, "./")})
		default:
			words = append(words, word{strings.ToLower(field), true})
		}
	}
	return words
}
