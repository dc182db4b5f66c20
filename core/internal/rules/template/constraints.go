package template

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// bullets counts the items of a section's outermost bullet lists.
func (section *part) bullets() int {
	count := 0
	for _, block := range section.body {
		if block.Container == markdown.BulletList && block.ListDepth == 1 && block.OpensItem {
			count++
		}
	}
	return count
}

func constraintsEmpty() *lint.Rule {
	return &lint.Rule{
		Name:    "constraints-empty",
		Summary: "the constraints section has no bullet",
		Why:     "Every skill has something that it must not do, and the agent can only keep to what is written.",
		Bad:     example(exampleTitle, "## Constraints\n"),
		Good:    example(exampleTitle, exampleConstraints),
		Check: onRole(constraints, func(p *lint.Pass, o *outline, section *part) {
			if section.bullets() > 0 {
				return
			}
			suggestion := "list at least one constraint"
			if len(section.body) > 0 {
				suggestion = "turn its content into a bullet list"
			}
			p.Report(lint.Issue{
				Span: o.firstLine(section.Block), Claim: section.Title,
				Message: "section " + diag.Quote(section.Title) + " has no bullet", Suggestion: suggestion,
			})
		}),
	}
}

func constraintsNotBullets() *lint.Rule {
	return &lint.Rule{
		Name:    "constraints-not-bullets",
		Summary: "the constraints section holds something other than bullets",
		Why: "One bullet for each constraint can be counted, cited and checked. " +
			"One inside a paragraph is easy to miss.",
		Bad:        example(exampleTitle, exampleConstraints, "Never guess a region.\n"),
		Good:       example(exampleTitle, "## Constraints\n\n- Leave the export as it is.\n- Never guess a region.\n"),
		SilencedBy: []lint.Silencer{lint.WithSameClaim("constraints-empty")},
		Check: onRole(constraints, func(p *lint.Pass, o *outline, section *part) {
			for _, block := range section.body {
				if block.Container != markdown.BulletList {
					p.Report(lint.Issue{
						Span: o.firstLine(&block), Claim: section.Title,
						Message:    "section " + diag.Quote(section.Title) + " holds " + describe(&block),
						Suggestion: "make it a bullet or move it out",
					})
					return
				}
			}
		}),
	}
}

func describe(block *markdown.Block) string {
	switch {
	case block.Container == markdown.NumberedList:
		return "a numbered list"
	case block.Container == markdown.Quote:
		return "a quotation"
	case block.Kind == markdown.Heading:
		return "a subheading"
	case block.Kind == markdown.Code:
		return "a code block"
	}
	return "text that is not a bullet"
}

type tooManyOptions struct {
	Max     int `toml:"max" doc:"the most constraints that pass"`
	MildMax int `toml:"mild_max" doc:"the most constraints that are only a warning"`
}

func constraintsTooMany() *lint.Rule {
	return &lint.Rule{
		Name:    "constraints-too-many",
		Summary: "there are 5 or more constraints: a warning, and an error from 9",
		Why:     "A long list buries the constraints that matter, and often means that the skill has several jobs.",
		Bad:     example(exampleTitle, "## Constraints\n\n", strings.Repeat("- Leave one more column as it is.\n", 5)),
		Good:    example(exampleTitle, exampleConstraints),
		Options: tooManyOptions{Max: 4, MildMax: 8},
		Check: onRole(constraints, func(p *lint.Pass, o *outline, section *part) {
			count, limits := section.bullets(), lint.Options[tooManyOptions](p)
			if count <= limits.Max {
				return
			}
			issue := lint.Issue{
				Span: o.firstLine(section.Block), Claim: section.Title, Suggestion: "merge those that overlap, or split the skill",
				Message: fmt.Sprintf("section %s has %s; the limit is %d", diag.Quote(section.Title),
					diag.Count(count, "bullet"), limits.Max),
			}
			if count <= limits.MildMax {
				issue.AtMost = diag.Warning
			}
			p.Report(issue)
		}),
	}
}
