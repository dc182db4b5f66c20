package lint

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// ConfigEffect says what a configuration file did to a run, so that it hides nothing unnoticed.
type ConfigEffect struct {
	Path string `json:"path"`
	// Excluded counts the files and folders that it hid.
	Excluded int `json:"excluded"`
	// Silenced names the guarding rules that it turned off or down.
	Silenced []string `json:"silenced_safety_rules"`
}

// Guards reports whether a rule is one that a skill under review would gain by silencing: a safety
// rule, or the one that says what those did not read.
func (r *Rule) Guards() bool { return r.Family == SafetyFamily || r.Name == LimitRule }

// Compares reports whether what a rule finds in one skill depends on which others are checked.
func (r *Rule) Compares() bool {
	return r.Check == nil && r.CheckFile == nil && r.AfterFile == nil && r.Collect != nil
}

// ClaimsEffect says what the ignored claims did to a run.
type ClaimsEffect struct {
	// Matched counts the findings that they silenced, and Silenced names the guarding rules among them.
	Matched  int      `json:"matched"`
	Silenced []string `json:"silenced_safety_rules"`
}

// IgnoreClaims silences the findings whose claim matches, and says so in the result.
func (r *Result) IgnoreClaims(matches func(claim string) bool) {
	// A finding about a whole file may have no claim, and then even "*" does not name it.
	silenced := r.Silence(func(finding *diag.Finding) bool { return finding.Claim != "" && matches(finding.Claim) })
	if len(silenced) == 0 {
		return
	}
	r.IgnoredClaims = &ClaimsEffect{Matched: len(silenced), Silenced: []string{}}
	for _, rule := range r.plan.Rules {
		if rule.Guards() && slices.ContainsFunc(silenced, func(f diag.Finding) bool { return f.Rule == rule.Name }) {
			r.IgnoredClaims.Silenced = append(r.IgnoredClaims.Silenced, rule.Name)
		}
	}
}

// BaselineEffect says what a baseline did to a run.
type BaselineEffect struct {
	Path string `json:"path"`
	// Matched counts the findings that it silenced, and Silenced names the guarding rules among them.
	Matched  int      `json:"matched"`
	Silenced []string `json:"silenced_safety_rules"`
	// Stale are the entries whose findings are gone.
	Stale []BaselineEntry `json:"stale"`
}

// BaselineEntry is a finding that was accepted. It matches by its fingerprint alone.
type BaselineEntry struct {
	// Path is from the root of the repository.
	Path        string `json:"path"`
	Rule        string `json:"rule"`
	Claim       string `json:"claim"`
	Fingerprint string `json:"fingerprint"`
}
