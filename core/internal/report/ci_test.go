package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// spanning has what the scenarios lack on some target: a range of lines, another drive and a skipped rule.
func spanning() *lint.Result {
	return &lint.Result{
		Passed: true, Summary: lint.Totals{Skills: 1, Units: map[unit.Kind]int{unit.Skill: 1}, Warnings: 1},
		Findings: []diag.Finding{{
			Rule: "a-rule", Severity: diag.Warning, Message: "is odd", Fingerprint: "f00d", Kind: "skill", Unit: "a",
			Place: diag.Place{Path: "D:/a b/SKILL.md", Line: 2, Column: 3, EndLine: 4, EndColumn: 1},
		}},
		Skipped: []lint.Skipped{{Rule: "b-rule", Reason: "no modes"}},
	}
}

func TestGitHubGivesNoColumnsAcrossLines(t *testing.T) {
	const want = "::warning file=D%3A/a b/SKILL.md,line=2,endLine=4,title=skillvet (a-rule)::D:/a " +
		"b/SKILL.md:2:3: is odd\n::notice title=skillvet (b-rule)::skipped: no modes\nchecked 1 skill: 1 warning\n"
	if got := GitHub(spanning(), false); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSARIF(t *testing.T) {
	rules := []RuleDoc{{Name: "quiet"}, {Name: "a-rule", Family: "loading", Summary: "it is odd", Why: "Odd breaks."}}
	text, err := SARIF(spanning(), rules, "1.2.3")
	if err != nil {
		t.Fatal(err)
	}
	help, _ := json.Marshal(sarifText{RuleText(rules[1], Style{}), ruleSection(rules[1])})
	want := `{"$schema": "` + sarifSchema + `", "version": "2.1.0", "runs": [{
		"tool": {"driver": {"name": "skillvet", "semanticVersion": "1.2.3",
			"informationUri": "https://github.com/skillvet/skillvet",
			"rules": [{"id": "a-rule", "shortDescription": {"text": "it is odd"}, "fullDescription": {"text": "Odd breaks."},
				"help": ` + string(help) + `, "properties": {"tags": ["loading"]}}]}},
		"invocations": [{"executionSuccessful": true,
			"toolExecutionNotifications": [{"level": "note", "message": {"text": "b-rule was skipped: no modes"}}]}],
		"columnKind": "unicodeCodePoints",
		"results": [{"ruleId": "a-rule", "ruleIndex": 0, "level": "warning", "message": {"text": "is odd"},
			"locations": [{"physicalLocation": {"artifactLocation": {"uri": "file:///D:/a%20b/SKILL.md"},
				"region": {"startLine": 2, "startColumn": 3, "endLine": 4, "endColumn": 1}}}],
			"partialFingerprints": {"skillvet/v1": "f00d"}, "properties": {"kind": "skill", "unit": "a"}}]}]}`
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(want+"\n"), "", "  "); err != nil || text != indented.String() {
		t.Errorf("got\n%swant (%v)\n%s", text, err, &indented)
	}
}

func TestMarkdownFitsInAComment(t *testing.T) {
	const findings, commentLimit = 5000, 65536
	result := spanning()
	result.Findings = slices.Repeat(result.Findings, findings)
	result.Summary.Warnings = findings
	text := Markdown(result, false)
	rest := fmt.Sprintf("\n- %d more that do not fit", findings-strings.Count(text, "a-rule"))
	if len(text) > commentLimit || !strings.Contains(text, rest) || !strings.HasSuffix(text, "- `b-rule`: no modes\n") {
		t.Errorf("got %d bytes, ending in %q", len(text), text[len(text)-200:])
	}
}
