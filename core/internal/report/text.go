package report

import (
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// TextOptions shapes the text report of a check.
type TextOptions struct {
	Style
	// Excerpts adds the source line under each finding; without it a finding is one line.
	Excerpts bool
	ShowInfo bool
	// Quiet leaves out all but the findings that fail the check.
	Quiet bool
	// Statistics puts a count for each rule in place of the findings.
	Statistics bool
}

// Text renders a check for a person, or for grep.
func Text(result *lint.Result, options TextOptions) string {
	least := diag.Warning
	if options.Quiet {
		least = result.LeastFailing()
	} else if options.ShowInfo {
		least = diag.Info
	}
	var out strings.Builder
	if options.Statistics {
		writeStatistics(&out, result, least, options.Style)
	} else {
		writeFindings(&out, result, least, options)
	}
	if options.Quiet {
		return out.String()
	}
	for _, skipped := range result.Skipped {
		out.WriteString(skippedLine(skipped, options.Style))
	}
	for _, line := range stale(result) {
		out.WriteString(options.Dim(diag.Safe(line)) + "\n")
	}
	if len(result.Packed) > 0 && result.Summary.Skills == 0 {
		out.WriteString(diag.Safe(packedHint(result.Packed)) + "\n")
	}
	if len(result.Unchecked) > 0 {
		out.WriteString(diag.Safe(notChecked(result.Unchecked)) + "\n")
	}
	if len(result.Unchecked) == 0 || len(result.Summary.Units)+len(result.Findings)+result.Summary.Suppressed > 0 {
		out.WriteString(summary(result, options) + "\n")
	}
	return out.String()
}

// notChecked is one line however many files there are, since a commit hook names every changed file.
func notChecked(files []string) string {
	subject := files[0] + " was not checked: it is"
	if len(files) > 1 {
		subject = files[0] + " and " + diag.Count(len(files)-1, "other file") + " were not checked: they are"
	}
	return subject + " not part of a skill, a plugin or anything else that an agent host loads"
}

func writeFindings(out *strings.Builder, result *lint.Result, least diag.Severity, options TextOptions) {
	for i := range result.Findings {
		finding := &result.Findings[i]
		if finding.Severity < least {
			continue
		}
		message := finding.Message
		if !options.Excerpts {
			message = advice(finding)
		}
		out.WriteString(findingLine(finding, message, options.Style))
		if options.Excerpts {
			writeExcerpt(out, finding, options.Style)
		}
	}
}

func summary(result *lint.Result, options TextOptions) string {
	text := totalsText(result, options)
	if notes := silencing(result); len(notes) > 0 {
		text += " (" + diag.Safe(strings.Join(notes, "; ")) + ")"
	}
	return text
}

func totalsText(result *lint.Result, options TextOptions) string {
	totals := result.Summary
	if len(totals.Units) == 0 && len(result.Findings) == 0 {
		return "no skills found"
	}
	var parts []string
	if totals.Errors > 0 {
		parts = append(parts, options.Severity(diag.Error, diag.Count(totals.Errors, "error")))
	}
	if totals.Warnings > 0 {
		parts = append(parts, options.Severity(diag.Warning, diag.Count(totals.Warnings, "warning")))
	}
	if len(parts) == 0 {
		parts = append(parts, options.Good("no problems"))
	}
	if totals.Info > 0 {
		info := strconv.Itoa(totals.Info) + " info"
		if !options.ShowInfo {
			info += " (see --show-info)"
		}
		parts = append(parts, info)
	}
	if totals.Suppressed > 0 {
		parts = append(parts, strconv.Itoa(totals.Suppressed)+" suppressed")
	}
	return "checked " + checkedUnits(totals) + ": " + strings.Join(parts, ", ")
}

// checkedUnits says what was checked, as in "3 skills, 1 plugin and 2 agents".
func checkedUnits(totals lint.Totals) string {
	var counts []string
	for _, kind := range unit.Loaded {
		noun := kind.String()
		if kind == unit.Instructions {
			noun = "instruction file"
		}
		if totals.Units[kind] > 0 || kind == unit.Skill && len(totals.Units) == 0 {
			counts = append(counts, diag.Count(totals.Units[kind], noun))
		}
	}
	last := len(counts) - 1
	if last == 0 {
		return counts[0]
	}
	return strings.Join(counts[:last], ", ") + " and " + counts[last]
}

// packedHint tells the user of a folder of downloads how to have them checked.
func packedHint(archives []string) string {
	return "hint: an archive is checked only when you name it; found " + diag.Count(len(archives), "archive") +
		": " + drift.Listed(archives)
}
