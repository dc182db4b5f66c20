package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// RuleCount is how many findings of one severity a rule has, and how many of them --fix corrects.
type RuleCount struct {
	Rule     string        `json:"rule"`
	Severity diag.Severity `json:"severity"`
	Count    int           `json:"count"`
	Fixable  int           `json:"fixable"`
}

// CountByRule counts a check's findings. The most severe come first, and of those the most frequent.
func CountByRule(result *lint.Result) []RuleCount {
	counts := map[RuleCount]RuleCount{}
	for i := range result.Findings {
		key := RuleCount{Rule: result.Findings[i].Rule, Severity: result.Findings[i].Severity}
		count := cmp.Or(counts[key], key)
		count.Count++
		if result.Findings[i].Fixable {
			count.Fixable++
		}
		counts[key] = count
	}
	rows := slices.AppendSeq([]RuleCount{}, maps.Values(counts))
	slices.SortFunc(rows, func(a, b RuleCount) int {
		return cmp.Or(cmp.Compare(b.Severity, a.Severity), b.Count-a.Count, cmp.Compare(a.Rule, b.Rule))
	})
	return rows
}

func writeStatistics(out *strings.Builder, result *lint.Result, least diag.Severity, style Style) {
	for _, row := range CountByRule(result) {
		if row.Severity < least {
			continue
		}
		fmt.Fprintf(out, "%5d  %s  %s", row.Count, style.Severity(row.Severity, fmt.Sprintf("%-7s", row.Severity)),
			row.Rule)
		if row.Fixable > 0 {
			out.WriteString(style.Dim(fmt.Sprintf(" (%d fixable)", row.Fixable)))
		}
		out.WriteByte('\n')
	}
}
