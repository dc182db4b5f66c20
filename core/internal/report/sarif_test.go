package report

import (
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

func TestSARIFKeepsTheMostSevereWithinGitHubsLimit(t *testing.T) {
	result := &lint.Result{Findings: make([]diag.Finding, 25_001)}
	for i := range result.Findings {
		result.Findings[i] = diag.Finding{Rule: "a", Severity: diag.Warning}
	}
	result.Findings[0].Severity, result.Findings[25_000].Severity = diag.Info, diag.Error
	text, err := SARIF(result, []RuleDoc{{Name: "a"}}, "1")
	if err != nil {
		t.Fatal(err)
	}
	for needle, want := range map[string]int{`"ruleId"`: 25_000, `"error"`: 1, `"note"`: 0, "GitHub's limit": 1} {
		if got := strings.Count(text, needle); got != want {
			t.Errorf("%s stands %d times in the log, want %d", needle, got, want)
		}
	}
	if result.Findings = result.Findings[:25_000]; SARIFOverflow(result) != "" {
		t.Error("25,000 findings are said not to fit")
	}
}
