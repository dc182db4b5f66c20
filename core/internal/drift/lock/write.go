package lock

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// String writes the lock in the present format, as sorted JSON with one file or fact on each line,
// which makes a small change a small diff.
func (l *Lock) String() string {
	return block("{}", 0, []string{
		`"version": ` + oneLine(Format), `"skills": ` + entryList(l.Skills), `"plugins": ` + entryList(l.Plugins),
	}) + "\n"
}

func entryList(entries []Entry) string {
	var texts []string
	for _, entry := range slices.SortedFunc(slices.Values(entries), func(a, b Entry) int {
		return cmp.Compare(a.Path, b.Path)
	}) {
		texts = append(texts, entry.text())
	}
	return block("[]", 1, texts)
}

// text writes an entry of format 1 as that format did. Any other begins and ends with lines that an
// update leaves alone, so that git merges it with a new neighbour without a conflict.
func (e *Entry) text() string {
	fields := []string{`"name": ` + oneLine(e.Name), `"path": ` + oneLine(e.Path)}
	if e.Approved != nil {
		fields = append(fields, `"approved": `+oneLine(e.Approved))
	}
	if e.Analyser != 0 {
		fields = append(fields, `"analyser": `+oneLine(e.Analyser))
	}
	for _, list := range e.Lists() {
		fields = append(fields, oneLine(list.Name)+": "+lineEach(*list.Facts))
	}
	fields = append(fields, `"files": `+lineEach(e.Files))
	if len(e.Restraints) > 0 {
		fields = append(fields, `"restraints": `+oneLine(e.Restraints))
	}
	fields = append(fields, `"sketch": `+oneLine(e.Sketch))
	if e.Sources != nil {
		fields = append(fields, `"sources": `+lineEach(e.Sources))
	}
	return block("{}", 2, fields)
}

func lineEach[T any](items []T) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = oneLine(item)
	}
	return block("[]", 3, lines)
}

func block(brackets string, depth int, lines []string) string {
	if len(lines) == 0 {
		return brackets
	}
	indent := "\n" + strings.Repeat("  ", depth)
	return brackets[:1] + indent + "  " + strings.Join(lines, ","+indent+"  ") + indent + brackets[1:]
}

// oneLine encodes a value so that no character in it can hide or reorder text in a review.
func oneLine(value any) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Strings and numbers always encode.
	return diag.EscapeJSON(strings.TrimSuffix(encoded.String(), "\n"))
}
