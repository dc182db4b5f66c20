package cli

import (
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// spareInputs refuses an --output that would replace a file which skillvet reads.
func (o *output) spareInputs(command *cobra.Command) error {
	if o.file == "" {
		return nil
	}
	files := o.newTree()
	file := destination(files, o.path(o.file))
	if name := path.Base(file); slices.Contains([]string{unit.SkillFile, config.FileName, lock.FileName}, name) {
		return fmt.Errorf("cannot write %s: a report must not take the place of a %s; choose another file", o.file, name)
	}
	for _, name := range []string{"config", "baseline", "write-baseline", "lock"} {
		if flag := command.Flags().Lookup(name); flag != nil && flag.Changed && destination(files,
			o.path(flag.Value.String())) == file {
			return fmt.Errorf("cannot write %s: --%s names it too; choose another file", o.file, name)
		}
	}
	return nil
}

// discover finds the skills to report on, none of which may hold the report.
func (o *output) discover(files *tree.Tree, paths []string, excludes func(string) bool) (*unit.Found, error) {
	found, err := unit.Discover(files, paths, excludes)
	if err != nil {
		return nil, err
	}
	return found, o.keepOutOf(files, found.Skills)
}

// keepOutOf refuses an --output that would add to, or overwrite part of, one of the skills.
func (o *output) keepOutOf(files *tree.Tree, skills []*unit.Location) error {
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
			return fmt.Errorf("cannot write %s: it is inside the checked skill %s; choose a file outside it",
				o.file, diag.Quote(files.Show(root)))
		}
	}
	return nil
}

// keepOutOfPairs is [output.keepOutOf] for the new versions in a comparison.
func (o *output) keepOutOfPairs(files *tree.Tree, pairs []version.Pair) error {
	var skills []*unit.Location
	for _, pair := range pairs {
		if pair.New != nil && pair.New.Location != nil {
			skills = append(skills, pair.New.Location)
		}
	}
	return o.keepOutOf(files, skills)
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
