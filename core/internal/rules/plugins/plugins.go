// Package plugins reports what stops a plugin, a marketplace, an agent or a command from loading.
// The loaders' facts are in the plugin package. A rule here reports one of its faults.
package plugins

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/launch"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		invalidJSON(), invalidManifest(), misspeltKey(), invalidName(), invalidPath(), missingPath(), unloaded(),
		unknownEvent(), invalidHook(), invalidServer(),
		missingScript(), unrunnableScript(), unrootedScript(),
		brokenSource(), entryMismatch(),
		invalidAgent(), invalidCommand(), commandNameClash(),
	}
}

// reporting completes a rule that reports one fault of plugins and marketplaces.
func reporting(fault plugin.Fault, rule *lint.Rule) *lint.Rule {
	rule.Name, rule.Kinds = string(fault), []unit.Kind{unit.Plugin, unit.Marketplace}
	rule.Check = func(p *lint.Pass) { report(p, fault) }
	return rule
}

func problemsOf(p *lint.Pass) launch.Report {
	type problemsKey struct{}
	return unit.Memo(p.Unit, problemsKey{}, func() launch.Report { return launch.Problems(p.Unit, p.Plan.Hosts) })
}

func report(p *lint.Pass, fault plugin.Fault) {
	problems := problemsOf(p).Problems
	for i := range problems {
		if problems[i].Fault == fault {
			p.Report(issueOf(p, &problems[i]))
		}
	}
}

// causes names the faults that one mistake, such as a moved folder, often gives many times.
var causes = map[plugin.Fault]string{
	plugin.BrokenSource:   "entries whose source is broken",
	plugin.EntryMismatch:  "entries that disagree with their plugins",
	plugin.MissingPath:    "listed paths that do not exist",
	plugin.Unloaded:       "folders that are not loaded",
	plugin.InvalidHook:    "malformed hooks",
	plugin.MissingScript:  "missing scripts",
	plugin.UnrootedScript: "scripts that are not reached from the plugin's root",
}

// issueOf grades a problem: it can be an error only where the loader or a command fails.
func issueOf(p *lint.Pass, problem *plugin.Problem) lint.Issue {
	issue := lint.Issue{
		File: p.Unit.File(problem.File), Span: problem.Span, Claim: problem.Claim,
		Message: problem.Sentence(), Suggestion: problem.Suggestion, Cause: causes[problem.Fault],
	}
	// The runner completes a fix, and the problem may be shared with another unit.
	if problem.Fix != nil && issue.File.Text() != nil {
		issue.Fix = new(*problem.Fix)
	}
	if problem.Outcome < plugin.Breaks && !problem.Fault.IsAlwaysLoss() {
		issue.AtMost = diag.Warning
	}
	return issue
}

// CheckLimits reports the JSON files of a plugin or marketplace that are too large or deep to read.
func CheckLimits(p *lint.Pass) {
	if p.Unit.Kind != unit.Plugin && p.Unit.Kind != unit.Marketplace {
		return
	}
	for _, problem := range problemsOf(p).Problems {
		if problem.Fault == plugin.PastLimit {
			p.Report(lint.Issue{File: p.Unit.File(problem.File), Message: problem.Message})
		}
	}
}

// IsPastLimit reports whether [CheckLimits] reports a file.
func IsPastLimit(p *lint.Pass, file *unit.File) bool {
	return (p.Unit.Kind == unit.Plugin || p.Unit.Kind == unit.Marketplace) &&
		slices.ContainsFunc(problemsOf(p).Problems, func(problem plugin.Problem) bool {
			return problem.Fault == plugin.PastLimit && problem.File == file.Target.Path
		})
}
