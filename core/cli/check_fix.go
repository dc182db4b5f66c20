package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/engine"
	"github.com/skillvet/skillvet/core/internal/fix"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// fixFlags are check's flags for putting findings right.
type fixFlags struct {
	write, preview bool
	only           []string
}

func (f *fixFlags) add(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.write, "fix", false, "fix the faults that have only one right answer, then report the rest")
	flags.BoolVar(&f.preview, "diff", false, "print what --fix would change, and write nothing")
	flags.StringSliceVar(&f.only, "only", nil,
		"with --fix or --diff, fix just the finding with this `FINGERPRINT` (repeatable)")
}

// fixer is the work of --fix or --diff.
type fixer struct {
	*check
	draft *fix.Draft
	tree  *tree.Tree
	// given are the real paths that the user named.
	given []string
	// outside are the files that have a fix and lie beyond the given paths.
	outside []string
}

// checkAndFix checks the files after any fixes that the flags ask for.
func (c *check) checkAndFix(ctx context.Context, settings engine.Settings) (*checkResult, error) {
	fixes := c.fix.write || c.fix.preview
	switch {
	case !fixes && len(c.fix.only) > 0:
		return nil, errors.New("--only needs --fix or --diff")
	case c.fix.preview && !c.isText() && c.format.value != "json":
		return nil, errors.New("--diff prints a patch, so it takes only --format text or json")
	}
	disk := c.newSnapshot()
	before, err := engine.Check(ctx, disk, settings)
	if err == nil {
		err = c.protectChecked(disk.Tree(), before)
	}
	if err != nil || !fixes {
		return &checkResult{Outcome: before}, err
	}
	f := &fixer{check: c, draft: fix.NewDraft(disk), tree: disk.Tree()}
	for _, name := range settings.AllPaths() {
		if target, err := f.tree.Real(name); err == nil {
			f.given = append(f.given, target.Path)
		}
	}
	after, err := f.makeDraft(ctx, before, settings)
	if err != nil {
		return nil, err
	}
	if c.fix.preview {
		return &checkResult{Outcome: before, Diff: new(f.patch())}, nil
	}
	fixed, complete := f.save()
	if !complete {
		c.status = exitFail
		after, err = engine.Check(ctx, disk, settings)
	}
	return &checkResult{Outcome: after, Fixed: fixed}, err
}

// makeDraft fixes and checks until nothing changes, and returns what is then left.
func (f *fixer) makeDraft(
	ctx context.Context, outcome *engine.Outcome, settings engine.Settings,
) (*engine.Outcome, error) {
	findings, err := chosen(outcome.Result, f.fix.only)
	if err != nil {
		return nil, err
	}
	first := outcome
	outcome, settled, err := engine.Fix(ctx, f.draft, settings, first, func(latest *engine.Outcome) []diag.Finding {
		switch {
		case latest == first:
			return f.within(findings)
		case len(f.fix.only) > 0:
			return nil
		}
		return f.within(latest.Unmerged)
	})
	if err == nil && !settled {
		fmt.Fprintf(f.Stderr, "skillvet: stopped at the limit of %d passes; run --fix again for any that are left\n",
			engine.MaxFixPasses)
	}
	return outcome, err
}

// chosen returns each place of the findings with these fingerprints, or of all when there is none.
func chosen(result *lint.Result, fingerprints []string) ([]diag.Finding, error) {
	if len(fingerprints) == 0 {
		return result.Unmerged, nil
	}
	var picked []diag.Finding
	for _, fingerprint := range slices.Compact(slices.Sorted(slices.Values(fingerprints))) {
		switch i := slices.IndexFunc(result.Findings, func(f diag.Finding) bool { return f.Fingerprint == fingerprint }); {
		case i < 0:
			return nil, fmt.Errorf("no finding has the fingerprint %s; --format json shows them", diag.Quote(fingerprint))
		case !result.Findings[i].Fixable:
			return nil, fmt.Errorf("the %s finding %s has no fix", result.Findings[i].Rule, fingerprint)
		default:
			picked = append(picked, result.Members(&result.Findings[i])...)
		}
	}
	return picked, nil
}

// within returns the fixable findings whose file is below a given path, or in the unit that holds
// one. A symlink can lead anywhere else.
func (f *fixer) within(findings []diag.Finding) (kept []diag.Finding) {
	for _, finding := range findings {
		if finding.Fix == nil {
			continue
		}
		file, owner := finding.Fix.File, f.path(finding.Unit)
		if slices.ContainsFunc(f.given, func(given string) bool {
			return tree.Within(given, file) || tree.Within(owner, given) && tree.Within(owner, file)
		}) {
			kept = append(kept, finding)
		} else {
			f.outside = append(f.outside, file)
		}
	}
	return kept
}

// eachChange calls visit for every change that can be made, and explains those that cannot or that
// visit fails on. It reports whether there was nothing to explain.
func (f *fixer) eachChange(visit func(*fix.Change) error) (complete bool) {
	refuse := func(file, reason string) {
		complete = false
		_, _ = fmt.Fprintln(f.Stderr, diag.Safe("skillvet: cannot fix "+f.tree.Show(file)+": "+reason))
	}
	complete = true
	slices.Sort(f.outside)
	for _, file := range slices.Compact(f.outside) {
		refuse(file, "a symlink leads there, outside the checked paths")
	}
	for _, change := range f.draft.Changes() {
		err := change.Err
		if err == nil && len(change.Fixed) > 0 {
			err = visit(change)
		}
		if err != nil {
			refuse(change.File, diag.Cause(err))
		}
	}
	return complete
}

func (f *fixer) patch() string {
	var patch []byte
	style := report.Style{Colour: f.style().Colour && f.format.value != "json"}
	var problems, files int
	complete := f.eachChange(func(change *fix.Change) error {
		patch = append(patch, report.Patch(f.tree.Show(change.File), change, style)...)
		problems, files = problems+len(change.Fixed), files+1
		return nil
	})
	if complete || files > 0 {
		f.tally("--fix would fix", problems, files)
	}
	return string(patch)
}

func (f *fixer) save() (fixed []diag.Finding, complete bool) {
	fixed = []diag.Finding{}
	files := 0
	complete = f.eachChange(func(change *fix.Change) error {
		if err := f.saveFile(change); err != nil {
			return err
		}
		// At once, so that an interrupted run has said what it changed.
		_, _ = io.WriteString(f.Stderr, report.Fixed(change))
		fixed, files = append(fixed, change.Fixed...), files+1
		return nil
	})
	if complete || files > 0 {
		f.tally("fixed", len(fixed), files)
	}
	return fixed, complete
}

func (f *fixer) saveFile(change *fix.Change) error {
	if f.WriteFile == nil {
		return errors.New("files are read-only here")
	}
	err := f.draft.Verify(change)
	if err == nil && f.Chmod != nil && change.OldMode&0o200 == 0 {
		err = fs.ErrPermission
	}
	if err == nil && change.New != change.Old {
		err = f.WriteFile(change.File, []byte(change.New))
	}
	if err == nil && change.NewMode != change.OldMode {
		err = f.Chmod(change.File, change.NewMode)
	}
	if errors.Is(err, fs.ErrPermission) {
		return errors.New("it or its folder is read-only")
	}
	return err
}

func (f *fixer) tally(verb string, problems, files int) {
	line := verb + " " + diag.Count(problems, "problem") + " in " + diag.Count(files, "file")
	if problems == 0 {
		line = "nothing to fix"
	}
	_, _ = fmt.Fprintln(f.Stderr, line)
}
