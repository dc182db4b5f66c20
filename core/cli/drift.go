package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
)

var driftFormats = []string{"text", "json", "markdown"}

const driftExitHelp = "Exit status: 0 pass, 1 the verdict is YES (see --fail-on), 2 the run could not be made."

// judge is what diff, verify and lineage share. It reads no configuration, so that a skill cannot
// soften its own verdict.
type judge struct {
	*output
	threshold int
	failOn    choice
	reader    version.Reader
}

func (a *app) addJudge(command *cobra.Command, moreFormats ...string) *judge {
	j := &judge{
		output: a.addOutput(command, slices.Concat(driftFormats, moreFormats)...),
		failOn: choice{"yes", []string{"yes", "watch", "change"}},
	}
	command.Flags().IntVar(&j.threshold, "threshold", drift.DefaultThreshold,
		"say YES to a score above `N`, from 0 to 100")
	command.Flags().Var(&j.failOn, "fail-on", "exit 1 from this `LEVEL` on: yes, watch or change")
	_ = command.RegisterFlagCompletionFunc("fail-on",
		cobra.FixedCompletions(j.failOn.allowed, cobra.ShellCompDirectiveNoFileComp))
	command.PreRunE = func(*cobra.Command, []string) error {
		j.reader.User = a.user()
		j.reader.Git = a.Git
		if j.threshold < 0 || j.threshold > drift.MaxScore {
			return fmt.Errorf("--threshold is %d; use a score from 0 to 100", j.threshold)
		}
		return nil
	}
	return j
}

func (j *judge) setStatus(r *drift.Report) {
	if r.Verdict == drift.Yes || j.failOn.value == "watch" && r.Verdict == drift.Watch ||
		j.failOn.value == "change" && r.HasChange() {
		j.status = exitFail
	}
}

func (j *judge) report(t *tree.Tree, pairs []version.Pair, notes []string) error {
	if err := j.keepOutOfPairs(t, pairs); err != nil {
		return err
	}
	return j.writeReport(drift.NewReport(pairs, j.threshold, notes...))
}

func (j *judge) writeReport(r *drift.Report) error {
	j.setStatus(r)
	switch j.format.value {
	case "json":
		return j.writeJSON(r)
	case "markdown":
		return j.write(report.DriftMarkdown(r))
	}
	return j.write(report.DriftText(r, j.style()))
}

// collect reads a version as the user typed it: a folder, an archive or, if no such path exists, REF:PATH.
func (j *judge) collect(t *tree.Tree, typed string) (*version.Collection, error) {
	return j.collectWith(j.reader.Collect, t, typed)
}

// collectWith is [judge.collect] with another way to read a path that exists.
func (j *judge) collectWith(
	read func(*tree.Tree, string) (*version.Collection, error), t *tree.Tree, typed string,
) (*version.Collection, error) {
	if git.IsURL(typed) {
		return nil, fmt.Errorf(`%s is a URL; pass a folder, an archive or REF:PATH, or use "lineage --upstream"`,
			git.ShowURL(typed))
	}
	ref, name, isRevision := strings.Cut(typed, ":")
	isDrive := len(ref) == 1 && (strings.HasPrefix(name, `\`) || strings.HasPrefix(name, "/"))
	if real, err := t.Real(j.path(typed)); err == nil {
		return read(t, real.Path)
	} else if strings.HasPrefix(typed, "HEAD") && !isRevision {
		return nil, fmt.Errorf("%s: %s; for a git revision, give a path too, as in %s", typed, diag.Cause(err),
			diag.Quote(typed+":."))
	} else if !isRevision || isDrive {
		return nil, fmt.Errorf("%s: %s", typed, diag.Cause(err))
	}
	repo, commit, err := j.resolve(realPath(t, j.Dir), ref)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", typed, err)
	}
	// As in git, the path starts at the repository's root; failing that, or after "./", at the working directory.
	candidates := []string{realPath(t, j.path(name))}
	if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") && name != "." {
		candidates = []string{j.below(repo.Dir, name), candidates[0]}
	}
	for _, candidate := range candidates {
		if !tree.Within(repo.Dir, candidate) {
			continue
		}
		c, missing, err := j.reader.CollectAt(repo, commit, t.WorkDir, candidate, []string{candidate})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", typed, err)
		}
		if len(missing) == 0 {
			return c, nil
		}
	}
	return nil, fmt.Errorf("%s: no such file or folder in %s", typed, diag.Quote(ref))
}

// below returns the FS path of a name as the user typed it, taken from another folder than the working one.
func (a *app) below(dir, typed string) string {
	return a.path(tree.Rel(a.Dir, dir) + "/" + typed)
}

// resolve finds the repository around a folder, and a commit in it.
func (a *app) resolve(dir, ref string) (*git.Repo, string, error) {
	if ref == "" {
		return nil, "", errors.New("the git ref is empty")
	}
	repo, err := git.Open(a.Git, dir)
	if err != nil {
		return nil, "", err
	}
	commit, err := repo.Resolve(ref)
	return repo, commit, err
}

// realPath resolves the symlinks in a path that exists.
func realPath(t *tree.Tree, name string) string {
	if real, err := t.Real(name); err == nil {
		return real.Path
	}
	return name
}
