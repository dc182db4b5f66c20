package lint

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// historyLabel stands for a rule's name in the note on history that could not be read.
const historyLabel = "history"

// claimInFile is shared by the findings that are about one thing.
type claimInFile struct{ path, claim string }

// Amend adds a draft's evidence to what one of some rules has already said of the same claim in the
// same file, and reports whether any has. The finding keeps its rule and so its fingerprint. It
// takes the draft's words and fix, and the higher of the two severities.
func (c *Collection) Amend(draft *Draft, rules ...string) bool {
	if c.byClaim == nil {
		c.byClaim = map[claimInFile][]*diag.Finding{}
		for _, from := range c.units {
			for i := range from.findings {
				key := claimInFile{from.findings[i].Path, from.findings[i].Claim}
				c.byClaim[key] = append(c.byClaim[key], &from.findings[i])
			}
		}
	}
	var earlier *diag.Finding
	for _, finding := range c.byClaim[claimInFile{draft.Place.Path, keep(draft.Claim)}] {
		if slices.Contains(rules, finding.Rule) && (earlier == nil || overlap(finding.Place, draft.Place)) {
			earlier = finding
		}
	}
	if earlier == nil {
		return false
	}
	if c.Plan.Settings(draft.Spot.Path)[c.rule.Name].Severity == diag.Off {
		return true
	}
	own, count := c.rule, len(c.findings)
	c.rule = c.Plan.rule(earlier.Rule)
	c.Submit(draft)
	c.rule = own
	if len(c.findings) > count && c.findings[count].Rule == earlier.Rule && overlap(earlier.Place, draft.Place) {
		amended := c.findings[count]
		amended.Severity, amended.Place = max(amended.Severity, earlier.Severity), earlier.Place
		if amended.Expected == "" && earlier.Expected != "" {
			amended.Expected, amended.Suggestion = earlier.Expected, earlier.Suggestion
			amended.Fixable, amended.Fix, amended.Edits = earlier.Fixable, earlier.Fix, earlier.Edits
		}
		if amended.Severity == earlier.Severity {
			amended.Cause = earlier.Cause
		}
		*earlier, c.findings = amended, c.findings[:count]
	}
	return true
}

// answerHistory settles what the rules have asked of history, and notes what could not be read.
func (c *Collection) answerHistory() {
	c.Plan.History.Answer()
	for _, gap := range c.Plan.History.Gaps() {
		c.skipped = append(c.skipped, Skipped{historyLabel, gap})
	}
}
