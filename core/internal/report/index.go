package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/index"
)

// Index renders the size of each skill as a table.
func Index(sizes *index.Index, style Style) string {
	note := ConfigLine(sizes.Config, style)
	if len(sizes.Skills) == 0 {
		return "no skills found\n" + note
	}
	rows := [][]string{{"skill", "lines", "links", "desc", "listed", "activated"}}
	for _, entry := range sizes.Skills {
		rows = append(rows, indexRow(diag.Safe(entry.Path), entry.Size))
	}
	rows = append(rows, indexRow("total ("+diag.Count(len(sizes.Skills), "skill")+")", &sizes.Totals))
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(cell))
		}
	}
	var out strings.Builder
	for n, row := range rows {
		line := row[0] + strings.Repeat(" ", widths[0]-displayWidth(row[0]))
		for i := 1; i < len(row); i++ {
			line += fmt.Sprintf("  %*s", widths[i], row[i])
		}
		if n == 0 || n == len(rows)-1 {
			line = style.Bold(line)
		}
		out.WriteString(line + "\n")
	}
	const legend = "tokens, estimated as bytes / 4: listed is always in context, activated when the skill is used"
	return out.String() + style.Dim(legend) + "\n" + note
}

func indexRow(label string, size *index.Size) []string {
	if size == nil {
		return []string{label, "-", "-", "-", "-", "-"}
	}
	row := []string{label}
	for _, number := range []int{size.Lines, size.Links, size.Description, size.ListedTokens, size.ActivationTokens} {
		row = append(row, strconv.Itoa(number))
	}
	return row
}
