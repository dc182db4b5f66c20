package normalize

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/prose"
)

var (
	linkActions = prose.GuardCue("link action")
	credits     = prose.GuardCue("credit")
	// instructions make a line more than a reference.
	instructions = prose.Union(prose.Prohibition, prose.GuardCues("action "), prose.GuardCues("everyday ")).Stemmed()
)

func (p *Page) appendProse(words []Word, span diag.Span) []Word {
	at, spans := span.Start, p.Document.CodeSpans
	first, _ := slices.BinarySearchFunc(spans, at, func(s diag.Span, at int) int { return cmp.Compare(s.End, at) })
	spans = spans[first:]
	for _, line := range paragraphsOf(p.Source.Slice(span)) {
		end := at + len(line)
		content := withoutMarkers(line)
		at = end - len(content)
		keepsLinks := strings.Contains(content, "/") && linkActions.In(prose.StemsOf(withoutAddresses(content)))
		if !keepsLinks && isReference(content) {
			at = end
		}
		for ; len(spans) > 0 && spans[0].Start < end; spans = spans[1:] {
			code := diag.Span{Start: max(at, spans[0].Start), End: max(at, min(end, spans[0].End))}
			words = appendPlain(words, p.Source.Text[at:code.Start], keepsLinks)
			words, at = appendFields(words, p.Source.Slice(code), false), code.End
			if spans[0].End > end {
				break
			}
		}
		words, at = appendPlain(words, p.Source.Text[at:end], keepsLinks), end
	}
	return words
}

// paragraphsOf splits prose into paragraphs, list items and rows, so that it does not matter where their lines break.
func paragraphsOf(text string) []string {
	var pieces []string
	start, at, isOpen := 0, 0, false
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		standsAlone := content == "" || strings.ContainsAny(content[:1], "|<#")
		if !isOpen || standsAlone || withoutMarkers(content) != content {
			pieces, start = append(pieces, text[start:at]), at
		}
		at, isOpen = at+len(line), !standsAlone
	}
	return append(pieces, text[start:])
}

// withoutMarkers drops the signs of headings, quotes and lists from the start of a line.
func withoutMarkers(line string) string {
	for {
		line = strings.TrimLeft(line, " \t>")
		marker, rest, _ := strings.Cut(line, " ")
		stop := strings.TrimLeft(marker, "0123456789")
		isNumbered := stop != marker && (stop == "." || stop == ")") && len(marker) <= len("99.")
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
	stems := slices.DeleteFunc(prose.StemsOf(withoutAddresses(line)), func(s string) bool { return s == "," || s == ":" })
	if len(stems) > maxReferenceWords || instructions.In(stems) {
		return false
	}
	return line[0] == '[' || line[0] == '!' || credits.Starts(stems)
}

func isProseSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("|[]()`*—–", r)
}

func isAddress(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

func withoutAddresses(text string) string {
	return strings.Join(slices.DeleteFunc(strings.FieldsFunc(text, isProseSeparator), isAddress), " ")
}

// appendPlain adds prose without its punctuation, emphasis and case. Addresses of pages stay only where
// they are acted on.
func appendPlain(words []Word, text string, keepsLinks bool) []Word {
	// A link from a site's root, or to a heading, is an address too.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "](/", "](https://"), "](#", "](https://")
	for field := range strings.FieldsFuncSeq(plainTypography().Replace(text), isProseSeparator) {
		field = strings.TrimRight(strings.TrimLeft(field, `_"'“‘`), `_"'”.,;:!?`)
		switch {
		case strings.Trim(field, "-:=") == "" || isDecorativeEmoji(field):
		case isAddress(strings.TrimPrefix(field, "<")) && !keepsLinks:
		case strings.ContainsAny(field, "/._"):
			words = append(words, Word{Text: strings.TrimPrefix(field, "./")})
		case field[0] == '-':
			words = append(words, Word{strings.ToLower(field), true})
		default:
			for part := range strings.SplitSeq(strings.ReplaceAll(strings.ToLower(field), "'", ""), "-") {
				words = append(words, Word{part, true})
			}
		}
	}
	return words
}

var plainTypography = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("’", "'", "…", "...", "→", "->", "<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ",
		`\_`, "_", `\*`, "*", `\<`, "<", `\>`, ">", `\[`, "[", `\]`, "]")
})

// isDecorativeEmoji reports a run of pictographs. Ticks, crosses and prohibition signs have a meaning, and
// do not count.
func isDecorativeEmoji(field string) bool {
	return !strings.ContainsFunc(field, func(r rune) bool {
		return (r < 0x1F300 || r > 0x1F6A9) && r != '\uFE0F' || r == '👍' || r == '👎' || r == '🔴'
	})
}

// Sentence returns the words of a piece of prose, with its addresses.
func Sentence(text string) []Word { return appendPlain(nil, text, true) }
