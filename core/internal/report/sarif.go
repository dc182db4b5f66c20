package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// The parts of SARIF 2.1.0 that a check needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name            string      `json:"name"`
		SemanticVersion string      `json:"semanticVersion"`
		InformationURI  string      `json:"informationUri"`
		Rules           []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Properties       struct {
			Tags []string `json:"tags"`
		} `json:"properties"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		ExecutionSuccessful bool                `json:"executionSuccessful"`
		Notifications       []sarifNotification `json:"toolExecutionNotifications"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Level               string            `json:"level"`
		Message             sarifText         `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// SARIF renders a check as a SARIF 2.1.0 log, with help for those of the rules that fired.
func SARIF(result *lint.Result, rules []RuleDoc, version string) (string, error) {
	levels := [...]string{diag.Info: "note", diag.Warning: "warning", diag.Error: "error"}
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: make([]sarifResult, len(result.Findings))}
	driver := sarifDriver{"skillvet", version, "https://github.com/skillvet/skillvet", []sarifRule{}}
	for i := range result.Findings {
		finding := &result.Findings[i]
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == finding.Rule })
		if index < 0 {
			doc := rules[slices.IndexFunc(rules, func(rule RuleDoc) bool { return rule.Name == finding.Rule })]
			index, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(doc))
		}
		var location sarifLocation
		location.Physical.Artifact.URI = sarifURI(finding.Path)
		location.Physical.Region = sarifRegion{finding.Line, finding.Column, finding.EndLine, finding.EndColumn}
		run.Results[i] = sarifResult{
			finding.Rule, index, levels[finding.Severity], sarifMessage(advice(finding)),
			[]sarifLocation{location},
			map[string]string{"skillvet/v1": finding.Fingerprint},
		}
	}
	invocation := sarifInvocation{true, []sarifNotification{}}
	for _, skipped := range result.Skipped {
		invocation.Notifications = append(invocation.Notifications,
			sarifNotification{"note", sarifMessage(skipped.Rule + " was skipped: " + skipped.Reason)})
	}
	for _, note := range append(silencing(result), stale(result)...) {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifMessage(note)})
	}
	run.Tool.Driver, run.Invocations = driver, []sarifInvocation{invocation}
	return JSON(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(doc RuleDoc) sarifRule {
	rule := sarifRule{
		ID:               doc.Name,
		ShortDescription: sarifText{Text: doc.Summary},
		FullDescription:  sarifText{Text: doc.Why},
		Help:             sarifText{RuleText(doc, Style{}), ruleSection(doc)},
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
