package lint

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/skill"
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
func directivesOf(file *skill.File) []directive {
	extension := path.Ext(file.Path)
	isYAML := extension == ".yaml" || extension == ".yml"
	if file.Size() == 0 || !isYAML && !file.IsMarkdown() || !strings.Contains(file.Text().Text, diag.DirectivePrefix) {
		return nil
	}
	text := file.Text().Text
	if isYAML {
		return yamlDirectives(text, diag.Span{End: len(text)}, &frontmatter.Frontmatter{})
	}
	var found []directive
	if front := file.Frontmatter(); front != nil && front.Fault != frontmatter.Unclosed {
		found = yamlDirectives(text, front.YAML, front)
	}
	if document := file.Markdown(); document != nil {
		found = append(found, markdownDirectives(text, document)...)
	}
	return found
}

func markdownDirectives(text string, document *markdown.Document) []directive {
	var found []directive
	// Backwards, so that a comment knows what the one stacked below it covers.
	for _, comment := range slices.Backward(document.Comments) {
		inside, closed := strings.CutSuffix(text[comment.Start+len("<!--"):comment.End], "-->")
		d, ok := parseDirective(inside, comment.Start+len("<!--"))
		if !ok || !closed {
			continue
		}
		// Quote markers continue the comment's own block.
		next := len(text) - len(strings.TrimLeft(text[comment.End:], " \t\n>"))
		d.comment, d.covers = comment, diag.Span{Start: next, End: next}
		if block := document.BlockAt(next); len(found) > 0 && found[len(found)-1].comment.Start == next {
			d.covers = found[len(found)-1].covers
		} else if block >= 0 && document.Blocks[block].Kind == markdown.Code && document.Blocks[block].Span.Contains(next) {
			// No comment can stand inside a code block.
			d.covers.End = document.Blocks[block].Span.End - 1
		}
		found = append(found, d)
	}
	slices.Reverse(found)
	return found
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
		if !mentioned || !isComment || before != "" && before == strings.TrimRight(before, " \t") || strings.Contains(scalars, strings.Trim(line[len(before):], `"'`)) {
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
	for text := range strings.FieldsFuncSeq(inside, func(r rune) bool { return r == ',' || r == ':' || unicode.IsSpace(r) }) {
		if strings.HasPrefix(text, "--") {
			break
		}
		at += strings.Index(inside[at:], text) + len(text)
		words = append(words, word{text, diag.Span{Start: offset + at - len(text), End: offset + at}})
	}
	return directive{kind: words[0], rules: words[1:]}, true
}
