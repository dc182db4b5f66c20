package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/audit"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// Audit renders an audit in skill-drift's lines, which scripts read: "1 skills found" stays so.
func Audit(r *audit.Report, style Style) string {
	var out strings.Builder
	verdict := [...]string{
		style.Good(r.Verdict), style.Severity(diag.Warning, r.Verdict), style.Severity(diag.Error, r.Verdict),
	}[r.ExitCode]
	fmt.Fprintf(&out, "%s: %d skills found\n", verdict, r.SkillsFound)
	if r.Note != "" {
		out.WriteString(r.Note + "\n")
	}
	place := func(p audit.Place) string {
		return style.Bold(diag.Safe(fmt.Sprintf("%s:%s:%d:", p.Skill, p.File, p.Line)))
	}
	for _, f := range r.Findings {
		level := diag.Warning
		if f.Severity == audit.High {
			level = diag.Error
		}
		fmt.Fprintf(&out, "%s %s %s: %s — %s\n", place(f.Place), style.Severity(level, f.Severity), f.Kind,
			diag.Safe(f.Claim), diag.Safe(f.Detail))
	}
	for _, e := range r.ParseErrors {
		fmt.Fprintf(&out, "%s %s %s\n", place(e.Place), style.Severity(diag.Error, "parse error:"), diag.Safe(e.Detail))
	}
	for _, skipped := range r.Skipped {
		out.WriteString(skippedLine(skipped, style))
	}
	fmt.Fprintf(&out, "by kind: %s\nby severity: %s\n", counts(r.Totals.Kind), counts(r.Totals.Severity))
	fmt.Fprintf(&out, "ignored: %d, parse errors: %d, omitted: %d, truncated: %t, exit code: %d\n",
		r.IgnoredCount, r.ParseErrorCount, r.OmittedCount, r.Truncated, r.ExitCode)
	return out.String()
}

func counts(byName map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parts = append(parts, fmt.Sprintf("%s=%d", name, byName[name]))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}
