package frontmatter

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Entry returns the field as it is typed.
func (f *Field) Entry() *Entry { return &Entry{f.Key, f.KeySpan, f.Value.Span} }

// isProse reports whether a key holds sentences, in which any character may be meant as text.
func isProse(key string) bool { return key == "description" || key == "when_to_use" }

// comment returns where YAML sees a comment begin in an unquoted value, or -1.
func comment(value string) int {
	for i := range len(value) {
		if value[i] == '#' && (i == 0 || strings.IndexByte(" \t\n", value[i-1]) >= 0) {
			return i
		}
	}
	return -1
}

// isDeliberate tells "Does x.  # note" from "Posts to #sales" and "Counts the # of rows".
func isDeliberate(key, before, comment string) bool {
	if strings.HasPrefix(strings.TrimLeft(comment, "# "), diag.DirectivePrefix) {
		return true
	}
	if comment != "#" && !strings.HasPrefix(comment, "# ") {
		return false
	}
	words := strings.TrimRight(before, " \t")
	return !isProse(key) || words == "" || len(before) > len(words)+1 || strings.IndexByte(".]}\n",
		words[len(words)-1]) >= 0
}

// Typed returns the part of an unquoted value that its author meant as text: all of it, but for a
// deliberate comment at its end.
func (e *Entry) Typed(text string) diag.Span {
	value := text[e.Value.Start:e.Value.End]
	if at := comment(value); at >= 0 && !strings.Contains(value[at:], "\n") && isDeliberate(e.Key,
		value[:at], value[at:]) {
		return diag.Span{Start: e.Value.Start, End: e.Value.Start + len(strings.TrimRight(value[:at], " \t"))}
	}
	return e.Value
}

// Lost returns the words of an unquoted description, or the like, that YAML drops without an error:
// those after " #", or a first word that reads as an anchor or a tag.
func (f *Frontmatter) Lost(text string, field *Field) (diag.Span, bool) {
	span := field.Value.Span
	value := text[span.Start:span.End]
	if !isProse(field.Key) || value == "" || field.Value.Style != Plain || field.Value.Kind >= List {
		return diag.Span{}, false
	}
	word := value[:strings.IndexAny(value+" ", " \t\n")]
	if word[0] == '!' && !strings.HasPrefix(word, "!!") ||
		word[0] == '&' && !strings.Contains(text[f.YAML.Start:f.YAML.End], "*"+word[1:]) {
		return diag.Span{Start: span.Start, End: span.Start + len(word)}, true
	}
	at := comment(value)
	if at < 0 || isDeliberate(field.Key, value[:at], value[at:]) {
		return diag.Span{}, false
	}
	return diag.Span{Start: span.Start + at, End: span.End}, true
}

// Quote returns the fix that makes YAML read a value exactly as it is typed, or nil when that might
// not be what its author meant. It only inserts characters.
func (e *Entry) Quote(text string) *diag.Fix {
	span := e.Typed(text)
	value := text[span.Start:span.End]
	if value == "" || !isText(value) {
		return nil
	}
	quote, special, escape := `"`, `"\`, `\`
	if strings.Count(value, "'") < strings.Count(value, `"`)+strings.Count(value, `\`) {
		quote, special, escape = "'", "'", "'"
	}
	insert := func(at int, text string) diag.Edit { return diag.Edit{Span: diag.Span{Start: at, End: at}, Text: text} }
	edits, quoted := []diag.Edit{insert(span.Start, quote)}, []byte(quote)
	for i := range len(value) {
		if strings.IndexByte(special, value[i]) >= 0 {
			edits, quoted = append(edits, insert(span.Start+i, escape)), append(quoted, escape...)
		}
		quoted = append(quoted, value[i])
	}
	node, err := loadNode("key: " + string(quoted) + quote)
	if err != nil || node.Content[1].Value != fold(value) {
		return nil
	}
	return &diag.Fix{Edits: append(edits, insert(span.End, quote))}
}

// isText reports whether a value can only be text, and not a block, a comment or a quoted string
// that has gone wrong.
func isText(value string) bool {
	first, rest, wrapped := strings.Cut(value, "\n")
	if wrapped && (strings.IndexByte("|>#", value[0]) >= 0 || strings.HasPrefix(first, "- ")) {
		return false
	}
	for line := range strings.Lines(rest) {
		if words := strings.TrimLeft(line, " \t"); line != "\n" && (line[0] != ' ' || strings.HasPrefix(words, "#")) {
			return false
		}
	}
	return value[0] != '"' && value[0] != '\'' || opensWithQuotation(value)
}

// opensWithQuotation tells `"Ship it" and other phrases` from `"Use when "x" fails"` and `'It's x'`,
// whose first quote was meant for YAML.
func opensWithQuotation(value string) bool {
	quote := value[:1]
	quotation, rest, closed := strings.Cut(value[1:], quote)
	if !closed || quotation == "" || rest == "" || strings.IndexByte(" \n([\\:=", quotation[len(quotation)-1]) >= 0 {
		return false
	}
	return strings.IndexByte(" \t\n,.;:!?/-", rest[0]) >= 0 &&
		(!strings.HasSuffix(rest, quote) || strings.Count(rest, quote)%2 == 0)
}

// fold joins the lines of a value as YAML does: with a space, or a newline for each blank line.
func fold(value string) string {
	var folded strings.Builder
	separator := ""
	for line := range strings.SplitSeq(value, "\n") {
		if line = strings.Trim(line, " \t"); line == "" {
			separator = ""
			folded.WriteByte('\n')
			continue
		}
		folded.WriteString(separator + line)
		separator = " "
	}
	return folded.String()
}

// Intended returns the top-level fields that the author meant, even where YAML refuses some: such a
// value counts as the text that is typed.
func (f *Frontmatter) Intended(text string) []Field {
	if len(f.Errors) == 0 {
		return f.Fields
	}
	fields := make([]Field, len(f.Entries))
	for i, entry := range f.Entries {
		alone := diag.Span{Start: entry.KeySpan.Start, End: max(entry.Value.End, lineAt(text, entry.KeySpan.Start).End)}
		typed := text[entry.Value.Start:entry.Value.End]
		// Only prose wraps; what follows any other value is a line that has gone astray.
		if !isProse(entry.Key) {
			typed, _, _ = strings.Cut(typed, "\n")
		}
		value := Value{Kind: String, Text: fold(typed)}
		if root, err := loadNode(text[alone.Start:alone.End]); err == nil && root != nil && len(root.Content) >= 2 {
			value = (&converter{positions: newPositions(text, alone)}).value(root.Content[1])
		} else if !isPlain(text, &entry) {
			value = Value{Kind: Map}
		}
		value.Span = entry.Value
		fields[i] = Field{entry.Key, entry.KeySpan, value}
	}
	return fields
}
