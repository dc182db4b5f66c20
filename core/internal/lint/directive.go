package lint

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The kinds of suppression comment.
const (
	thisLine = diag.DirectivePrefix + "-line"
	nextLine = diag.DirectivePrefix + "-next-line"
	allLines = diag.DirectivePrefix + "-file"
)

// directive is a suppression comment as it is written.
type directive struct {
	// comment has its delimiters.
	comment diag.Span
	kind    word
	rules   []word
	// covers is the text that follows, for a nextLine comment.
	covers diag.Span
}

type word struct {
	text string
	span diag.Span
}

// directivesOf returns the suppression comments of a file that has been read, in order.
func directivesOf(file *unit.File) []directive {
	if file.Size() == 0 || !isYAML(file) && !file.IsMarkdown() ||
		!literal.Contains(file.Text().Text, diag.DirectivePrefix) {
		return nil
	}
	text := file.Text().Text
	if isYAML(file) {
		return yamlDirectives(text, diag.Span{End: len(text)}, &frontmatter.Frontmatter{})
	}
	var found []directive
	if front := file.Frontmatter(); front != nil && front.Fault != frontmatter.Unclosed {
		found = yamlDirectives(text, front.YAML, front)
	}
	if document := file.Markdown(); document != nil {
		found = append(found, markdownDirectives(file.Text(), document)...)
	}
	return found
}

func isYAML(file *unit.File) bool {
	extension := path.Ext(file.Path)
	return extension == ".yaml" || extension == ".yml"
}

func markdownDirectives(source *diag.Source, document *markdown.Document) []directive {
	var found []directive
	var later directive
	// Backwards, so that a comment knows what the one stacked below it covers.
	for _, comment := range slices.Backward(document.Comments) {
		inside, closed := strings.CutSuffix(source.Text[comment.Start+len("<!--"):comment.End], "-->")
		d, ok := parseDirective(inside, comment.Start+len("<!--"))
		if !ok || !closed {
			continue
		}
		d.comment, d.covers = comment, later.covers
		// Comments on one line share the search, which keeps a line full of them linear.
		if len(found) == 0 || source.LineNumber(comment.End) != source.LineNumber(later.comment.End) {
			if below := lineBelow(source, document, comment.End); below.Start != later.comment.Start ||
				later.kind.text == thisLine {
				d.covers = below
			}
		}
		found, later = append(found, d), d
	}
	slices.Reverse(found)
	return found
}

// lineBelow returns the start of the next line with text on it, or the code block that opens
// there, since no comment can stand inside one.
func lineBelow(source *diag.Source, document *markdown.Document, offset int) diag.Span {
	next := len(source.Text) - len(strings.TrimLeft(source.Text[source.LineAt(offset).End:], " \t\n>"))
	if block := document.BlockAt(next); document.InCodeBlock(next) {
		return diag.Span{Start: next, End: document.Blocks[block].Span.End - 1}
	}
	return diag.Span{Start: next, End: next}
}

// yamlDirectives reads the comments in a span. One above a top-level key covers its whole value.
func yamlDirectives(text string, yaml diag.Span, front *frontmatter.Frontmatter) []directive {
	var found []directive
	scalars := strings.Join(scalarsWithPrefix(nil, frontmatter.Value{Fields: front.Fields}), "\n")
	end, waiting, entries := yaml.Start, 0, front.Entries
	for line := range strings.Lines(text[yaml.Start:yaml.End]) {
		start := end
		end += len(line)
		line = strings.TrimRight(line, " \t\n")
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' {
			covers := diag.Span{Start: start, End: start}
			for ; len(entries) > 0 && entries[0].KeySpan.Start <= start; entries = entries[1:] {
				covers.End = max(start, entries[0].Value.End)
			}
			for ; waiting < len(found); waiting++ {
				found[waiting].covers = covers
			}
		}
		before, _, mentioned := strings.Cut(line, diag.DirectivePrefix)
		before, isComment := strings.CutSuffix(strings.TrimRight(before, " \t"), "#")
		if !mentioned || !isComment || before != "" && before == strings.TrimRight(before, " \t") ||
			strings.Contains(scalars, strings.Trim(line[len(before):], `"'`)) {
			continue
		}
		comment := diag.Span{Start: start + len(before), End: start + len(line)}
		if d, ok := parseDirective(text[comment.Start+1:comment.End], comment.Start+1); ok {
			d.comment, d.covers = comment, comment
			found = append(found, d)
		}
	}
	return found
}

// scalarsWithPrefix collects the values in which what looks like a comment is text.
func scalarsWithPrefix(found []string, value frontmatter.Value) []string {
	if strings.Contains(value.Text, diag.DirectivePrefix) {
		found = append(found, value.Text)
	}
	for _, item := range value.Items {
		found = scalarsWithPrefix(found, item)
	}
	for _, field := range value.Fields {
		found = scalarsWithPrefix(found, field.Value)
	}
	return found
}

// parseDirective reads "KIND RULE, RULE -- reason", which starts at offset in its file.
func parseDirective(inside string, offset int) (directive, bool) {
	if !strings.HasPrefix(strings.TrimSpace(inside), diag.DirectivePrefix) {
		return directive{}, false
	}
	var words []word
	at := 0
	for text := range strings.FieldsFuncSeq(inside, func(r rune) bool {
		return r == ',' || r == ':' || unicode.IsSpace(r)
	}) {
		if strings.HasPrefix(text, "--") {
			break
		}
		at += strings.Index(inside[at:], text) + len(text)
		words = append(words, word{text, diag.Span{Start: offset + at - len(text), End: offset + at}})
	}
	return directive{kind: words[0], rules: words[1:]}, true
}
