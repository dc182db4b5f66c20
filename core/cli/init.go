package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/setup"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// initRun is one run of the init command.
type initRun struct {
	*app
	baseline, github, preCommit bool
	root                        string
}

func (a *app) initCommand() *cobra.Command {
	r := &initRun{app: a}
	command := &cobra.Command{
		Use:   "init",
		Short: "Set up skillvet in this repository",
		Long: "Write a short skillvet.toml at the root of the repository, with the agent hosts that it shows\n" +
			"signs of. Flags add more files. A file that is already there is never changed.\n\n" +
			"Exit status: 0 done, 2 a file could not be written.",
		Example: "  skillvet init\n  skillvet init --baseline --github --pre-commit",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return r.run(command.Context()) },
	}
	command.Flags().BoolVar(&r.baseline, "baseline", false, "accept today's findings in "+setup.BaselineFile)
	command.Flags().BoolVar(&r.github, "github", false, "check pull requests, with "+setup.WorkflowFile)
	command.Flags().BoolVar(&r.preCommit, "pre-commit", false, "check commits, with "+setup.PreCommitFile)
	return command
}

func (r *initRun) run(ctx context.Context) error {
	files := r.newTree()
	r.root = unit.RepositoryOf(files, r.Dir)
	found, err := unit.Discover(files, []string{r.root}, nil)
	if err != nil {
		return err
	}
	hostNames, advice := setup.Hosts(files, r.root, found), ""
	if r.baseline {
		advice = "; to use the baseline, it needs this at the top:\n" + setup.BaselineLine
	}
	about := "hosts: " + cmp.Or(strings.Join(hostNames, ", "), "none found")
	err = r.create(config.FileName, setup.Config(hostNames, r.baseline), about, advice)
	if err == nil && r.baseline {
		err = r.createBaseline(ctx)
	}
	if err == nil && r.github {
		err = r.create(setup.WorkflowFile, setup.Workflow(core.Version), "checks each pull request", "")
	}
	if entry := setup.PreCommitEntry(core.Version); err == nil && r.preCommit {
		err = r.create(setup.PreCommitFile, "repos:\n"+entry, `run "pre-commit install" to use it`,
			"; for the hook, it needs this under repos:\n"+strings.TrimSuffix(entry, "\n"))
	}
	if err == nil {
		fmt.Fprintln(r.Stdout, `next, run "skillvet check"`)
	}
	return err
}

func (r *initRun) createBaseline(ctx context.Context) error {
	outcome, err := engine.Check(ctx, r.newSnapshot(), engine.Settings{
		Paths: []string{r.root}, ConfigFile: tree.Join(r.root, config.FileName), NoBaseline: true,
		Git: r.Git, DefaultBase: engine.UsualBase,
	})
	if err != nil {
		return err
	}
	file := outcome.ForBaseline().Record(nil)
	text, err := report.JSON(file)
	if err != nil {
		return err
	}
	outcome.ForBaseline().Apply(file, setup.BaselineFile)
	about := "accepts " + diag.Count(len(file.Findings), "finding")
	if unsafe := outcome.Baseline.Silenced; len(unsafe) > 0 {
		about += "; look at those of " + strings.Join(unsafe, ", ") + " before you commit it"
	}
	return r.create(setup.BaselineFile, text, about, "")
}

// create writes a file below the root and says so. If one is there, it gives advice instead.
func (r *initRun) create(name, text, about, advice string) error {
	files, file := r.newTree(), tree.Join(r.root, name)
	shown := files.Show(file)
	if files.Resolve(r.root, r.root, path.Dir(name)).Kind == tree.Outside {
		return fmt.Errorf("cannot write %s: a symlink leads out of the repository", shown)
	}
	if _, err := files.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		fmt.Fprintf(r.Stdout, "kept %s, which is already there%s\n", diag.Safe(shown), advice)
		return nil
	}
	if err := r.makeFolder(tree.Parent(file)); err != nil {
		return fmt.Errorf("cannot write %s: %s", shown, diag.Cause(err))
	}
	if err := r.writeFile(shown, []byte(text)); err != nil {
		return err
	}
	fmt.Fprintf(r.Stdout, "wrote %s (%s)\n", diag.Safe(shown), about)
	return nil
}

// makeFolder makes a folder and those above it. A reservation that is never released is such a folder.
func (a *app) makeFolder(dir string) error {
	if _, err := fs.Lstat(a.FS, dir); !errors.Is(err, fs.ErrNotExist) || a.Reserve == nil {
		return nil
	}
	if err := a.makeFolder(tree.Parent(dir)); err != nil {
		return err
	}
	_, err := a.Reserve(dir)
	return err
}
