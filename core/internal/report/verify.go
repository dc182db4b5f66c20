package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// Verification is the result of verify.
type Verification struct {
	*drift.Report
	// Lock is the file's path as reports show it.
	Lock string `json:"lock"`
	// NotCovered holds the paths of the plugins that a lock of format 1 says nothing about.
	NotCovered []string `json:"not_covered"`
	// Policy and Breaches are set only if a policy was given.
	Policy   string         `json:"policy,omitempty"`
	Breaches []diag.Finding `json:"breaches,omitzero"`
	// MainFiles holds, by a skill's or plugin's path, the file at which to report it as a whole.
	MainFiles map[string]string `json:"-"`
}

// VerifyText is [DriftText] and then what the policy says.
func VerifyText(v *Verification, style Style) string {
	var out strings.Builder
	out.WriteString(DriftText(v.Report, style))
	if v.Policy == "" {
		return out.String()
	}
	if len(v.Breaches) > 0 {
		out.WriteByte('\n')
	}
	writeFindingsWithReasons(&out, v.Breaches, style)
	fmt.Fprintf(&out, "%s: %s\n", style.Bold(diag.Safe(v.Policy)), policySummary(v))
	return out.String()
}

func policySummary(v *Verification) string {
	summary := "no breach"
	if n := countSeverity(v.Breaches, diag.Error); n > 0 {
		summary = breachCount(n)
	}
	if n := countSeverity(v.Breaches, diag.Warning); n > 0 {
		summary += ", " + diag.Count(n, "warning")
	}
	return summary
}

// VerifyMarkdown is [VerifyText] for a pull-request comment. Breaches come first, so that a verdict of NO
// does not head a run that fails.
func VerifyMarkdown(v *Verification) string {
	// The drift report keeps within maxListedBytes, and this is most of the room that a comment has left.
	const maxPolicyBytes = 4500
	if v.Policy == "" {
		return DriftMarkdown(v.Report)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet: policy %s: %s\n", markdownCode(v.Policy), policySummary(v))
	writeMarkdownFindings(&out, "Findings", v.Breaches, maxPolicyBytes)
	return out.String() + "\n" + DriftMarkdown(v.Report)
}

// VerifyGitHub renders a verification as annotations for GitHub Actions.
func VerifyGitHub(v *Verification) string {
	var out strings.Builder
	for _, finding := range v.findings() {
		out.WriteString(annotation(&finding))
	}
	fmt.Fprintf(&out, "Audit again? %s  %s\n", v.Verdict, commandData(driftSummary(v.Report)))
	if v.Policy != "" {
		out.WriteString(commandData("Policy "+v.Policy+": "+policySummary(v)) + "\n")
	}
	return out.String()
}

// VerifySARIF renders a verification as a SARIF log. The rules are the catalogue's, which has the policy's.
func VerifySARIF(v *Verification, rules []RuleDoc, version string) (string, error) {
	findings := v.findings()
	for _, finding := range findings {
		if !slices.ContainsFunc(rules, func(rule RuleDoc) bool { return rule.Name == finding.Rule }) {
			rules = append(rules, RuleDoc{
				Name: finding.Rule, Family: driftFamily,
				Summary: "a skill differs from its approved version (" + strings.TrimPrefix(finding.Rule, driftRule) + ")",
				Why: "An approval covers only what was reviewed. Read the change, then run \"skillvet approve\" on " +
					"the skill and commit the lock.",
			})
		}
	}
	return SARIF(&lint.Result{Findings: findings}, rules, version)
}

// The rules of verify are not in the catalogue and have no examples. Each is named after a kind of reason.
const (
	driftFamily = "drift"
	driftRule   = driftFamily + "-"
)

// findings has one finding for each reason and each breach, the worst first. A change without a
// reason and a note are info.
func (v *Verification) findings() []diag.Finding {
	findings := slices.Clone(v.Breaches)
	for _, s := range changedSkills(v.Report) {
		for _, reason := range s.Reasons {
			findings = append(findings, v.finding(s, reason))
		}
		if len(s.Reasons) == 0 {
			findings = append(findings, v.finding(s, drift.Reason{Kind: s.Status, Message: s.Status + " since its approval"}))
		}
	}
	for _, note := range v.Notes {
		findings = append(findings, withFingerprint(diag.Finding{
			Rule: driftRule + "note", Severity: diag.Info, Place: lineOf(v.Lock, 1), Claim: note, Message: note,
		}))
	}
	slices.SortStableFunc(findings, func(a, b diag.Finding) int { return int(b.Severity) - int(a.Severity) })
	return findings
}

// finding stands at the first line of the new version that shows the reason. What is gone has no such
// line, so it is quoted at the top of its file.
func (v *Verification) finding(s *drift.Skill, reason drift.Reason) diag.Finding {
	finding := diag.Finding{
		Rule: driftRule + reason.Kind, Unit: s.Path, Claim: s.Path + " " + reason.Message,
		Severity: [...]diag.Severity{drift.No: diag.Info, drift.Watch: diag.Warning, drift.Yes: diag.Error}[reason.Verdict],
		Message:  s.Name + ": " + reason.Message,
	}
	for _, at := range reason.Places {
		if !at.Old {
			finding.Related = append(finding.Related, lineOf(at.Path, at.Line))
		}
	}
	file := cmp.Or(v.MainFiles[s.Path], v.Lock)
	if i := slices.IndexFunc(reason.Places, func(at drift.Place) bool { return at.Old }); i >= 0 {
		was := reason.Places[i]
		finding.Message += fmt.Sprintf(" (%s was on line %d of %s)", diag.Quote(was.Text), was.Line, path.Base(was.Path))
		isStillThere := func(c drift.Change) bool { return c.Path == was.Path && c.Status == drift.Changed }
		if slices.ContainsFunc(s.Changes, isStillThere) {
			file = was.Path
		}
	}
	if finding.Place = lineOf(file, 1); len(finding.Related) > 0 {
		finding.Place, finding.Related = finding.Related[0], finding.Related[1:]
	}
	return withFingerprint(finding)
}

func lineOf(name string, line int) diag.Place {
	return diag.Place{Path: name, Line: max(line, 1), Column: 1, EndLine: max(line, 1), EndColumn: 1}
}

func withFingerprint(finding diag.Finding) diag.Finding {
	finding.PathInRepo = finding.Path
	finding.Fingerprint = lint.FirstFingerprint(&finding)
	return finding
}
