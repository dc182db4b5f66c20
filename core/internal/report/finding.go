package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

func position(finding *diag.Finding) string {
	return fmt.Sprintf("%s:%d:%d", finding.Path, finding.Line, finding.Column)
}

// findingLine is "path:line:column: severity: message [rule]".
func findingLine(finding *diag.Finding, message string, style Style) string {
	return fmt.Sprintf("%s %s %s %s\n", style.Bold(diag.Safe(position(finding))+":"),
		style.Severity(finding.Severity, finding.Severity.String()+":"), diag.Safe(message),
		style.Dim("["+finding.Rule+"]"))
}

func skippedLine(skipped lint.Skipped, style Style) string {
	return fmt.Sprintf("%s %s %s\n", style.Dim("skipped:"), diag.Safe(skipped.Reason), style.Dim("["+skipped.Rule+"]"))
}

// advice is a finding's message, other places and suggestion on one line.
func advice(finding *diag.Finding) string {
	text := finding.Message
	if others := otherPlaces(finding); others != "" {
		text += " (" + others + ")"
	}
	if finding.Suggestion != "" {
		text += "; " + finding.Suggestion
	}
	return text
}

// maxListedLines is how many other lines of a finding are named in text.
const maxListedLines = 5

// otherPlaces says where else a finding's cause shows, or returns "".
func otherPlaces(finding *diag.Finding) string {
	var lines []string
	files := map[string]bool{}
	for _, place := range finding.Related {
		if place.Path != finding.Path {
			files[place.Path] = true
		} else if place.Line != finding.Line {
			lines = append(lines, strconv.Itoa(place.Line))
		}
	}
	switch lines = slices.Compact(lines); {
	case len(files) > 0:
		return "also in " + diag.Count(len(files), "other file")
	case len(lines) > maxListedLines:
		return "also on " + diag.Count(len(lines), "other line")
	case len(lines) > 1:
		return "also on lines " + strings.Join(lines, ", ")
	case len(lines) == 1:
		return "also on line " + lines[0]
	}
	return ""
}

// writeFindingsWithReasons prints findings as check does, one on each line, with their evidence below.
func writeFindingsWithReasons(out *strings.Builder, findings []diag.Finding, style Style) {
	for i := range findings {
		finding := &findings[i]
		out.WriteString(findingLine(finding, finding.Message, style))
		if others := otherPlaces(finding); finding.Reason != "" && others != "" {
			fmt.Fprintf(out, "    %s  %s\n", diag.Safe(finding.Reason), style.Dim("("+others+")"))
		} else if note := finding.Reason + others; note != "" {
			fmt.Fprintf(out, "    %s\n", diag.Safe(note))
		}
	}
}

func countSeverity(findings []diag.Finding, severity diag.Severity) (count int) {
	for i := range findings {
		if findings[i].Severity == severity {
			count++
		}
	}
	return count
}
