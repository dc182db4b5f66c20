package lint

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Result is the outcome of a run, in the shape of check's JSON.
type Result struct {
	Version int    `json:"version"`
	Passed  bool   `json:"passed"`
	Summary Totals `json:"summary"`
	// Findings has one finding for each cause, sorted by place.
	Findings []diag.Finding `json:"findings"`
	Skipped  []Skipped      `json:"skipped"`
	// Unchecked are the files that the user named and that belong to nothing which a host loads.
	Unchecked []string `json:"unchecked,omitempty"`
	// Packed are the archives that lie in the checked folders. They are opened only when they are named.
	Packed []string `json:"-"`
	// Config is nil when no configuration file was read.
	Config *ConfigEffect `json:"config,omitempty"`
	// Baseline is nil when none was used.
	Baseline *BaselineEffect `json:"baseline,omitempty"`
	// IgnoredClaims is nil when no claim was ignored.
	IgnoredClaims *ClaimsEffect `json:"ignored_claims,omitempty"`
	// Unmerged has a finding for each place. These are what a baseline accepts and what --fix mends.
	Unmerged []diag.Finding `json:"-"`
	// Skills is what is kept of each skill that was checked.
	Skills []Summary `json:"-"`

	plan *Plan
}

// Totals counts a run's units and findings.
type Totals struct {
	Skills int `json:"skills"`
	// Units has a count for each kind that was found, documents aside.
	Units      map[unit.Kind]int `json:"units"`
	Errors     int               `json:"errors"`
	Warnings   int               `json:"warnings"`
	Info       int               `json:"info"`
	Suppressed int               `json:"suppressed"`
}

func gather(sinks []*sink, totals Totals, plan *Plan) *Result {
	count := 0
	for _, s := range sinks {
		count += len(s.findings)
	}
	findings, skipped := make([]diag.Finding, 0, count), []Skipped{}
	for _, s := range sinks {
		findings, skipped = append(findings, s.findings...), append(skipped, s.skipped...)
	}
	slices.SortFunc(findings, byPlace)
	fingerprint(findings)
	slices.SortFunc(skipped, func(a, b Skipped) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Reason, b.Reason))
	})
	result := &Result{Version: 1, Summary: totals, Unmerged: findings, Skipped: slices.Compact(skipped), plan: plan}
	result.conclude()
	return result
}

// noteUnchecked lists the named files, less those in which a rule for any Markdown found something.
func (r *Result) noteUnchecked(files []unit.Spot) {
	hasFinding := map[string]bool{}
	for i := 0; i < len(r.Unmerged) && len(files) > 0; i++ {
		hasFinding[r.Unmerged[i].Path] = true
	}
	for _, file := range files {
		if shown := file.Tree.Show(file.Path); !hasFinding[shown] {
			r.Unchecked = append(r.Unchecked, shown)
		}
	}
}

func byPlace(a, b diag.Finding) int {
	if a.Path != b.Path {
		return cmp.Compare(a.Path, b.Path)
	}
	return cmp.Or(a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
}

// LeastFailing is the lowest severity that fails the check.
func (r *Result) LeastFailing() diag.Severity {
	if r.plan.Strict {
		return diag.Warning
	}
	return diag.Error
}

// Members returns the unmerged findings that one of the findings stands for.
func (r *Result) Members(merged *diag.Finding) (members []diag.Finding) {
	for _, finding := range r.Unmerged {
		if finding.Rule == merged.Rule && (finding.Place == merged.Place && finding.Claim == merged.Claim ||
			slices.Contains(merged.Related, finding.Place)) {
			members = append(members, finding)
		}
	}
	return members
}

// Silence removes the unmerged findings that match, counts them as suppressed, and returns them.
func (r *Result) Silence(matches func(*diag.Finding) bool) []diag.Finding {
	var silenced []diag.Finding
	r.Unmerged = slices.DeleteFunc(r.Unmerged, func(finding diag.Finding) bool {
		if !matches(&finding) {
			return false
		}
		silenced = append(silenced, finding)
		return true
	})
	if len(silenced) > 0 {
		r.Summary.Suppressed += len(silenced)
		r.conclude()
	}
	return silenced
}

// conclude merges the findings, counts them by severity and decides whether the run passes.
func (r *Result) conclude() {
	r.Findings = mergeCauses(mergeRepeats(r.Unmerged, r.plan))
	var counts [len(diag.SeverityNames)]int
	for i := range r.Findings {
		counts[r.Findings[i].Severity]++
	}
	r.Summary.Errors, r.Summary.Warnings, r.Summary.Info = counts[diag.Error], counts[diag.Warning], counts[diag.Info]
	r.Passed = r.Summary.Errors == 0 && (!r.plan.Strict || r.Summary.Warnings == 0)
}
