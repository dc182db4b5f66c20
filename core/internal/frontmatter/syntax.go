package frontmatter

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Cause is the mistake behind a YAML error.
type Cause uint8

// The causes.
const (
	Other          Cause = iota
	UnquotedColon        // "description: Use when: x"
	LeadingSymbol        // a value opens with a character that YAML reserves, such as [ @ * or `
	TextAfterQuote       // `description: "x" and y`
	BadQuoting           // a quote is not closed, or a backslash starts no known escape
	NotKeyValue          // an unindented wrap, or any other line that is not "key: value"
	TabIndent
	ControlCharacter
	CommentInText // " #" ends an unquoted value that goes on in the next line
)

// SyntaxError is a YAML error in plain words.
type SyntaxError struct {
	Cause Cause
	Span  diag.Span
	// Entry is the top-level entry that holds the mistake, or nil.
	Entry *Entry
	// Holder is Entry, or the entry nested in it whose value is at fault.
	Holder *Entry
	// Message says what is wrong and Advice what to do.
	Message, Advice string
}

// explain blames each entry that fails on its own, or else the place where the library stopped.
func explain(text string, f *Frontmatter, whole error) []SyntaxError {
	var found []SyntaxError
	first, anchors := diagnose(text, f.YAML, nil, whole), anchorsIn(text, f.YAML)
	for i := range f.Entries {
		entry := &f.Entries[i]
		next := f.YAML.End
		if i+1 < len(f.Entries) {
			next = f.Entries[i+1].KeySpan.Start
		}
		span := diag.Span{Start: entry.KeySpan.Start, End: next}
		_, err := loadNode(withoutAliases(text, span, anchors))
		// An anchor in an entry that fails is unknown too, so only the first such error can be trusted.
		if err == nil || strings.Contains(err.Error(), "unknown anchor") && !span.Contains(first.Span.Start) {
			continue
		}
		found = append(found, diagnose(text, span, entry, err))
	}
	if len(found) == 0 || len(f.Entries) > 0 && first.Span.Start < f.Entries[0].KeySpan.Start {
		return []SyntaxError{first}
	}
	return found
}

func diagnose(text string, region diag.Span, entry *Entry, err error) SyntaxError {
	at, problem := region.Start, err.Error()
	if loadError, ok := errors.AsType[*yaml.LoadError](err); ok {
		mark := loadError.Mark
		if problem = loadError.Message; strings.Contains(problem, "expected ':'") {
			mark = loadError.ContextMark
		}
		at = newPositions(text, region).restOfLine(mark.Line, mark.Column).Start
	}
	holder := entry
	if entry != nil && !isPlain(text, entry) {
		holder = cmp.Or(nestedEntry(text, entry, at), entry)
	}
	result := classify(text, region, holder, at, problem)
	result.Entry, result.Holder = entry, holder
	return result
}

func classify(text string, region diag.Span, entry *Entry, at int, problem string) SyntaxError {
	if i := strings.IndexFunc(text[region.Start:region.End], IsControl); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[region.Start+i:])
		return SyntaxError{
			Cause: ControlCharacter, Span: character(text, region.Start+i),
			Message: fmt.Sprintf("YAML does not allow the control character %U", r), Advice: "delete it",
		}
	}
	line := lineAt(text, strings.LastIndexByte(text[:at], '\n')+1)
	content := text[line.Start:line.End]
	indent := content[:len(content)-len(strings.TrimLeft(content, " \t"))]
	if tab := strings.IndexByte(indent, '\t'); tab >= 0 {
		return SyntaxError{
			Cause: TabIndent, Span: character(text, line.Start+tab),
			Message: "line is indented with a tab, which YAML does not allow", Advice: "indent with spaces",
		}
	}
	key, _ := keyOf(content)
	if entry != nil {
		if result, known := classifyValue(text, entry, at, problem, key == "" && indent == ""); known {
			return result
		}
	}
	switch {
	case key == "" && indent == "" && content != "":
		wraps := ""
		if entry != nil {
			wraps = entry.Key
		}
		return notKeyValue(text, line.Start, wraps)
	case strings.HasPrefix(text[at:], ":") && strings.Contains(text[line.Start:at], ": "):
		return unquotedColon(text, at, "a value")
	case strings.HasPrefix(content[len(indent):], "- ") && strings.HasSuffix(text[line.Start:at], ": ") &&
		entry != nil && !isPlain(text, entry):
		return unquotedColon(text, at-len(": "), "a list item")
	case strings.HasPrefix(text[at:], ":") && entry != nil && isPlain(text, entry):
		return unquotedColon(text, at, diag.Quote(entry.Key))
	}
	return SyntaxError{Span: diag.Span{Start: at, End: line.End}, Message: "frontmatter is not valid YAML: " + problem}
}

// isPlain reports whether an entry's value is unquoted text, not a nested map or list.
func isPlain(text string, entry *Entry) bool {
	value := text[entry.Value.Start:entry.Value.End]
	if !strings.Contains(text[entry.KeySpan.End:entry.Value.Start], "\n") {
		return true
	}
	key, _ := keyOf(value[:lineAt(value, 0).End])
	return key == "" && !strings.HasPrefix(value, "- ")
}

// classifyValue recognises the mistakes that the first character of a value gives away.
func classifyValue(text string, entry *Entry, at int, problem string, onStrayLine bool) (SyntaxError, bool) {
	value, key := text[entry.Value.Start:entry.Value.End], diag.Quote(entry.Key)
	if value == "" || !isPlain(text, entry) {
		return SyntaxError{}, false
	}
	start, quoted := character(text, entry.Value.Start), value[0] == '"' || value[0] == '\''
	switch {
	case quoted && strings.Contains(problem, "escape"), quoted && strings.Contains(problem, "hex"):
		return SyntaxError{
			Cause: BadQuoting, Span: character(text, max(strings.LastIndexByte(text[:min(at+1, len(text))], '\\'), start.Start)),
			Message: "a backslash in " + key + " starts no escape that YAML knows",
			Advice:  "double the backslash, or use single quotes",
		}, true
	case quoted && strings.Contains(problem, "end of stream"):
		return SyntaxError{
			Cause: BadQuoting, Span: start, Message: "the quote that opens " + key + " is never closed",
			Advice: "close the quote",
		}, true
	case onStrayLine:
		return SyntaxError{}, false
	case quoted:
		return SyntaxError{
			Cause: TextAfterQuote, Span: character(text, at),
			Message: "text follows the closing quote of " + key,
			Advice:  "quote the whole value, and escape the quotes inside it",
		}, true
	case strings.IndexByte("[]{}@*`%&!,", value[0]) >= 0, strings.IndexByte("-?:", value[0]) >= 0 && at == start.Start,
		(value[0] == '>' || value[0] == '|') && at <= lineAt(text, entry.Value.Start).End:
		advice := "put the value in quotes"
		if value[0] == '[' && !strings.Contains(value, "]") {
			advice = `close the list with "]"; if it is text, put the value in quotes`
		}
		return SyntaxError{
			Cause: LeadingSymbol, Span: start,
			Message: fmt.Sprintf("%s starts with %q, which has a meaning in YAML", key, value[:1]), Advice: advice,
		}, true
	case value[0] != '>' && value[0] != '|' && comment(value) > 0 && entry.Value.Start+comment(value) < at:
		return SyntaxError{
			Cause: CommentInText, Span: character(text, entry.Value.Start+comment(value)),
			Message: `" #" starts a comment in the middle of ` + key, Advice: "put the value in quotes",
		}, true
	}
	return SyntaxError{}, false
}

func unquotedColon(text string, at int, holder string) SyntaxError {
	return SyntaxError{
		Cause: UnquotedColon, Span: character(text, at),
		Message: "an unquoted colon in " + holder + " reads as the start of another key", Advice: "put the value in quotes",
	}
}

func notKeyValue(text string, at int, wraps string) SyntaxError {
	result := SyntaxError{
		Cause: NotKeyValue, Span: lineAt(text, at),
		Message: `line is not of the form "key: value"`, Advice: "write a key, a colon and a space before the value",
	}
	word, _, _ := strings.Cut(text[at:result.Span.End], " ")
	switch {
	case wraps != "" && !strings.ContainsAny(word, ":："):
		result.Message, result.Advice = "line continues "+diag.Quote(wraps)+" but is not indented", "indent it by two spaces"
	case strings.Contains(word, "："):
		result.Advice = `write ": " in place of the full-width colon`
	case strings.Contains(word, ":\u00A0"):
		result.Message = "a no-break space follows the colon, so the line is not a key and a value"
		result.Advice = "type an ordinary space"
	}
	return result
}

func character(text string, at int) diag.Span {
	_, size := utf8.DecodeRuneInString(text[at:])
	return diag.Span{Start: at, End: at + size}
}

// IsControl reports whether YAML's printable set leaves a character out.
func IsControl(r rune) bool {
	return r < 0x20 && r != '\t' && r != '\n' && r != '\r' || 0x7F <= r && r <= 0x9F && r != 0x85 ||
		r == 0xFFFE || r == 0xFFFF
}
