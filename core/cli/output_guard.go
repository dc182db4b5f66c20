package cli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// fileFlags are the flags, of any command, whose value is a file that the command reads or writes.
var fileFlags = []string{"config", "baseline", "write-baseline", "lock", "policy"}

// protectInputs refuses an --output that would replace a file which the command line names, or which
// skillvet knows by its name.
func (o *output) protectInputs(command *cobra.Command, args []string) error {
	if o.file == "" {
		return nil
	}
	// A report in an approved skill would undo the approval at once.
	o.staysOutside = command.Name() == "approve"
	files := o.newTree()
	file := destination(files, o.path(o.file))
	if isKnownByName(file) {
		return fmt.Errorf("cannot write %s: a report must not take the place of a %s; choose another file",
			o.file, path.Base(file))
	}
	for _, name := range fileFlags {
		flag := command.Flags().Lookup(name)
		if flag != nil && flag.Changed && destination(files, o.path(flag.Value.String())) == file {
			return fmt.Errorf("cannot write %s: --%s names it too; choose another file", o.file, name)
		}
	}
	for _, arg := range args {
		if target, err := files.Real(o.path(arg)); err == nil && target.Kind == tree.File && target.Path == file {
			return inputError(o.file)
		}
	}
	return nil
}

func isKnownByName(file string) bool {
	return slices.Contains([]string{unit.SkillFile, config.FileName, lock.FileName}, path.Base(file))
}

func inputError(typed string) error {
	return fmt.Errorf("cannot write %s: this command reads that file; choose another", typed)
}

// discover finds the units to report on, none of which may hold the report.
func (o *output) discover(files *tree.Tree, paths []string, excludes func(string) bool) (*unit.Found, error) {
	found, err := unit.Discover(files, paths, excludes)
	if err != nil {
		return nil, err
	}
	return found, o.keepOutOf(files, found.Units())
}

// keepOutOf refuses an --output that would add to, or overwrite part of, one of the units.
func (o *output) keepOutOf(files *tree.Tree, units []*unit.Location) error {
	if o.file == "" {
		return nil
	}
	file := destination(files, o.path(o.file))
	for _, location := range units {
		if !holds(location, file) {
			continue
		}
		// Where the unit is the whole repository, there is nowhere else to put a report.
		isRepository := location.Tree.Archive == "" && location.Dir == location.Repo &&
			tree.Within(location.Dir, files.WorkDir)
		switch {
		case !location.Kind.IsFolder() || !tree.Within(rootOf(location), file):
			return inputError(o.file)
		case !isRepository || o.staysOutside:
			return fmt.Errorf("cannot write %s: it is inside the checked %s %s; choose a file outside it",
				o.file, location.Kind, diag.Quote(files.Show(rootOf(location))))
		case !isFreeForReport(files, file):
			return fmt.Errorf("cannot write %s: it is a file of the checked %s; choose a new file, or delete it first",
				o.file, location.Kind)
		}
	}
	return nil
}

// rootOf returns the folder or archive that holds all of a unit.
func rootOf(location *unit.Location) string {
	if location.Tree.Archive != "" {
		return location.Tree.Archive
	}
	return location.Dir
}

// holds reports whether a real path is part of a unit, or would be once it is written.
func holds(location *unit.Location, file string) bool {
	switch {
	case location.Tree.Archive != "":
		return file == location.Tree.Archive
	case location.Kind == unit.Document:
		// It may well be the last run's report in Markdown.
		return false
	case location.Kind.IsFolder() && tree.Within(location.Dir, file):
		return true
	}
	if _, err := location.Tree.Lstat(file); err != nil {
		return false
	}
	// A symlink can make a file elsewhere part of it.
	return slices.ContainsFunc(unit.Open(location).Files(), func(own *unit.File) bool { return own.Target.Path == file })
}

// isFreeForReport reports whether nothing is lost by writing to a path: no file is there, or an earlier report.
func isFreeForReport(files *tree.Tree, file string) bool {
	if _, err := files.Lstat(file); err != nil {
		return true
	}
	const maxReportBytes = 256 << 20
	text, err := files.ReadChosen(file, maxReportBytes)
	return err == nil && report.IsOwn(text)
}

// keepOutOfPairs is [output.keepOutOf] for both versions in each comparison.
func (o *output) keepOutOfPairs(files *tree.Tree, pairs []version.Pair) error {
	for _, pair := range pairs {
		if err := o.keepOutOfVersions(files, pair.New, pair.Old); err != nil {
			return err
		}
	}
	return nil
}

// keepOutOfVersions passes over the versions that are nil, or that come from git or a lock.
func (o *output) keepOutOfVersions(files *tree.Tree, versions ...*version.Version) error {
	var onDisk []*unit.Location
	for _, v := range versions {
		if v != nil && v.Location != nil && (v.Location.Tree == files || v.Location.Tree.Archive != "") {
			onDisk = append(onDisk, v.Location)
		}
	}
	return o.keepOutOf(files, onDisk)
}

// keepOutOfInputs refuses an --output that is one of some files, or lies in one of some folders.
func (o *output) keepOutOfInputs(files *tree.Tree, inputs ...string) error {
	if o.file == "" {
		return nil
	}
	file := destination(files, o.path(o.file))
	for _, input := range inputs {
		switch target, err := files.Real(input); {
		case err != nil:
		case target.Path == file:
			return inputError(o.file)
		case tree.Within(target.Path, file):
			return fmt.Errorf("cannot write %s: it is inside %s, which this command reads; choose a file outside it",
				o.file, diag.Quote(files.Show(input)))
		}
	}
	return nil
}

// destination returns the real path that a write reaches, which need not exist yet.
func destination(files *tree.Tree, name string) string {
	// Real also spells the name as the disk does, which matters where case is ignored.
	if target, err := files.Real(name); err == nil {
		return target.Path
	}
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
	return strings.TrimPrefix(name, "/")
}
