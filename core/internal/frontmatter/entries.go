package frontmatter

import (
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Entry is a top-level key and the lines that belong to it, found without parsing YAML.
type Entry struct {
	Key     string
	KeySpan diag.Span
	// Value runs from the first character after the colon and its blanks to the last character of
	// the entry's last line. Blank and comment lines after that belong to no entry.
	Value diag.Span
}

func entries(text string, yaml diag.Span) []Entry {
	var found []Entry
	for at := yaml.Start; at < yaml.End; {
		line := lineAt(text, at)
		at = line.End + 1
		content := strings.TrimRight(text[line.Start:line.End], " \t")
		end := line.Start + len(content)
		if key, colon := keyOf(content); key != "" {
			value := strings.TrimLeft(content[colon+1:], " \t")
			found = append(found, Entry{
				key, diag.Span{Start: line.Start, End: line.Start + colon}, diag.Span{Start: end - len(value), End: end},
			})
			continue
		}
		rest := strings.TrimLeft(content, " \t")
		if len(found) == 0 || rest == "" {
			continue
		}
		last := &found[len(found)-1].Value
		inBlockScalar := last.Len() > 0 && (text[last.Start] == '|' || text[last.Start] == '>') && rest != content
		if rest[0] == '#' && !inBlockScalar {
			continue
		}
		if last.Len() == 0 {
			last.Start = end - len(rest)
		}
		last.End = end
	}
	return found
}

// keyOf returns the key of a "key: value" line and the index of its colon, or "" for any other line.
func keyOf(line string) (key string, colon int) {
	colon = strings.IndexByte(line, ':')
	if colon <= 0 || colon+1 < len(line) && line[colon+1] != ' ' && line[colon+1] != '\t' {
		return "", 0
	}
	key = strings.Trim(strings.TrimRight(line[:colon], " "), `"'`)
	if key == "" || key[0] == '-' || strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./$", r)
	}) {
		return "", 0
	}
	return key, colon
}

// nestedEntry returns the innermost "key: value" of a map whose value reaches the line of an offset,
// or nil.
func nestedEntry(text string, outer *Entry, offset int) *Entry {
	var found *Entry
	depth := 0
	for at := strings.LastIndexByte(text[:outer.Value.Start], '\n') + 1; at < outer.Value.End; {
		line := lineAt(text, at)
		at = line.End + 1
		content := strings.TrimRight(text[line.Start:line.End], " \t")
		rest, end := strings.TrimLeft(content, " -"), line.Start+len(content)
		switch indent := len(content) - len(rest); {
		case rest == "":
		case found != nil && len(content)-len(strings.TrimLeft(content, " ")) > depth:
			found.Value.End = end
		case line.Start > offset:
			return found
		default:
			found, depth = nil, indent
			if key, colon := keyOf(rest); key != "" && colon+1 < len(rest) {
				value := strings.TrimLeft(rest[colon+1:], " \t")
				found = &Entry{
					key, diag.Span{Start: end - len(rest), End: end - len(rest) + colon}, diag.Span{Start: end - len(value), End: end},
				}
			}
		}
	}
	return found
}
