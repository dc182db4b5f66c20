package frontmatter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/literal"
)

// simpleFields returns the fields of YAML in which every line is "key: text", as in most skills, and
// nil for any other. The YAML library gives the same at ten times the cost, as FuzzSimpleFields checks.
func simpleFields(text string, f *Frontmatter) []Field {
	const mostFields, longestKey = 16, 64
	if len(f.Entries) == 0 || len(f.Entries) > mostFields {
		return nil
	}
	fields, at := make([]Field, 0, len(f.Entries)), f.YAML.Start
	for _, entry := range f.Entries {
		value, ok := simpleValue(text[entry.Value.Start:entry.Value.End])
		if !ok || text[at:entry.Value.Start] != entry.Key+": " || !strings.HasPrefix(text[entry.Value.End:], "\n") ||
			len(entry.Key) > longestKey || !unicode.IsLower(rune(entry.Key[0])) ||
			(Value{Fields: fields}).Field(entry.Key) != nil {
			return nil
		}
		value.Span, at = entry.Value, entry.Value.End+1
		fields = append(fields, Field{Key: entry.Key, KeySpan: entry.KeySpan, Value: value})
	}
	if at != f.YAML.End {
		return nil
	}
	return fields
}

// simpleValue reads a string that has no escapes, and that YAML can take for nothing else.
func simpleValue(written string) (Value, bool) {
	if written == "" || strings.ContainsFunc(written, func(r rune) bool {
		return r < ' ' || r > '~' && (!unicode.IsPrint(r) || r == utf8.RuneError)
	}) {
		return Value{}, false
	}
	if rest, isQuoted := strings.CutPrefix(written, `"`); isQuoted {
		inside, isClosed := strings.CutSuffix(rest, `"`)
		return Value{Kind: String, Style: Quoted, Text: inside}, isClosed && !strings.ContainsAny(inside, `"\`)
	}
	first := written[0] | 0x20
	return Value{Kind: String, Text: written}, 'a' <= first && first <= 'z' &&
		!strings.Contains(written, ": ") && !strings.HasSuffix(written, ":") && !strings.Contains(written, "#") &&
		!literal.InList("true True TRUE false False FALSE null Null NULL", written)
}
