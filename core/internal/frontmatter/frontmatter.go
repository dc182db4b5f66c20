// Package frontmatter reads the YAML at the top of a SKILL.md, keeping the position of everything.
package frontmatter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// maxBytes is some sixty times the longest description that hosts accept.
const maxBytes = 64 << 10

// Fault is what is wrong with the fences around the YAML.
type Fault uint8

// The faults.
const (
	None       Fault = iota
	Absent           // the file has no frontmatter
	Unclosed         // no line closes it
	Preceded         // blank lines or text stand before it
	Executable       // text follows the opening fence
)

// Frontmatter is the parsed top of a file. Its offsets refer to the whole file.
type Frontmatter struct {
	Fault Fault
	// Open is the line of the opening fence, with any text that follows the hyphens.
	Open diag.Span
	// YAML is the text between the fences. When Unclosed, it runs to the end of the file.
	YAML diag.Span
	// BodyStart is where the Markdown begins.
	BodyStart int

	// Entries are the top-level keys as they are typed, which is known even when YAML refuses them.
	Entries []Entry
	// Errors say why the YAML does not parse: one for each entry that fails on its own.
	Errors []SyntaxError
	// Limit is set when the YAML is too large or too deep to parse.
	Limit error
	// Fields are the top-level keys of YAML that parses, in order, without repeats. They are also
	// filled in when the Fault is Preceded or Unclosed.
	Fields []Field
	// Repeats are the keys, at any depth, that their map already had.
	Repeats []Repeat
}

// Parsed reports whether the frontmatter is well formed, so that Fields is all there is to know.
func (f *Frontmatter) Parsed() bool { return f.Fault == None && len(f.Errors) == 0 && f.Limit == nil }

// Unrepaired returns the index of the first of Errors that Claude Code does not mend, or -1. It mends
// a value of one line by putting it in quotes.
func (f *Frontmatter) Unrepaired(text string) int {
	return slices.IndexFunc(f.Errors, func(e SyntaxError) bool {
		return e.Holder == nil || strings.Contains(text[e.Holder.Value.Start:e.Holder.Value.End], "\n") ||
			!slices.Contains([]Cause{UnquotedColon, LeadingSymbol, TextAfterQuote, Other}, e.Cause)
	})
}

// Field returns a top-level field, or nil.
func (f *Frontmatter) Field(key string) *Field { return Value{Fields: f.Fields}.Field(key) }

// Text returns the value of a top-level scalar without surrounding blanks, or "".
func (f *Frontmatter) Text(key string) string {
	if field := f.Field(key); field != nil {
		return strings.TrimSpace(field.Value.Text)
	}
	return ""
}

// Parse reads the frontmatter of a file's [diag.Source.Text].
func Parse(text string) *Frontmatter {
	f := split(text)
	if f.Fault == Absent || f.Fault == Executable || f.Fault == Unclosed && f.YAML.Len() > maxBytes {
		return f
	}
	f.read(text)
	if f.Fault == None && len(f.Errors) > 0 && runsIntoBody(text[f.YAML.Start:f.Errors[0].Span.End], f.Errors[0].Cause) {
		f.Fault, f.YAML.End, f.BodyStart = Unclosed, len(text), f.YAML.Start
	}
	return f
}

// ParseYAML reads a whole file of YAML as if it were frontmatter.
func ParseYAML(text string) *Frontmatter {
	f := &Frontmatter{YAML: diag.Span{End: len(text)}, BodyStart: len(text)}
	f.read(text)
	return f
}

func (f *Frontmatter) read(text string) {
	if f.YAML.Len() > maxBytes {
		f.Limit = diag.LimitError(fmt.Sprintf("frontmatter has %d bytes; the limit is %d KiB", f.YAML.Len(), maxBytes>>10))
		return
	}
	f.Entries = entries(text, f.YAML)
	if f.Fields = simpleFields(text, f); f.Fields == nil {
		f.load(text)
	}
}

// runsIntoBody tells a forgotten closing fence from bad YAML: prose after a blank line and a
// heading means that the "---" taken for the fence is a rule further down.
func runsIntoBody(upToError string, cause Cause) bool {
	return cause == NotKeyValue && strings.Contains(upToError, "\n\n#")
}

func split(text string) *Frontmatter {
	open, found := openingFence(text)
	if !found {
		return &Frontmatter{Fault: Absent}
	}
	f := &Frontmatter{Open: open, Fault: Unclosed}
	f.YAML = diag.Span{Start: min(open.End+1, len(text)), End: len(text)}
	f.BodyStart = f.YAML.Start
	for at := f.YAML.Start; at < len(text); {
		line := lineAt(text, at)
		if isFence(text[line.Start:line.End]) {
			f.Fault, f.YAML.End, f.BodyStart = None, at, min(line.End+1, len(text))
			break
		}
		at = line.End + 1
	}
	switch {
	case open.Start > 0 && f.Fault == Unclosed:
		return &Frontmatter{Fault: Absent}
	case open.Start > 0:
		f.Fault = Preceded
	case !isFence(text[open.Start:open.End]):
		f.Fault = Executable
	}
	return f
}

// maxLeadLines is how far down misplaced frontmatter is looked for: room for a licence header.
const maxLeadLines = 30

func openingFence(text string) (diag.Span, bool) {
	if first := lineAt(text, 0); strings.HasPrefix(text, "---") {
		// Four hyphens are a rule, and a bare CR means that the file has no lines as hosts see them.
		return first, !strings.HasPrefix(text, "----") && !strings.Contains(text[:first.End], "\r")
	}
	for at, n := 0, 0; at < len(text) && n < maxLeadLines; n++ {
		line := lineAt(text, at)
		at = line.End + 1
		content := text[line.Start:line.End]
		if strings.HasPrefix(content, "```") && line.Start > 0 {
			break
		}
		if indented := strings.TrimLeft(content, " \t"); isFence(indented) && at < len(text) {
			next := lineAt(text, at)
			key, _ := keyOf(text[next.Start:next.End])
			onlyBlanksBefore := strings.TrimSpace(text[:line.Start]) == ""
			return diag.Span{Start: line.End - len(indented), End: line.End},
				key == "name" || key == "description" || onlyBlanksBefore && key != ""
		}
	}
	return diag.Span{}, false
}

func isFence(line string) bool { return strings.TrimRight(line, " \t") == "---" }

func lineAt(text string, start int) diag.Span {
	length := strings.IndexByte(text[start:], '\n')
	if length < 0 {
		length = len(text) - start
	}
	return diag.Span{Start: start, End: start + length}
}

// BodyStart returns where the Markdown of a file begins, without parsing any YAML.
func BodyStart(text string) int { return split(text).BodyStart }
