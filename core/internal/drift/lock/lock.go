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
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// FileName is the usual name of a lock file.
const FileName = "skillvet.lock"

// Format changes whenever an older release could misread a lock. Every release reads every earlier format.
const Format = 2

// MaxBytes is far above the 3 KB that a real skill takes on average.
const MaxBytes = 256 << 20

// Lock records the audited version of skills and plugins.
type Lock struct {
	// Format is that of the file which was read, or 0. Format 1 has no plugins, signatures or sources.
	Format  int     `json:"version"`
	Skills  []Entry `json:"skills"`
	Plugins []Entry `json:"plugins"`
}

// Entry is one approved skill or plugin.
type Entry struct {
	Name string `json:"name"`
	// Path is the folder, from the lock's.
	Path string `json:"path"`
	// Approved is nil in an entry that was made in format 1.
	Approved *Signature `json:"approved"`
	profile.Profile
	// Sources is nil where they are not known, as in format 1, and empty where none was recorded.
	Sources []provenance.Source `json:"sources"`
}

// Signature says who approved an entry. It is a statement, and proves nothing by itself.
type Signature struct {
	By string `json:"by"`
	// At is a time in RFC 3339.
	At     string `json:"at"`
	Reason string `json:"reason"`
	// Skillvet is the version that made the entry.
	Skillvet string `json:"skillvet"`
	// Forced lists the safety errors and the breaches of a policy that --force passed over.
	Forced []string `json:"forced,omitempty"`
	// Digest stands for the rest of the entry. Git merges a lock line by line, and may make one entry
	// out of two; only this shows it.
	Digest string `json:"digest"`
}

// Sign sets the entry's signature, for the contents that it has now.
func (e *Entry) Sign(signature Signature) {
	signature.Digest = e.digest()
	e.Approved = &signature
}

// digest leaves out the path, as an entry keeps its signature when its folder moves.
func (e Entry) digest() string {
	const digits = 16
	e.Approved, e.Path = nil, ""
	return profile.Digest(e.text())[:digits]
}

// Parse reads a lock. Its errors read as the end of a sentence about the file.
func Parse(text string) (*Lock, error) {
	lock, err := decode(text)
	if err != nil {
		return nil, err
	}
	for _, entries := range [][]Entry{lock.Skills, lock.Plugins} {
		seen := map[string]bool{}
		for i := range entries {
			entry := &entries[i]
			if seen[entry.Path] {
				return nil, fmt.Errorf("lists %s twice, and so %w", diag.Quote(entry.Path), ErrConflict)
			}
			seen[entry.Path] = true
			if problem := entry.problem(); problem != "" {
				return nil, Damage("the entry for " + diag.Quote(entry.Path) + " " + problem)
			}
		}
	}
	return lock, nil
}

// decode reads a lock without checking its entries.
func decode(text string) (*Lock, error) {
	text = strings.TrimPrefix(text, diag.BOM)
	var header struct {
		Format int `json:"version"`
	}
	if err := json.Unmarshal([]byte(text), &header); err != nil {
		if strings.Contains(text, "\n"+oursMarker) || strings.HasPrefix(text, oursMarker) {
			return nil, ErrConflict
		}
		return nil, Damage(syntaxProblem(text, err))
	}
	if header.Format > Format {
		return nil, fmt.Errorf("has format %d, and this skillvet reads only up to %d; upgrade skillvet",
			header.Format, Format)
	}
	lock, decoder := &Lock{}, json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(lock); err != nil {
		return nil, Damage(syntaxProblem(text, err))
	}
	if lock.Format < 1 || lock.Skills == nil {
		return nil, Damage(`it lacks "version" or "skills"`)
	}
	return lock, nil
}

// Damage says what is wrong with a lock.
type Damage string

// Error never advises starting afresh, which would approve everything unread.
func (d Damage) Error() string {
	return "is damaged: " + string(d) + "; restore it from version control"
}

func syntaxProblem(text string, err error) string {
	if diag.IsUTF16(text) {
		return "it was saved as UTF-16"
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
	// A plugin that a marketplace makes of one skill has no files of its own.
	if e.Files == nil || e.Sketch == nil {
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
		if !fs.ValidPath(file.Path) || !isHex(file.Hash, 2*profile.ShortDigits) ||
			!isHex(file.NormalHash, profile.ShortDigits) || i > 0 && e.Files[i-1].Path >= file.Path {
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
