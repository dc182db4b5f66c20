package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// locate replaces each argument that is no path, but the name of one skill, with that skill's path.
// It fails on an argument that is neither.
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
		if len(matches) == 0 {
			return nil, a.unknownName(files, name)
		}
		located[i] = matches[0]
		_, _ = fmt.Fprintln(a.Stderr, diag.Safe("skillvet: "+diag.Quote(name)+" is the skill at "+matches[0]))
	}
	return located, nil
}

// unknownName is the error for an argument that is neither a path nor the name of a skill.
func (a *app) unknownName(files *tree.Tree, name string) error {
	var searched []string
	for _, folder := range unit.UsualFolders(files, a.Home) {
		shown := files.Show(folder)
		if a.Home != "" && strings.HasPrefix(shown, "../") && tree.Parent(tree.Parent(folder)) == a.Home {
			shown = "~/" + tree.Rel(a.Home, folder)
		}
		searched = append(searched, shown)
	}
	if len(searched) == 0 {
		return fmt.Errorf("%s: no such file or folder", name)
	}
	return fmt.Errorf("%s: no such file or folder, and no skill has that name%s", name,
		searchHint(strings.Join(searched, ", "), near.Name(name, unit.Names(files, a.Home))))
}

// searchHint ends the message about an unknown name. nearest may be empty.
func searchHint(searched, nearest string) string {
	hint := " (searched " + searched + ")"
	if nearest != "" {
		hint += "; did you mean " + nearest + "?"
	}
	return hint
}
