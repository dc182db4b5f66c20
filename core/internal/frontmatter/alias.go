package frontmatter

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// separators stand around an anchor or an alias.
const separators = " \t\n,[]{}"

// namesAfter calls visit with the offset and the name of each word in a span that starts with a sign.
func namesAfter(sign byte, text string, span diag.Span, visit func(at int, name string)) {
	for at := span.Start + 1; at < span.End; at++ {
		if text[at] != sign || strings.IndexByte(separators, text[at-1]) < 0 {
			continue
		}
		name := text[at+1 : span.End]
		if end := strings.IndexAny(name, separators); end >= 0 {
			name = name[:end]
		}
		if name != "" {
			visit(at, name)
		}
	}
}

// anchorsIn returns where each anchor is first defined, without parsing.
func anchorsIn(text string, yaml diag.Span) map[string]int {
	anchors := map[string]int{}
	namesAfter('&', text, yaml, func(at int, name string) {
		if _, known := anchors[name]; !known {
			anchors[name] = at
		}
	})
	return anchors
}

// withoutAliases returns an entry's text with each alias of an earlier entry's anchor turned into a plain
// word, so that the entry can be parsed alone. Every offset stays as it is.
func withoutAliases(text string, entry diag.Span, anchors map[string]int) string {
	out := []byte(text[entry.Start:entry.End])
	namesAfter('*', text, entry, func(at int, name string) {
		if defined, known := anchors[name]; known && defined < entry.Start {
			out[at-entry.Start] = '_'
		}
	})
	return string(out)
}
