package cli

import (
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/report"
)

// checkFormats lists check's formats. "text" is "full" on a terminal and "line" elsewhere.
var checkFormats = []string{"text", "full", "line", "json"}

func (c *check) report(result *lint.Result) error {
	switch format := c.format.value; format {
	case "json":
		return c.writeJSON(result)
	default:
		excerpts := format == "full" || format == "text" && c.onTerminal()
		return c.write(report.Text(result, report.TextOptions{Style: c.style(), Excerpts: excerpts, ShowInfo: c.showInfo}))
	}
}
