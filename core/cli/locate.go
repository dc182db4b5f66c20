package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// locate replaces each argument that is no path, but the name of one skill, with that skill's path.
func (a *app) locate(args []string) ([]string, error) {
	files, located := a.newTree(), slices.Clone(args)
	for i, name := range args {
		if _, err := files.Lstat(a.path(name)); !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(name, `/\`) {
			continue
		}
		var matches []string
		for _, location := range unit.Named(files, a.Home, name) {
			matches = append(matches, location.Path())
		}
		if len(matches) > 1 {
			return nil, fmt.Errorf("%d skills are named %s; give one of their paths: %s", len(matches), diag.Quote(name),
				strings.Join(matches, ", "))
		}
		if len(matches) == 1 {
			located[i] = matches[0]
			_, _ = fmt.Fprintln(a.Stderr, diag.Safe("skillvet: "+diag.Quote(name)+" is the skill at "+matches[0]))
		}
	}
	return located, nil
}
