package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// SARIF renders a check as a SARIF 2.1.0 log, with help for those of the rules that fired.
func SARIF(result *lint.Result, rules []RuleDoc, version string) (string, error) {
	findings := mostSevere(result.Findings, maxSARIFResults)
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, len(findings))}
	driver := sarifDriver{"skillvet", version, "https://github.com/skillvet/skillvet", []sarifRule{}}
	for i, finding := range findings {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == finding.Rule })
		if index < 0 {
			doc := rules[slices.IndexFunc(rules, func(rule RuleDoc) bool { return rule.Name == finding.Rule })]
			index, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(doc))
		}
		run.Results[i] = sarifResultOf(finding, index)
	}
	invocation := sarifInvocation{true, []sarifNotification{}}
	for _, skipped := range result.Skipped {
		invocation.Notifications = append(invocation.Notifications,
			sarifNotification{"note", sarifMessage(skipped.Rule + " was skipped: " + skipped.Reason)})
	}
	for _, note := range append(silencing(result), stale(result)...) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifMessage(note)})
	}
	if note := SARIFOverflow(result); note != "" {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifMessage(note)})
	}
	run.Tool.Driver, run.Invocations = driver, []sarifInvocation{invocation}
	return JSON(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

// maxSARIFResults is the most that GitHub takes in one run. It refuses a larger log whole.
const maxSARIFResults = 25_000

// SARIFOverflow says how many findings do not fit into a SARIF log, or returns "" when all do.
func SARIFOverflow(result *lint.Result) string {
	if len(result.Findings) <= maxSARIFResults {
		return ""
	}
	return fmt.Sprintf("the SARIF log holds the %d most severe of %d findings, which is GitHub's limit; "+
		"--format json has them all", maxSARIFResults, len(result.Findings))
}

// mostSevere returns at most limit findings, in their order.
func mostSevere(findings []diag.Finding, limit int) (kept []*diag.Finding) {
	var room [diag.Error + 1]int
	for i := range findings {
		room[findings[i].Severity]++
	}
	for severity := diag.Error; severity >= diag.Info; severity-- {
		room[severity] = min(room[severity], limit)
		limit -= room[severity]
	}
	for i := range findings {
		if severity := findings[i].Severity; room[severity] > 0 {
			room[severity]--
			kept = append(kept, &findings[i])
		}
	}
	return kept
}

// maxRelatedLocations is how many locations of a result GitHub shows.
const maxRelatedLocations = 100

func sarifResultOf(finding *diag.Finding, ruleIndex int) sarifResult {
	levels := [...]string{diag.Info: "note", diag.Warning: "warning", diag.Error: "error"}
	result := sarifResult{
		RuleID: finding.Rule, RuleIndex: ruleIndex, Level: levels[finding.Severity], Message: sarifMessage(advice(finding)),
		Locations:           []sarifLocation{sarifLocationOf(finding.Place)},
		PartialFingerprints: map[string]string{"skillvet/v1": finding.Fingerprint},
		Properties:          sarifProperties{finding.Kind, finding.Unit, finding.Reason},
	}
	for _, place := range finding.Related[:min(len(finding.Related), maxRelatedLocations)] {
		result.RelatedLocations = append(result.RelatedLocations, sarifLocationOf(place))
	}
	if len(finding.Edits) > 0 {
		change := sarifChange{Artifact: sarifArtifact{sarifURI(finding.Edits[0].Path)}}
		for _, edit := range finding.Edits {
			replacement := sarifReplacement{sarifLocationOf(edit.Place).Physical.Region, sarifText{Text: edit.Text}}
			if edit.Line == edit.EndLine && edit.Column == edit.EndColumn && edit.StartByte < edit.EndByte {
				replacement.Deleted = sarifBytes{edit.StartByte, edit.EndByte - edit.StartByte}
			}
			change.Replacements = append(change.Replacements, replacement)
		}
		result.Fixes = []sarifFix{{sarifMessage(finding.Suggestion), [1]sarifChange{change}}}
	}
	return result
}

func sarifLocationOf(place diag.Place) (location sarifLocation) {
	location.Physical.Artifact.URI = sarifURI(place.Path)
	location.Physical.Region = sarifRegion{place.Line, place.Column, place.EndLine, place.EndColumn}
	return location
}

func sarifRuleOf(doc RuleDoc) sarifRule {
	rule := sarifRule{
		ID:               doc.Name,
		ShortDescription: sarifText{Text: doc.Summary},
		FullDescription:  sarifText{Text: doc.Why},
		Help:             sarifText{Text: doc.Why},
	}
	if doc.Family != driftFamily {
		rule.Help = sarifText{RuleText(doc, Style{}), ruleSection(doc)}
	}
	rule.Properties.Tags = []string{doc.Family}
	return rule
}

// sarifMessage escapes placeholders (section 3.11.5 of the standard) and embedded links (3.11.6).
func sarifMessage(text string) sarifText {
	var out strings.Builder
	for _, r := range diag.Safe(text) {
		switch r {
		case '{', '}':
			out.WriteRune(r)
		case '[', ']', '\\':
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return sarifText{Text: out.String()}
}

// sarifURI writes a relative path as a URI reference (RFC 3986).
func sarifURI(path string) string {
	var uri strings.Builder
	// A path on another Windows drive is shown whole.
	if len(path) > len("C:/") && path[1:3] == ":/" {
		uri.WriteString("file:///" + path[:2])
		path = path[2:]
	}
	for _, b := range []byte(path) {
		if 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || strings.IndexByte("/-._~", b) >= 0 {
			uri.WriteByte(b)
		} else {
			fmt.Fprintf(&uri, "%%%02X", b)
		}
	}
	return uri.String()
}
