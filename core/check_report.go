package core

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// CheckReport is the outcome of [Check]. It holds what "skillvet check --format json" prints.
type CheckReport struct {
	// Passed is false when there are errors, or with Strict warnings.
	Passed bool
	// Skills counts the skills that were checked, and Suppressed the findings that were silenced.
	Skills, Suppressed int
	// Units counts what was checked, by [Finding.Kind].
	Units map[string]int
	// Errors, Warnings and Info count the findings.
	Errors, Warnings, Info int
	// Findings are sorted by path, line and column.
	Findings []Finding
	// Edits holds the changes that fix a finding, and Related the other places that share its cause.
	// Both are by [Finding.Fingerprint], and stand here so that findings can be compared with ==.
	Edits   map[string][]Edit
	Related map[string][]Place
	// Skipped lists the checks that could not be made.
	Skipped []Skipped
	// Unchecked lists the files in Paths that are not part of anything that a host loads.
	Unchecked []string
	// Config and Baseline say what those files kept out of the report. Each is nil when none was read.
	Config   *ConfigEffect
	Baseline *BaselineEffect
	// IgnoredSafetyRules names the safety rules that had findings among the ignored claims.
	IgnoredSafetyRules []string
}

// Finding is one fault.
type Finding struct {
	Rule string
	// Severity is "error", "warning" or "info".
	Severity string
	// Skill is the skill's folder, or empty outside a skill, and Path the file that holds the fault.
	Skill, Path string
	// Lines and columns start at 1, columns count code points, and the end is exclusive.
	Line, Column, EndLine, EndColumn int
	// Fingerprint identifies the finding even after its line has moved.
	Fingerprint string
	// Claim, Message and Suggestion quote the skill, so escape them for wherever they are shown.
	Claim, Message, Suggestion string
	// Reason is the evidence, and Expected what the claim should be, where that is known. They quote it too.
	Reason, Expected string
	// Kind says what the file belongs to: "skill", "plugin", "marketplace", "agent", "command",
	// "instructions" or "document". Unit is the path of that folder or file.
	Kind, Unit string
	// Fixable says that "skillvet check --fix" would put it right.
	Fixable bool
}

// Place is a range in a file, counted as in a [Finding].
type Place struct {
	Path                             string
	Line, Column, EndLine, EndColumn int
}

// Edit puts Text in place of a range. StartByte and EndByte count from 0 in the file as it is stored.
type Edit struct {
	Place
	StartByte, EndByte int
	Text               string
}

// Skipped is a rule that met something it cannot know, and why.
type Skipped struct{ Rule, Reason string }

// ConfigEffect says what a configuration file did to a check.
type ConfigEffect struct {
	Path string
	// Excluded counts the files and folders that it hid.
	Excluded int
	// Silenced names the safety rules that it turned off or down.
	Silenced []string
}

// BaselineEffect says what a baseline did to a check.
type BaselineEffect struct {
	Path string
	// Matched counts the findings that it accepted, and Silenced names the safety rules among them.
	Matched  int
	Silenced []string
	// Stale are its entries whose findings are gone. Each has only a Path, Rule, Claim and Fingerprint.
	Stale []Finding
}

func newCheckReport(result *lint.Result) *CheckReport {
	totals := result.Summary
	report := &CheckReport{
		Passed: result.Passed, Skills: totals.Skills, Suppressed: totals.Suppressed, Units: map[string]int{},
		Errors: totals.Errors, Warnings: totals.Warnings, Info: totals.Info,
		Edits: map[string][]Edit{}, Related: map[string][]Place{}, Config: (*ConfigEffect)(result.Config),
	}
	report.Unchecked = result.Unchecked
	for kind, count := range totals.Units {
		report.Units[kind.String()] = count
	}
	for i := range result.Findings {
		report.add(&result.Findings[i])
	}
	for _, skipped := range result.Skipped {
		report.Skipped = append(report.Skipped, Skipped(skipped))
	}
	if effect := result.IgnoredClaims; effect != nil {
		report.IgnoredSafetyRules = effect.Silenced
	}
	if effect := result.Baseline; effect != nil {
		report.Baseline = &BaselineEffect{Path: effect.Path, Matched: effect.Matched, Silenced: effect.Silenced}
		for _, entry := range effect.Stale {
			report.Baseline.Stale = append(report.Baseline.Stale,
				Finding{Path: entry.Path, Rule: entry.Rule, Claim: entry.Claim, Fingerprint: entry.Fingerprint})
		}
	}
	return report
}

func (r *CheckReport) add(f *diag.Finding) {
	r.Findings = append(r.Findings, Finding{
		Rule: f.Rule, Severity: f.Severity.String(), Skill: f.Skill, Kind: f.Kind, Unit: f.Unit, Path: f.Path,
		Line: f.Line, Column: f.Column, EndLine: f.EndLine, EndColumn: f.EndColumn, Fingerprint: f.Fingerprint,
		Claim: f.Claim, Message: f.Message, Suggestion: f.Suggestion, Reason: f.Reason, Expected: f.Expected,
		Fixable: f.Fixable,
	})
	for _, edit := range f.Edits {
		r.Edits[f.Fingerprint] = append(r.Edits[f.Fingerprint],
			Edit{placeOf(edit.Place), edit.StartByte, edit.EndByte, edit.Text})
	}
	for _, place := range f.Related {
		r.Related[f.Fingerprint] = append(r.Related[f.Fingerprint], placeOf(place))
	}
}

func placeOf(p diag.Place) Place { return Place{p.Path, p.Line, p.Column, p.EndLine, p.EndColumn} }
