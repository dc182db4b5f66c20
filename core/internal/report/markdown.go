package report

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// maxListedBytes leaves room for the closing lines within the 65,536 characters of a GitHub comment.
const maxListedBytes = 60_000

// Markdown renders a check for a pull-request comment, the worst findings first.
func Markdown(result *lint.Result, showInfo bool) string {
	verdict := "failed"
	if result.Passed {
		verdict = "passed"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet %s\n\nResult: %s\n", verdict,
		markdownText(summary(result, TextOptions{ShowInfo: showInfo})))
	writeSeverity(&out, result, diag.Error, "Errors", result.Summary.Errors)
	writeSeverity(&out, result, diag.Warning, "Warnings", result.Summary.Warnings)
	if showInfo {
		writeSeverity(&out, result, diag.Info, "Info", result.Summary.Info)
	}
	if len(result.Skipped) > 0 {
		out.WriteString("\n### Skipped\n\n")
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(&out, "- %s: %s\n", markdownCode(skipped.Rule), markdownText(skipped.Reason))
	}
	return out.String()
}

func writeSeverity(out *strings.Builder, result *lint.Result, severity diag.Severity, title string, count int) {
	if count == 0 {
		return
	}
	fmt.Fprintf(out, "\n### %s (%d)\n\n", title, count)
	for i := range result.Findings {
		finding := &result.Findings[i]
		if finding.Severity != severity {
			continue
		}
		item := fmt.Sprintf("- %s %s (%s)\n", markdownCode(position(finding)), markdownText(advice(finding)),
			markdownCode(finding.Rule))
		if out.Len()+len(item) > maxListedBytes {
			fmt.Fprintf(out, "- %d more that do not fit in a comment; `--format line` lists them all\n", count)
			return
		}
		out.WriteString(item)
		count--
	}
}

// writeMarkdownFindings lists findings until the text is maxBytes long.
func writeMarkdownFindings(out *strings.Builder, title string, findings []diag.Finding, maxBytes int) {
	if len(findings) > 0 {
		fmt.Fprintf(out, "\n### %s (%d)\n\n", title, len(findings))
	}
	for i := range findings {
		item := fmt.Sprintf("- %s %s: %s\n", markdownCode(position(&findings[i])), findings[i].Severity,
			markdownText(findings[i].Message))
		if out.Len()+len(item) > maxBytes {
			fmt.Fprintf(out, "- %d more that do not fit in a comment; `--format text` lists them all\n", len(findings)-i)
			return
		}
		out.WriteString(item)
	}
}
