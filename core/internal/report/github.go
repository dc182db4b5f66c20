package report

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// GitHub renders a check as workflow commands, which GitHub Actions turns into annotations.
func GitHub(result *lint.Result, showInfo bool) string {
	var out strings.Builder
	for i := range result.Findings {
		finding := &result.Findings[i]
		if finding.Severity == diag.Info && !showInfo {
			continue
		}
		out.WriteString(annotation(finding))
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(&out, "::notice title=skillvet (%s)::skipped: %s\n", skipped.Rule, commandData(skipped.Reason))
	}
	for _, line := range stale(result) {
		out.WriteString(commandData(line) + "\n")
	}
	out.WriteString(commandData(summary(result, TextOptions{ShowInfo: showInfo})) + "\n")
	return out.String()
}

func annotation(finding *diag.Finding) string {
	levels := [...]string{diag.Info: "notice", diag.Warning: "warning", diag.Error: "error"}
	var out strings.Builder
	fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d,", levels[finding.Severity], commandProperty(finding.Path),
		finding.Line, finding.EndLine)
	// An annotation may have columns only if it is on one line.
	if finding.Line == finding.EndLine {
		fmt.Fprintf(&out, "col=%d,endColumn=%d,", finding.Column, max(finding.Column, finding.EndColumn-1))
	}
	// The job's log shows the message alone, so it repeats the place.
	fmt.Fprintf(&out, "title=skillvet (%s)::%s\n", finding.Rule, commandData(position(finding)+": "+advice(finding)))
	return out.String()
}

// commandData keeps text within one command. [diag.Safe] removes line breaks, the runner decodes
// percent escapes, and it obeys the older "##[command]" form anywhere in a line.
func commandData(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(diag.Safe(text), "%", "%25"), "##[", "## [")
}

func commandProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(commandData(text), ":", "%3A"), ",", "%2C")
}
