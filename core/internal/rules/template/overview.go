package template

import (
	"fmt"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

type paragraphCountOptions struct {
	Min int `toml:"min" doc:"the fewest paragraphs allowed"`
	Max int `toml:"max" doc:"the most paragraphs allowed"`
}

func overviewParagraphCount() *lint.Rule {
	return &lint.Rule{
		Name:    "overview-paragraph-count",
		Summary: "the overview has under 3 or over 5 paragraphs",
		Why: "Three paragraphs can say what the skill does, why, and what success looks like. More than five is " +
			"no overview. A list, a table or a quotation counts as one, and code as none.",
		Bad:     example(exampleTitle, "## Overview\n\nAn export has a row for each order.\n"),
		Good:    example(exampleTitle, exampleOverview),
		Options: paragraphCountOptions{Min: 3, Max: 5},
		Check: onRole(overview, func(p *lint.Pass, o *outline, section *part) {
			count, group := 0, -1
			for _, block := range section.body {
				if block.Group != group && block.Kind != markdown.Code && !isHeading(&block) {
					count, group = count+1, block.Group
				}
			}
			issue := lint.Issue{Span: o.firstLine(section.Block), Claim: section.Title}
			has := "section " + diag.Quote(section.Title) + " has " + diag.Count(count, "paragraph")
			switch limits := lint.Options[paragraphCountOptions](p); {
			case count < limits.Min:
				issue.Message, issue.Suggestion = fmt.Sprintf("%s; the minimum is %d", has, limits.Min), "split or add paragraphs"
			case count > limits.Max:
				issue.Message, issue.Suggestion = fmt.Sprintf("%s; the limit is %d", has,
					limits.Max), "merge paragraphs or move some out"
			default:
				return
			}
			p.Report(issue)
		}),
	}
}

func overviewHasSubheadings() *lint.Rule {
	return &lint.Rule{
		Name:    "overview-has-subheadings",
		Summary: "the overview has a deeper heading",
		Why:     "An overview is read in one go. What needs a heading belongs in another section.",
		Bad:     example(exampleTitle, exampleOverview, "### Background\n\nRegions changed last year.\n"),
		Good:    example(exampleTitle, exampleOverview, "Regions changed last year.\n"),
		Check: onRole(overview, func(p *lint.Pass, o *outline, section *part) {
			for _, block := range section.body {
				if isHeading(&block) {
					p.Report(lint.Issue{
						Span: o.firstLine(&block), Claim: section.Title,
						Message:    "section " + diag.Quote(section.Title) + " has the subheading " + diag.Quote(block.Title),
						Suggestion: "keep only paragraphs there",
					})
					return
				}
			}
		}),
	}
}
