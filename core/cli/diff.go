package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff {OLD NEW | --base REF [PATH...]}",
		Short: "Tell whether a new version of a skill needs another audit",
		Long: "Tell whether a new version of a skill needs another audit, and show the lines that say why.\n" +
			"OLD and NEW are two skills, plugins or collections: each a folder, a zip or tar archive,\n" +
			"REF:PATH in git, or a skill's name.\n\n" + driftExitHelp,
		Example: "  skillvet diff skills/pdf download.skill\n  skillvet diff v1.0:skills skills\n" +
			"  skillvet diff --base main --format markdown",
	}
	j := a.addJudge(command)
	base := command.Flags().String("base", "", "compare the working tree with git `REF`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		args, err := a.locateForReview(a.newTree(), args, nil)
		// With --base, a path that is not here may be in the revision. A bare revision has a message of its own.
		mayBeGit := command.Flags().Changed("base") ||
			slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "HEAD") })
		if err != nil && (args == nil || !mayBeGit) {
			return err
		}
		if command.Flags().Changed("base") {
			failure := j.diffWithBase(*base, a.paths(args))
			// The name is not in the revision either, so the nearest one is of more use.
			if err != nil && errors.Is(failure, fs.ErrNotExist) && len(unit.UsualFolders(a.newTree(), a.Home)) > 0 {
				return err
			}
			return failure
		}
		if len(args) != 2 {
			return errors.New(`diff takes OLD and NEW, or --base REF; see "skillvet diff --help"`)
		}
		return j.diff(args[0], args[1])
	}
	return command
}

func (j *judge) diff(oldTyped, newTyped string) error {
	t := j.newTree()
	before, err := j.collect(t, oldTyped)
	if err != nil {
		return err
	}
	// Beside a revision, a folder is the user's own checkout. Otherwise it may be a download, whose
	// ignore rules are its author's.
	read := j.reader.Collect
	if _, err := t.Real(j.path(oldTyped)); err != nil {
		read = j.reader.CollectCheckout
	}
	after, err := j.collectWith(read, t, newTyped)
	if err != nil {
		return err
	}
	pairs := version.PairUp(before, after)
	if err := j.keepOutOfPairs(t, pairs); err != nil {
		return err
	}
	return j.writeReport(drift.Diff(before, after, pairs, j.threshold))
}

func (j *judge) diffWithBase(ref string, paths []string) error {
	t := j.newTree()
	for i := range paths {
		paths[i] = realPath(t, paths[i])
	}
	repo, commit, err := j.resolve(folderAround(t, paths[0]), ref)
	if err != nil {
		return fmt.Errorf("--base: %w", err)
	}
	if i := slices.IndexFunc(paths, func(name string) bool { return !tree.Within(repo.Dir, name) }); i >= 0 {
		return fmt.Errorf("%s is outside the repository of %s", t.Show(paths[i]), t.Show(paths[0]))
	}
	s, err := j.reader.Survey(t, repo.Dir, paths)
	if err != nil {
		return err
	}
	var pairs []version.Pair
	var before *version.Collection
	// A skill that seems new may have moved into the paths, which only the whole repository shows.
	for _, scope := range slices.CompactFunc([][]string{paths, {repo.Dir}}, slices.Equal) {
		if before, _, err = j.reader.CollectAt(repo, commit, t.WorkDir, repo.Dir, scope); err != nil {
			return fmt.Errorf("--base: %w", err)
		}
		if pairs, err = s.PairWith(before); err != nil {
			return fmt.Errorf("%w, here or in %s", err, diag.Quote(ref))
		}
		if !slices.ContainsFunc(pairs, func(pair version.Pair) bool { return pair.Old == nil }) {
			break
		}
	}
	return j.report(t, pairs, before.Notes)
}

// folderAround returns the nearest folder that exists at or above a path.
func folderAround(t *tree.Tree, name string) string {
	for ; name != "."; name = path.Dir(name) {
		if real, err := t.Real(name); err == nil && real.Kind == tree.Dir {
			return real.Path
		}
	}
	return name
}
