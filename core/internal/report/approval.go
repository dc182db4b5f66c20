package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/approval"
)

var approvalVerbs = map[string]string{drift.Added: "approved", drift.Changed: "updated", drift.Removed: "dropped"}

// ApprovalText says what approve changed in the lock, and what each of those skills may do.
func ApprovalText(a *approval.Report, style Style) string {
	var out strings.Builder
	for _, s := range a.Skills {
		if verb := approvalVerbs[s.Status]; verb != "" {
			fmt.Fprintf(&out, "%s  %s  %s  %s\n", style.Good(fmt.Sprintf("%-8s", verb)), style.Bold(diag.Safe(s.Name)),
				approvedScope(s), style.Dim("("+diag.Safe(s.Path)+")"))
		}
	}
	fmt.Fprintf(&out, "%s: %s\n", diag.Safe(a.Lock), approvalSummary(a))
	return out.String()
}

// ApprovalMarkdown is [ApprovalText] for a pull-request comment.
func ApprovalMarkdown(a *approval.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet approve\n\n%s: %s\n", markdownCode(a.Lock), approvalSummary(a))
	header := "\n| Skill | Entry | Capabilities |\n|---|---|---|\n"
	for _, s := range a.Skills {
		if out.Len() > maxListedBytes {
			out.WriteString("| more than fit in a comment | | |\n")
			break
		}
		if verb := approvalVerbs[s.Status]; verb != "" {
			fmt.Fprintf(&out, "%s| %s | %s | %s |\n", header, markdownCell(markdownCode(s.Path)), verb, approvedScope(s))
			header = ""
		}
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
	statuses := map[string]int{}
	for _, s := range a.Skills {
		statuses[s.Status]++
	}
	if len(a.Skills) == 0 {
		return "no skills found, so nothing was written"
	}
	summary := diag.Count(statuses[drift.Added]+statuses[drift.Changed], "skill") + " recorded"
	if n := statuses[drift.Removed]; n > 0 {
		summary += fmt.Sprintf(", %d dropped", n)
	}
	if n := statuses[drift.Unchanged]; n > 0 {
		summary += fmt.Sprintf(", %d already approved", n)
	}
	return summary
}
