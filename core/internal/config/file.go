package config

import (
	"fmt"
	"path"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// FileName is what [Find] looks for.
const FileName = "skillvet.toml"

// maxFileBytes keeps the TOML parser quick: it is quadratic in the keys of a table.
const maxFileBytes = 64 << 10

// Find returns the FS path of the nearest configuration file at or above the working directory,
// or "". It never looks below, where a skill under review could supply one.
func Find(t *tree.Tree) string {
	for dir := t.WorkDir; ; dir = path.Dir(dir) {
		if _, err := t.Lstat(tree.Join(dir, FileName)); err == nil {
			return tree.Join(dir, FileName)
		}
		if dir == "." {
			return ""
		}
	}
}

// read also returns the file's path with a real folder, like the paths that its patterns will meet.
func read(t *tree.Tree, name string) (string, *layer, error) {
	text, err := t.ReadChosen(name, maxFileBytes)
	if err != nil {
		return "", nil, fmt.Errorf("cannot read %s: %s", t.Show(name), diag.Cause(err))
	}
	if dir, err := t.Real(path.Dir(name)); err == nil {
		name = tree.Join(dir.Path, path.Base(name))
	}
	file, err := parse(t.Show(name), text)
	return name, file, err
}
