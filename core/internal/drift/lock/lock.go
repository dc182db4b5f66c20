// Package lock reads and writes skillvet.lock.
package lock

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// FileName is the usual name of a lock file.
const FileName = "skillvet.lock"

// format changes whenever an older release could misread a lock. Every release reads every earlier format.
const format = 1

// MaxBytes is far above the 3 KB that a real skill takes on average.
const MaxBytes = 256 << 20

// Lock records the audited version of skills.
type Lock struct {
	Format int     `json:"version"`
	Skills []Entry `json:"skills"`
}

// Entry is one approved skill.
type Entry struct {
	Name string `json:"name"`
	// Path is the skill's folder, from the lock's.
	Path string `json:"path"`
	profile.Profile
}

// Parse reads a lock. Its errors read as the end of a sentence about the file.
func Parse(text string) (*Lock, error) {
	text = strings.TrimPrefix(text, diag.BOM)
	var header struct {
		Format int `json:"version"`
	}
	if err := json.Unmarshal([]byte(text), &header); err != nil {
		return nil, damaged(syntaxProblem(text, err))
	}
	if header.Format > format {
		return nil, fmt.Errorf("has format %d, and this skillvet reads only up to %d; upgrade skillvet",
			header.Format, format)
	}
	lock, decoder := &Lock{}, json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(lock); err != nil {
		return nil, damaged(syntaxProblem(text, err))
	}
	if lock.Format < 1 || lock.Skills == nil {
		return nil, damaged(`it lacks "version" or "skills"`)
	}
	seen := map[string]bool{}
	for i := range lock.Skills {
		entry := &lock.Skills[i]
		if seen[entry.Path] {
			return nil, damaged("it lists " + diag.Quote(entry.Path) + " twice")
		}
		seen[entry.Path] = true
		if problem := entry.problem(); problem != "" {
			return nil, damaged("the entry for " + diag.Quote(entry.Path) + " " + problem)
		}
	}
	return lock, nil
}

func damaged(problem string) error {
	return fmt.Errorf("is damaged: %s; restore it from version control, or delete it and approve again", problem)
}

func syntaxProblem(text string, err error) string {
	if strings.Contains(text, "\n<<<<<<< ") || strings.HasPrefix(text, "<<<<<<< ") {
		return "it holds a merge conflict"
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("it is not JSON at line %d", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"))
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return diag.Quote(cmp.Or(mistyped.Field, "the whole")) + " has the wrong type"
	}
	return strings.TrimPrefix(err.Error(), "json: ")
}

// problem finds what approve cannot have written. A missing list would otherwise hide a lost guard.
func (e *Entry) problem() string {
	if e.Path != path.Clean(e.Path) {
		return "has a malformed path"
	}
	if len(e.Files) == 0 || e.Sketch == nil {
		return `lacks "files" or "sketch"`
	}
	if len(e.Sketch) > profile.SketchSize {
		return "has too long a sketch"
	}
	isHex := func(text string, digits int) bool {
		return len(text) == digits && strings.Trim(text, "0123456789abcdef") == ""
	}
	files := map[string]bool{}
	for i, file := range e.Files {
		if !fs.ValidPath(file.Path) || !isHex(file.Hash, 2*profile.ShortDigits) || !isHex(file.NormalHash, profile.ShortDigits) ||
			i > 0 && e.Files[i-1].Path >= file.Path {
			return "has a malformed or misplaced file " + diag.Quote(file.Path)
		}
		files[file.Path] = true
	}
	for _, list := range e.Lists() {
		if *list.Facts == nil {
			return "lacks " + diag.Quote(list.Name)
		}
		if slices.ContainsFunc(*list.Facts, func(f profile.Fact) bool { return f.Kind == "" || !files[f.Path] }) {
			return "has malformed " + diag.Quote(list.Name)
		}
	}
	return ""
}

// String writes the lock as sorted JSON with one file or fact on each line, which makes a small change a small diff.
func (l *Lock) String() string {
	byPath := func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) }
	var entries []string
	for _, entry := range slices.SortedFunc(slices.Values(l.Skills), byPath) {
		fields := []string{`"name": ` + oneLine(entry.Name), `"path": ` + oneLine(entry.Path)}
		for _, list := range entry.Lists() {
			fields = append(fields, oneLine(list.Name)+": "+lineEach(*list.Facts))
		}
		fields = append(fields, `"files": `+lineEach(entry.Files))
		if len(entry.Restraints) > 0 {
			fields = append(fields, `"restraints": `+oneLine(entry.Restraints))
		}
		fields = append(fields, `"sketch": `+oneLine(entry.Sketch))
		entries = append(entries, block("{}", 2, fields))
	}
	return block("{}", 0, []string{`"version": ` + oneLine(format), `"skills": ` + block("[]", 1, entries)}) + "\n"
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
