package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/skill"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// locate replaces each argument that is no path, but the name of one skill, with that skill's path.
func (a *app) locate(args []string) ([]string, error) {
	files, located := a.newTree(), slices.Clone(args)
	for i, name := range args {
		if _, err := files.Lstat(a.path(name)); !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(name, `/\`) {
			continue
		}
		var matches []string
		for _, location := range skill.Named(files, a.Home, name) {
			matches = append(matches, location.Path())
		}
		if len(matches) > 1 {
			return nil, fmt.Errorf("%d skills are named %s; give one of their paths: %s", len(matches), diag.Quote(name), strings.Join(matches, ", "))
		}
		if len(matches) == 1 {
			located[i] = matches[0]
			_, _ = fmt.Fprintln(a.Stderr, diag.Safe("skillvet: "+diag.Quote(name)+" is the skill at "+matches[0]))
		}
	}
	return located, nil
}

// keepOutOf refuses an --output that would add to, or overwrite part of, one of the skills.
func (o *output) keepOutOf(files *tree.Tree, skills []*skill.Location) error {
	if o.file == "" {
		return nil
	}
	file := destination(files, o.path(o.file))
	for _, location := range skills {
		root := location.Dir
		if location.Tree.Archive != "" {
			root = location.Tree.Archive
		}
		if tree.Within(root, file) {
			return fmt.Errorf("cannot write %s: it is inside the checked skill %s; choose a file outside it", o.file, diag.Quote(files.Show(root)))
		}
	}
	return nil
}

// destination returns the real path that a write reaches, which need not exist yet.
func destination(files *tree.Tree, name string) string {
	const maxLinks = 40 // As on Linux.
	for range maxLinks {
		dir, base := path.Split(name)
		folder, err := files.Real(dir)
		if err != nil {
			break
		}
		name = path.Join(folder.Path, base)
		target, err := files.ReadLink(name)
		if err != nil {
			break
		}
		if name = target; !path.IsAbs(target) {
			name = folder.Path + "/" + target
		}
	}
	return name
}
