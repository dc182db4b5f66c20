package git

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// TrackedFiles returns the FS paths of the files in the index.
func (r *Repo) TrackedFiles() ([]string, error) {
	out, err := r.run("", "ls-files", "-z", "--cached")
	names := strings.FieldsFunc(out, func(c rune) bool { return c == 0 })
	for i, name := range names {
		names[i] = tree.Join(r.Dir, name)
	}
	return names, err
}
