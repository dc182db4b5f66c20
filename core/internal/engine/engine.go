// Package engine makes a check. The command line, --fix, the Go API and the language server all go
// through [Check].
package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/baseline"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/snapshot"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// UsualBase is the git ref that a branch is most often compared with.
const UsualBase = "origin/main"

// Settings says what to check, and for what. Its paths are FS paths.
type Settings struct {
	// Paths are trees, units, files in units, or archives.
	Paths []string
	// Units are checked too, as an earlier check found them.
	Units []*unit.Location
	// ConfigFile is a skillvet.toml, or empty for none. Flags win over it.
	ConfigFile string
	Flags      config.Flags
	// Unchanged are skills from an earlier check to compare with, as for duplicates. Those
	// that this check reads again are passed over.
	Unchanged []lint.Summary

	// Baseline is a file of accepted findings, or empty for the one that the configuration names.
	Baseline string
	// NoBaseline disregards both.
	NoBaseline bool
	// IgnoreClaims are globs for the claims whose findings to leave out, besides those of the configuration.
	IgnoreClaims []string
	// NoSuppressions disregards comments, Baseline and IgnoreClaims.
	NoSuppressions bool

	// Git is nil where git cannot start.
	Git git.Runner
	// Base is the git ref that the user named. It is an error if it cannot be read.
	Base string
	// NoHistory keeps rules from reading the past of the claims that fail.
	NoHistory bool
	// BreaksIn, if set, is a folder whose other units are checked too, for what the change under
	// review has broken in them.
	BreaksIn string
	// DefaultBase is compared with when Base is empty. If it cannot be read, the rules that need it are skipped.
	DefaultBase string
}

// Outcome is a finished check.
type Outcome struct {
	*lint.Result
	// Found is what was checked.
	Found *unit.Found `json:"-"`

	files *tree.Tree
	paths []string
	plan  *lint.Plan
}

// Check finds the units at the given paths and runs the rules on them. It writes nothing. A broken unit
// is a finding; the error is for a missing path, a mistake in the settings, or the end of the context.
func Check(ctx context.Context, snap *snapshot.Snapshot, settings Settings) (*Outcome, error) {
	files := snap.Tree()
	configured, err := config.Load(files, settings.ConfigFile, settings.Flags)
	if err != nil {
		return nil, err
	}
	isIgnored, err := config.ClaimMatcher(slices.Concat(configured.IgnoreClaims, settings.IgnoreClaims))
	if err != nil {
		return nil, err
	}
	baselineFile := cmp.Or(settings.Baseline, configured.Baseline)
	if settings.NoBaseline {
		baselineFile = ""
	}
	accepted, err := baseline.Read(files, baselineFile)
	if err != nil {
		return nil, err
	}
	found, err := unit.Discover(files, settings.AllPaths(), configured.Excludes)
	if err != nil {
		return nil, err
	}
	found.Add(files, settings.Units)
	plan := &lint.Plan{
		Rules: rules.All(), Settings: configured.Settings, Hosts: configured.Hosts,
		Strict: configured.Strict, NoSuppressions: settings.NoSuppressions, Unchanged: settings.Unchanged,
	}
	plan.History = history.New(history.Options{
		Git: settings.Git, Base: settings.Base, Off: settings.NoHistory || !configured.History,
	})
	if plan.Base, err = settings.base(found); err != nil {
		return nil, err
	}
	result, err := lint.Run(ctx, found, plan)
	if err != nil {
		return nil, err
	}
	result.Config = configured.Effect()
	outcome := &Outcome{result, found, files, settings.AllPaths(), plan}
	if !settings.NoSuppressions {
		// Before the claims, whose findings would otherwise seem to be gone.
		if accepted != nil {
			outcome.ForBaseline().Apply(accepted, files.Show(baselineFile))
		}
		result.IgnoreClaims(isIgnored)
	}
	if settings.BreaksIn != "" {
		return outcome, outcome.keepBreaks(settings.Paths, configured.Excludes)
	}
	return outcome, nil
}

// ForBaseline returns the check as a baseline records it or is applied to it.
func (o *Outcome) ForBaseline() *baseline.Run {
	return baseline.NewRun(o.files, o.paths, o.Found, o.plan, o.Result)
}

func (s Settings) base(found *unit.Found) (*lint.Base, error) {
	skills := found.Skills
	if s.Base == "" {
		return lint.NewBase(s.Git, s.DefaultBase, skills), nil
	}
	if len(skills) == 0 {
		skills = found.OfKind(unit.Instructions)
	}
	base := lint.NewBase(s.Git, s.Base, skills)
	if err := base.Verify(skills); err != nil {
		return nil, fmt.Errorf("--base: %w", err)
	}
	return base, nil
}
