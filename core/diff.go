package core

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// DiffOptions adjusts [Diff]. The zero value is what the command does with no flags.
type DiffOptions struct {
	// Threshold is the score, from 1 to 100, above which the verdict is YES. Zero means 50.
	Threshold int
}

// DiffReport is the outcome of [Diff].
type DiffReport struct {
	// Verdict says whether to audit again: "YES", "WATCH" or "NO". It is the gravest of all.
	Verdict string
	// Skills are sorted by path, with the removed ones last.
	Skills []SkillDrift
	// Plugins are sorted likewise. A plugin's skills are among Skills, and its other files are its own.
	Plugins []SkillDrift
	// Unexamined are the changed paths that may matter and were not read. Any makes the verdict at least WATCH.
	Unexamined []Unexamined
	// Notes say what else the reader should know, such as that a skill was largely rewritten.
	Notes []string
}

// Unexamined is a path that was not read, and why.
type Unexamined struct{ Path, Reason string }

// SkillDrift is how one skill or plugin has changed.
type SkillDrift struct {
	Name, Path string
	// Status is "changed", "added", "removed" or "unchanged".
	Status string
	// Class is "cosmetic", "functional", "capability-expanding" or "safety-reducing".
	Class string
	// Score is the distance from the old version, from 0 to 100.
	Score   int
	Verdict string
	// Reasons are the grounds of the verdict, the gravest first.
	Reasons []Reason
	// Gained and Lost name capabilities, such as "network".
	Gained, Lost []string
	// Files are the paths of the files that were changed, added, moved or removed.
	Files []string
}

// Reason is one ground for auditing again, with the first line that shows it, if a line does.
type Reason struct {
	Verdict string
	// Message and Evidence quote the skill, so escape them for wherever they are shown.
	Message, Evidence string
	Path              string
	Line              int
	// Old tells that the line is in the old version.
	Old bool
}

// Diff compares two versions of a skill, or of a collection of skills, each at the root of its file
// system. The error is for a file that cannot be read, or a mistake in the options.
func Diff(before, after fs.FS, options DiffOptions) (*DiffReport, error) {
	if options.Threshold < 0 || options.Threshold > drift.MaxScore {
		return nil, fmt.Errorf("threshold is %d; use a score from 1 to %d", options.Threshold, drift.MaxScore)
	}
	var reader version.Reader
	old, err := reader.Collect(tree.New(before, ".", false), ".")
	if err != nil {
		return nil, fmt.Errorf("old version: %w", err)
	}
	current, err := reader.Collect(tree.New(after, ".", false), ".")
	if err != nil {
		return nil, fmt.Errorf("new version: %w", err)
	}
	result := drift.Diff(old, current, version.PairUp(old, current), cmp.Or(options.Threshold, drift.DefaultThreshold))
	report := &DiffReport{Verdict: result.Verdict.String()}
	for _, s := range result.Skills {
		report.Skills = append(report.Skills, skillDrift(s))
	}
	for _, s := range result.Plugins {
		report.Plugins = append(report.Plugins, skillDrift(s))
	}
	for _, file := range result.Unexamined {
		report.Unexamined = append(report.Unexamined, Unexamined(file))
	}
	report.Notes = append(report.Notes, result.Notes...)
	return report, nil
}

func skillDrift(s *drift.Skill) SkillDrift {
	d := SkillDrift{
		Name: s.Name, Path: s.Path, Status: s.Status, Class: s.Class.String(), Score: s.Score, Verdict: s.Verdict.String(),
		Gained: capabilityNames(s.Gained), Lost: capabilityNames(s.Lost),
	}
	for _, r := range s.Reasons {
		var at drift.Place
		if len(r.Places) > 0 {
			at = r.Places[0]
		}
		d.Reasons = append(d.Reasons, Reason{r.Verdict.String(), r.Message, at.Text, at.Path, at.Line, at.Old})
	}
	for _, change := range s.Changes {
		d.Files = append(d.Files, change.Path)
	}
	return d
}

func capabilityNames(evidence []drift.Evidence) []string {
	var names []string
	for _, e := range evidence {
		names = append(names, e.Capability)
	}
	return slices.Compact(names)
}
