// Package baseline records the findings that a repository accepts for now, so that only new ones fail.
package baseline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// maxBytes is room for some 400,000 entries.
const maxBytes = 64 << 20

// version is the newest format that this release reads, and the one that it writes.
const version = 1

// File is a baseline as it is stored. The key of its version tells it from any other JSON.
type File struct {
	Version  int                  `json:"skillvet_baseline"`
	Findings []lint.BaselineEntry `json:"findings"`
}

// Read returns the baseline at an FS path, or nil for the empty path.
func Read(files *tree.Tree, name string) (*File, error) { return read(files, name, false) }

// ReadToReplace is [Read] for a file that is about to be written. One that is absent or empty gives nil.
// Anything else that is not a baseline is an error, so that it is not lost.
func ReadToReplace(files *tree.Tree, name string) (*File, error) { return read(files, name, true) }

func read(files *tree.Tree, name string, toReplace bool) (*File, error) {
	if name == "" {
		return nil, nil
	}
	text, err := files.ReadChosen(name, maxBytes)
	switch {
	case toReplace && (errors.Is(err, fs.ErrNotExist) || err == nil && strings.TrimSpace(text) == ""):
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("cannot read %s: %s; --write-baseline creates it", files.Show(name), diag.Cause(err))
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %s", files.Show(name), diag.Cause(err))
	}
	file, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s %w", files.Show(name), err)
	}
	return file, nil
}

// Parse reads a baseline. Its error reads as the end of a sentence about the file.
func Parse(raw string) (*File, error) {
	source := diag.NewSource(raw)
	if diag.IsUTF16(raw) {
		return nil, errors.New("is UTF-16; save it as UTF-8")
	}
	var file File
	err := json.Unmarshal([]byte(source.Text), &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("is not valid JSON at line %d", source.LineNumber(max(int(syntax.Offset)-1, 0)))
	}
	// A later version may have any shape, so its number is believed before a mismatch of types.
	switch {
	case file.Version > version:
		return nil, fmt.Errorf("is a version %d baseline, and this skillvet reads up to version %d; upgrade skillvet",
			file.Version, version)
	case file.Version < 1:
		return nil, errors.New(`is not a baseline: it has no "skillvet_baseline" version`)
	case err != nil || file.Findings == nil:
		return nil, errors.New(`is damaged: "findings" is not a list of entries`)
	}
	for i, entry := range file.Findings {
		if entry.Path == "" || entry.Rule == "" || entry.Fingerprint == "" {
			return nil, fmt.Errorf("is damaged: entry %d lacks a path, a rule or a fingerprint", i+1)
		}
	}
	return &file, nil
}
