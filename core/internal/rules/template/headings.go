package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

func missingSection() *lint.Rule {
	return &lint.Rule{
		Name:    sectionsRule,
		Summary: "a section that the template requires is absent",
		Why:     "When every skill has the same sections, readers know where to look and authors forget none.",
		Bad:     example(exampleTitle, examplePitch, exampleOverview, exampleWhen, exampleWorkflow),
		Good:    example(exampleTitle, examplePitch, exampleOverview, exampleWhen, exampleConstraints, exampleWorkflow),
		Options: sectionsOptions{defaultSections},
		Check: onOutline(func(p *lint.Pass, o *outline) {
			for rank, wanted := range o.sections {
				if wanted.Presence == required && !o.has(rank) {
					p.Report(o.absence(rank, "required", "add it"))
				}
			}
		}),
	}
}

func optionalSectionOmitted() *lint.Rule {
	return &lint.Rule{
		Name:    "optional-section-omitted",
		Summary: "a section that the template advises, Inputs or Output, is absent",
		Why:     "Leaving it out is fine when that is a decision rather than an oversight.",
		Bad:     example(exampleTitle, "## Inputs\n\nA sales export.\n"),
		Good:    example(exampleTitle, "## Inputs\n\nA sales export.\n\n## Output\n\nOne table.\n"),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			for rank, wanted := range o.sections {
				if wanted.Presence == advised && !o.has(rank) {
					p.Report(o.absence(rank, "optional", "if the skill needs it, add it"))
				}
			}
		}),
	}
}

// absence words a missing section, and says where it belongs.
func (o *outline) absence(rank int, adjective, advice string) lint.Issue {
	wanted := &o.sections[rank]
	issue := lint.Issue{
		Span: o.opening, Claim: wanted.Title, Expected: "## " + wanted.Title,
		Message: adjective + " section " + diag.Quote("## "+wanted.Title) + " is missing", Suggestion: advice + " at the end",
	}
	if next := slices.IndexFunc(o.parts, func(heading part) bool { return heading.rank > rank }); next >= 0 {
		issue.Suggestion = advice + " before " + diag.Quote(o.parts[next].Title)
	}
	for i := range o.blocks {
		if block := &o.blocks[i]; isHeading(block) && block.Level != 2 && strings.EqualFold(block.Title, wanted.Title) {
			issue.Span, issue.Suggestion = o.firstLine(block), fmt.Sprintf("make this heading level 2, not %d", block.Level)
			break
		}
	}
	return issue
}

func nonCanonicalHeading() *lint.Rule {
	return &lint.Rule{
		Name:    "non-canonical-heading",
		Summary: "a synonym or another spelling stands for a section of the template",
		Why:     "One name for each section lets people and scripts find it in every skill.",
		Bad:     example(exampleTitle, strings.Replace(exampleWorkflow, "Workflow", "Process", 1)),
		Good:    example(exampleTitle, exampleWorkflow),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			for _, heading := range o.parts {
				if heading.rank < 0 || heading.likeness == exact {
					continue
				}
				issue := lint.Issue{
					Span: heading.Content, Claim: heading.Title, Expected: heading.canonical,
					Message:    "heading " + diag.Quote(heading.Title) + " stands for " + diag.Quote(heading.canonical),
					Suggestion: "rename it",
				}
				switch {
				case heading.contested:
					issue.Suggestion = "another heading does too, so rename one and merge or retitle the rest"
				case markdown.Slug(heading.Title) != markdown.Slug(heading.canonical) && isLinked(p, heading.Block):
					issue.Suggestion = "rename it, and the links to it"
				case strings.TrimSpace(o.Slice(heading.Content)) == heading.Title: // No link or tag would be lost.
					issue.Fix = diag.Replace(heading.Content, heading.canonical)
				}
				p.Report(issue)
			}
		}),
	}
}

func nonCanonicalSection() *lint.Rule {
	strict := []string{"--preset", "template-strict"}
	return &lint.Rule{
		Name:    "non-canonical-section",
		Summary: "a level-2 heading is not in the template",
		Why: "A fixed list of sections keeps a collection uniform, though existing skills may need much " +
			"editing.",
		Bad:  example(exampleTitle, exampleWorkflow, "\n## Tips\n\nRound the totals last.\n").Using(strict...),
		Good: example(exampleTitle, exampleWorkflow, "\nRound the totals last.\n").Using(strict...),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			for _, heading := range o.parts {
				if heading.rank < 0 {
					p.Report(lint.Issue{
						Span: o.firstLine(heading.Block), Claim: heading.Title,
						Message:    "section " + diag.Quote(heading.Title) + " is not in the template",
						Suggestion: "move its content into a section that is",
					})
				}
			}
		}),
	}
}

func sectionOutOfOrder() *lint.Rule {
	return &lint.Rule{
		Name:    "section-out-of-order",
		Summary: "a section is out of the template's order",
		Why:     "A reader should learn what the skill is for, and what it must not do, before the steps.",
		Bad:     example(exampleTitle, exampleConstraints, exampleWhen),
		Good:    example(exampleTitle, exampleWhen, exampleConstraints),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			above := part{rank: -1}
			for _, heading := range o.parts {
				if heading.rank < 0 || heading.contested {
					continue
				}
				if heading.rank < above.rank {
					p.Report(lint.Issue{
						Span: o.firstLine(heading.Block), Claim: heading.Title,
						Message: fmt.Sprintf("section %s comes after %s, on line %d", diag.Quote(heading.Title),
							diag.Quote(above.Title), o.LineNumber(above.Span.Start)),
						Suggestion: "the template has it earlier, so move one of the two",
					})
				}
				above = heading
			}
		}),
	}
}
