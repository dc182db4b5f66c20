package report

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
)

// maxListedFiles and maxListedSkills keep one huge change from filling a comment.
const maxListedFiles, maxListedSkills = 100, 100

// DriftMarkdown renders a comparison for a pull-request comment.
func DriftMarkdown(r *drift.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet: audit again? %s\n\nResult: %s\n", r.Verdict, driftSummary(r))
	for _, file := range r.Outside[:min(len(r.Outside), maxListedFiles)] {
		fmt.Fprintf(&out, "\nNot examined: %s: %s\n", markdownCode(file.Path), markdownText(file.Reason))
	}
	writeMarkdownNotes(&out, r.Notes[:min(len(r.Notes), maxListedSkills)])
	changed := changedSkills(r)
	if len(changed) > 1 {
		writeSkillTable(&out, changed)
	}
	for i, s := range changed {
		if s.Status == drift.Removed && len(changed) > 1 {
			continue
		}
		section := driftSection(s)
		if out.Len()+len(section) > maxListedBytes {
			fmt.Fprintf(&out, "\nThe details of %s do not fit in a comment; `--format text` has them.\n",
				diag.Count(len(changed)-i, "more skill"))
			break
		}
		out.WriteString(section)
	}
	return out.String()
}

func writeMarkdownNotes(out *strings.Builder, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(out, "\nNote: %s\n", markdownText(note))
	}
}

func writeSkillTable(out *strings.Builder, skills []*drift.Skill) {
	out.WriteString("\n| Skill | Verdict | Change |\n|---|---|---|\n")
	for _, s := range skills[:min(len(skills), maxListedSkills)] {
		fmt.Fprintf(out, "| %s | %s | %s |\n", markdownCell(markdownCode(s.Name)), s.Verdict, headline(s))
	}
	if more := len(skills) - maxListedSkills; more > 0 {
		fmt.Fprintf(out, "| and %d more | | |\n", more)
	}
}

func driftSection(s *drift.Skill) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n### %s: %s\n\nIn %s: %s\n", s.Verdict, markdownCode(s.Name),
		markdownCode(pathAndFormerName(s)), headline(s))
	if len(s.Reasons) > 0 {
		out.WriteByte('\n')
	}
	for _, reason := range s.Reasons {
		fmt.Fprintf(&out, "- **%s** %s\n", reason.Verdict, markdownText(reason.Message))
		for _, at := range reason.Places[:min(len(reason.Places), maxPlaces)] {
			was := ""
			if at.Old {
				was = "was at "
			}
			out.WriteString(strings.TrimRight("  - "+was+markdownCode(placeName(at))+" "+markdownCode(at.Text), " ") + "\n")
		}
		if more := len(reason.Places) - maxPlaces; more > 0 {
			fmt.Fprintf(&out, "  - and %d more\n", more)
		}
	}
	if losses := lossesOf(s); losses != "" {
		fmt.Fprintf(&out, "\nDrops %s\n", markdownText(losses))
	}
	if s.Score > 0 && s.Status == drift.Changed {
		fmt.Fprintf(&out, "\nScore %s\n", scoreFormula(s))
	}
	if len(s.Changes) > 0 {
		out.WriteString("\n| File | Class | Change |\n|---|---|---|\n")
	}
	for _, change := range s.Changes[:min(len(s.Changes), maxListedFiles)] {
		fmt.Fprintf(&out, "| %s | %s | %s |\n", markdownCell(markdownCode(change.Name)), change.Class,
			markdownCell(markdownText(change.Summary)))
	}
	if more := len(s.Changes) - maxListedFiles; more > 0 {
		fmt.Fprintf(&out, "| and %d more | | |\n", more)
	}
	return out.String()
}
