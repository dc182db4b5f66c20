package cli

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/report"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// checkFormats lists check's formats. "text" is "full" on a terminal and "line" elsewhere.
var checkFormats = []string{"text", "full", "line", "json", "sarif", "github", "markdown", "handoff"}

func (c *check) isText() bool {
	return slices.Contains([]string{"text", "full", "line"}, c.format.value)
}

func (c *check) report(checked *checkResult) error {
	result := checked.Result
	switch format := c.format.value; format {
	case "json":
		if c.handoff {
			checked.Handoff = report.Handoff(result)
		}
		if c.statistics {
			checked.Statistics = report.CountByRule(result)
		}
		return c.writeJSON(checked)
	case "handoff":
		return c.write(report.Handoff(result))
	case "sarif":
		return c.writeSARIF(result)
	case "github":
		return c.write(report.GitHub(result, c.showInfo))
	case "markdown":
		return c.write(report.Markdown(result, c.showInfo))
	default:
		if checked.Diff != nil {
			return c.write(*checked.Diff)
		}
		return c.write(report.Text(result, report.TextOptions{
			Style: c.style(), Excerpts: format == "full" || format == "text" && c.onTerminal(),
			ShowInfo: c.showInfo, Quiet: c.quiet, Statistics: c.statistics,
		}))
	}
}

func (c *check) writeSARIF(result *lint.Result) error {
	docs, err := describe(rules.All())
	if err != nil {
		return err
	}
	text, err := report.SARIF(result, docs, core.Version)
	if err != nil {
		return err
	}
	if note := report.SARIFOverflow(result); note != "" {
		_, _ = fmt.Fprintln(c.Stderr, "skillvet: "+note)
	}
	return c.write(text)
}
