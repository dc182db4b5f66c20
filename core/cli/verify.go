package cli

import (
	"github.com/spf13/cobra"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// verifier is one run of the verify command.
type verifier struct {
	*judge
	lock   *string
	policy *policyFlag
}

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Compare skills with the versions that were approved",
		Long: "Compare skills and plugins with the versions that \"approve\" recorded in " + lock.FileName + ".\n" +
			"A PATH may also be a skill's name. Small edits add up. A skill that was never approved, or\n" +
			"that now comes from another source, is YES.\n\n" +
			"Exit status: 0 pass, 1 the verdict is YES (see --fail-on) or the policy is broken,\n" +
			"2 the run could not be made.",
		Example: "  skillvet verify\n  skillvet verify pdf --fail-on watch\n" +
			"  skillvet verify --policy policy.toml --format github",
	}
	v := &verifier{judge: a.addJudge(command, "sarif", "github"), lock: addLockFlag(command), policy: a.addPolicy(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return v.run(args) }
	return command
}

func (v *verifier) run(args []string) error {
	if err := v.policy.read(); err != nil {
		return err
	}
	t := v.newTree()
	file, err := v.requireLock(t, *v.lock)
	if err != nil {
		return err
	}
	if args, err = v.locateForReview(t, args, file.versions(t).Versions); err != nil {
		return err
	}
	pairs, err := file.pairs(&v.reader, t, v.paths(args))
	if err == nil {
		err = v.keepOutOfPairs(t, pairs)
	}
	if err != nil {
		return err
	}
	result := &report.Verification{
		Lock: t.Show(file.path), MainFiles: mainFiles(t, pairs), Breaches: v.policy.breaches(t, pairs, v.paths(args)),
	}
	if v.policy.Policy != nil {
		result.Policy = v.policy.Path
	}
	var notes []string
	pairs, result.NotCovered, notes = file.coverage(pairs)
	result.Report = drift.NewReport(pairs, v.threshold, notes...)
	if v.setStatus(result.Report); hasError(result.Breaches) {
		v.status = exitFail
	}
	return v.print(result)
}

// coverage sets aside the plugins that a lock of format 1 cannot speak for, and says what else the
// lock does not know.
func (l *lockFile) coverage(pairs []version.Pair) (covered []version.Pair, plugins, notes []string) {
	if !l.exists {
		notes = append(notes, "there is no "+lock.FileName+`; audit the skills, then run "skillvet approve"`)
	}
	var withoutSource []string
	plugins = []string{}
	for _, pair := range pairs {
		if l.Format == 1 && pair.New != nil && pair.New.Kind == version.Plugin {
			plugins = append(plugins, pair.New.Path)
			notes = append(notes, "the plugin "+diag.Quote(pair.New.Name)+" ("+pair.New.Path+
				`) is not covered, as a lock of format 1 holds only skills; audit it, then run "skillvet approve"`)
			continue
		}
		if pair.Old != nil && pair.Old.Sources == nil && pair.New != nil && len(pair.New.Sources) > 0 {
			withoutSource = append(withoutSource, pair.New.Name)
		}
		covered = append(covered, pair)
	}
	if withoutSource != nil {
		notes = append(notes, "a changed source would go unnoticed for "+drift.Listed(withoutSource)+
			`, approved in format 1; "skillvet approve" records it`)
	}
	return covered, plugins, notes
}

// mainFiles returns the main file of each new version that has one, by the version's path.
func mainFiles(t *tree.Tree, pairs []version.Pair) map[string]string {
	files := map[string]string{}
	for _, pair := range pairs {
		if v := pair.New; v != nil && v.Location != nil {
			if _, err := v.Location.Tree.Lstat(v.Location.MainPath()); err == nil {
				files[v.Path] = t.Show(v.Location.MainPath())
			}
		}
	}
	return files
}

func (v *verifier) print(result *report.Verification) error {
	switch v.format.value {
	case "json":
		return v.writeJSON(result)
	case "markdown":
		return v.write(report.VerifyMarkdown(result))
	case "github":
		return v.write(report.VerifyGitHub(result))
	case "sarif":
		docs, err := describe(rules.All())
		if err != nil {
			return err
		}
		text, err := report.VerifySARIF(result, docs, core.Version)
		if err != nil {
			return err
		}
		return v.write(text)
	}
	return v.write(report.VerifyText(result, v.style()))
}
