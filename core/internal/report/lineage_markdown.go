package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lineage"
)

// maxDrawn keeps a graph within Mermaid's limit of 50,000 characters, and a comment within GitHub's.
const maxDrawn = 80

// LineageMarkdown renders a lineage for a pull-request comment, with the generations as a Mermaid graph.
func LineageMarkdown(r *lineage.Report) string {
	s := r.Subject()
	var out strings.Builder
	fmt.Fprintf(&out, "## skillvet: audit again? %s\n\nSteps since the audit: %s\n", r.Verdict, stepCounts(s))
	writeMarkdownNotes(&out, r.Notes)
	out.WriteString(driftSection(s.Skill))
	fmt.Fprintf(&out, "\n### Capabilities\n\n- Audited: %s\n- Today: %s\n", scopeText(s.AuditedScope),
		markdownText(scopeWithOrigins(s)))

	out.WriteString("\n### Generations\n")
	drawn := s.Generations[max(0, len(s.Generations)-maxDrawn):]
	if len(drawn) < len(s.Generations) {
		fmt.Fprintf(&out, "\nThe last %d of %d; `--format text` has them all.\n", len(drawn), len(s.Generations))
	}
	for _, fork := range s.Forks {
		fmt.Fprintf(&out, "\nThe %s\n", markdownText(forkText(fork)))
	}
	for _, gap := range s.Gaps[max(0, len(s.Gaps)-maxDrawn):] {
		fmt.Fprintf(&out, "\nGap at %s: %s\n", markdownCode(cmp.Or(gap.ID, "?")), markdownText(gap.Reason))
	}
	writeGraph(&out, drawn)
	out.WriteString("\n| Generation | By | Class | Score since the audit | Changes |\n|---|---|---|---|---|\n")
	for i, g := range drawn {
		if out.Len() > maxListedBytes {
			fmt.Fprintf(&out, "| and %d more | | | | |\n", len(drawn)-i)
			break
		}
		name := markdownCode(generationName(g.ID))
		if g.Audited {
			name += " **audited**"
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %d | %s |\n", markdownCell(name), markdownCell(markdownText(authorship(g))),
			g.Class, g.Cumulative, markdownCell(markdownText(stepText(g))))
	}
	return out.String()
}

func stepText(g *lineage.Generation) string {
	if len(g.Reasons) == 0 {
		return changedFiles(g)
	}
	messages := make([]string, len(g.Reasons))
	for i, reason := range g.Reasons {
		messages[i] = reason.Message
	}
	return strings.Join(messages, "; ")
}

func writeGraph(out *strings.Builder, generations []*lineage.Generation) {
	out.WriteString("\n```mermaid\nflowchart TD\n")
	for i, g := range generations {
		label, look := mermaidText(generationName(g.ID)), ""
		if by := authorship(g); by != "" {
			label += "<br>" + mermaidText(by)
		}
		if gained := capabilityNames(g.Gained); len(gained) > 0 {
			label += "<br>gained " + mermaidText(drift.Listed(gained))
		}
		if g.Audited {
			label, look = label+"<br>audited", ":::audited"
		} else if g.Verdict == drift.Yes {
			look = ":::risky"
		}
		fmt.Fprintf(out, "  g%d[\"%s\"]%s\n", i, label, look)
		if parent := slices.Index(generations, g.Before); parent >= 0 {
			arrow := "-->"
			if g.Before.Source != g.Source && g.Before.Source != "git" {
				arrow = "-.->"
			}
			fmt.Fprintf(out, "  g%d %s|%s| g%d\n", parent, arrow, g.Class, i)
		}
	}
	out.WriteString("  classDef audited stroke:#2da44e,stroke-width:3px\n" +
		"  classDef risky stroke:#cf222e,stroke-width:3px\n```\n")
}

// mermaidText keeps untrusted text literal in a quoted label, by Mermaid's numeric entity codes.
func mermaidText(text string) string {
	const longest = 60
	var escaped strings.Builder
	for _, r := range diag.Shorten(diag.Safe(text), longest) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.,/", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}
