package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// approvalVerb says what became of an entry, or would have. It is empty for one that is unchanged.
func approvalVerb(a *approval.Report, s approval.Skill) string {
	if a.Refused {
		return map[string]string{drift.Added: "new", drift.Changed: "changed", drift.Removed: "gone"}[s.Status]
	}
	return map[string]string{drift.Added: "approved", drift.Changed: "updated", drift.Removed: "dropped"}[s.Status]
}

// ApprovalText says what approve changed in the lock, and what it thereby accepted.
func ApprovalText(a *approval.Report, style Style) string {
	var out strings.Builder
	for i, s := range slices.Concat(a.Skills, a.Plugins) {
		verb, where := approvalVerb(a, s), s.Path
		if verb == "" {
			continue
		}
		if i >= len(a.Skills) {
			where = "plugin at " + where
		}
		if verb = fmt.Sprintf("%-8s", verb); !a.Refused {
			verb = style.Good(verb)
		}
		fmt.Fprintf(&out, "%s  %s  %s  %s\n", verb, style.Bold(diag.Safe(s.Name)), approvedScope(s),
			style.Dim("("+diag.Safe(where)+")"))
		for _, line := range approvalContext(s) {
			fmt.Fprintf(&out, "  %s\n", style.Dim(diag.Safe(line)))
		}
		writeReasons(&out, accepted(s), style)
		if s.Status == drift.Changed {
			writeChanges(&out, s.Drift, style)
		}
	}
	if len(a.SafetyErrors)+len(a.Breaches) > 0 && out.Len() > 0 {
		out.WriteByte('\n')
	}
	writeFindingsWithReasons(&out, slices.Concat(a.SafetyErrors, a.Breaches), style)
	writeNotes(&out, approvalNotes(a), style)
	fmt.Fprintf(&out, "%s: %s\n", diag.Safe(a.Lock), approvalSummary(a))
	return out.String()
}

// accepted returns the reasons for an audit that an approval settles.
func accepted(s approval.Skill) []drift.Reason {
	return slices.DeleteFunc(slices.Clone(s.Drift.Reasons), func(r drift.Reason) bool { return r.Kind == "added" })
}

// approvalContext says where a new skill came from, or since whose approval one has changed.
func approvalContext(s approval.Skill) (lines []string) {
	if s.Status == drift.Added && len(s.Sources) > 0 {
		lines = append(lines, "from "+drift.Listed(provenance.Origins(s.Sources)))
	}
	if s.Status == drift.Changed && s.Previous != nil {
		line := "last approved"
		if s.Previous.By != "" {
			line += " by " + diag.Shorten(s.Previous.By, maxSignerLength)
		}
		if day, _, _ := strings.Cut(s.Previous.At, "T"); day != "" {
			line += " on " + diag.Shorten(day, maxSignerLength)
		}
		lines = append(lines, line)
	}
	return lines
}

const maxSignerLength = 80

func approvalNotes(a *approval.Report) []string {
	if a.Refused {
		return nil
	}
	notes := slices.Clone(a.Notes)
	for _, name := range a.Clashes {
		notes = append(notes, name+" must be approved again: its entries on the two sides clash")
	}
	return notes
}

// ApprovalMarkdown is [ApprovalText] for a pull-request comment.
func ApprovalMarkdown(a *approval.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet approve\n\n%s: %s\n", markdownCode(a.Lock), markdownText(approvalSummary(a)))
	writeMarkdownNotes(&out, approvalNotes(a))
	writeMarkdownFindings(&out, "Safety errors", a.SafetyErrors, maxListedBytes)
	writeMarkdownFindings(&out, "Policy", a.Breaches, maxListedBytes)
	header := "\n| Skill | Entry | Capabilities | Beyond the last approval |\n|---|---|---|---|\n"
	for _, s := range slices.Concat(a.Skills, a.Plugins) {
		verb := approvalVerb(a, s)
		if verb == "" {
			continue
		}
		var beyond []string
		for _, reason := range accepted(s) {
			beyond = append(beyond, reason.Message)
		}
		row := fmt.Sprintf("%s| %s | %s | %s | %s |\n", header, markdownCell(markdownCode(s.Path)), verb,
			approvedScope(s), markdownCell(markdownText(strings.Join(beyond, "; "))))
		if out.Len()+len(row) > maxListedBytes {
			out.WriteString(header + "| more than fit in a comment | | | |\n")
			break
		}
		out.WriteString(row)
		header = ""
	}
	return out.String()
}

func approvedScope(s approval.Skill) string {
	if s.Status == drift.Removed {
		return "no longer there"
	}
	return scopeText(s.Capabilities)
}

func scopeText(capabilities []string) string {
	return cmp.Or(strings.Join(capabilities, ", "), "no capabilities")
}

func approvalSummary(a *approval.Report) string {
	var faults []string
	if n := countSeverity(a.Breaches, diag.Error); n > 0 {
		faults = append(faults, breachCount(n)+" of the policy")
	}
	if n := len(a.SafetyErrors); n > 0 {
		faults = append(faults, diag.Count(n, "safety error"))
	}
	if a.Refused {
		return "not written, because of " + strings.Join(faults, " and ") +
			"; to approve all the same, add --force and a --reason"
	}
	if len(a.Skills)+len(a.Plugins) == 0 && len(a.Notes) == 0 {
		return "no skills found, so nothing was written"
	}
	skills, plugins := countStatuses(a.Skills), countStatuses(a.Plugins)
	summary := diag.Count(skills[drift.Added]+skills[drift.Changed], "skill")
	if n := plugins[drift.Added] + plugins[drift.Changed]; n > 0 {
		summary += " and " + diag.Count(n, "plugin")
	}
	summary += " recorded"
	if n := skills[drift.Removed] + plugins[drift.Removed]; n > 0 {
		summary += fmt.Sprintf(", %d dropped", n)
	}
	if n := skills[drift.Unchanged] + plugins[drift.Unchanged]; n > 0 {
		summary += fmt.Sprintf(", %d already approved", n)
	}
	if faults != nil {
		summary += ", in spite of " + strings.Join(faults, " and ")
	}
	return summary
}

func countStatuses(skills []approval.Skill) map[string]int {
	statuses := map[string]int{}
	for _, s := range skills {
		statuses[s.Status]++
	}
	return statuses
}

func breachCount(n int) string {
	if n == 1 {
		return "1 breach"
	}
	return fmt.Sprintf("%d breaches", n)
}
