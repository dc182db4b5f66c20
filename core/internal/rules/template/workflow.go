package template

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// step is a "### Step N:" heading and its instructions.
type step struct {
	part
	number   int
	numberAt diag.Span
}

var stepHeading = lazyPattern(`^[*_]*Step[ \t]+(\d{1,9})[*_]*:`)

func (o *outline) steps(section *part) []step {
	var steps []step
	for _, heading := range split(section.body, 3) {
		if match := stepHeading().FindStringSubmatchIndex(o.Slice(heading.Content)); match != nil {
			at := diag.Span{Start: heading.Content.Start + match[2], End: heading.Content.Start + match[3]}
			number, _ := strconv.Atoi(o.Slice(at)) // Nine digits always fit.
			steps = append(steps, step{heading, number, at})
		}
	}
	return steps
}

func workflowMissingSteps() *lint.Rule {
	return &lint.Rule{
		Name:    "workflow-missing-steps",
		Summary: `the workflow has no "### Step N:" heading`,
		Why:     "Numbered steps give the agent an order to follow, and a way to say where it is.",
		Bad:     example(exampleTitle, "## Workflow\n\nAdd up each region.\n"),
		Good:    example(exampleTitle, exampleWorkflow),
		Check: onRole(workflow, func(p *lint.Pass, o *outline, section *part) {
			if len(o.steps(section)) == 0 {
				p.Report(lint.Issue{
					Span: o.firstLine(section.Block), Claim: section.Title,
					Message:    "section " + diag.Quote(section.Title) + " has no steps",
					Suggestion: `divide it under headings of the form "### Step N: Title"`,
				})
			}
		}),
	}
}

func workflowStepNumbering() *lint.Rule {
	return &lint.Rule{
		Name:    "workflow-step-numbering",
		Summary: "the steps are not numbered 1 to n",
		Why:     "A gap sends the agent looking for a step that is not there, and a repeat makes a reference ambiguous.",
		Bad:     example(exampleTitle, exampleWorkflow, "\n### Step 3: Show\n\nPrint the table.\n"),
		Good:    example(exampleTitle, exampleWorkflow, "\n### Step 2: Show\n\nPrint the table.\n"),
		Check: onRole(workflow, func(p *lint.Pass, o *outline, section *part) {
			steps := o.steps(section)
			var issue lint.Issue
			var wrong []step
			fix, headings := &diag.Fix{}, map[int]int{}
			for i, s := range steps {
				if headings[s.number]++; s.number == i+1 {
					continue
				}
				if len(wrong) == 0 {
					issue = lint.Issue{
						Span: s.numberAt, Claim: fmt.Sprintf("Step %d", s.number), Expected: fmt.Sprintf("Step %d", i+1),
						Message: fmt.Sprintf("step %d stands where step %d should", s.number, i+1),
					}
				}
				wrong, fix.Edits = append(wrong, s), append(fix.Edits, diag.Edit{Span: s.numberAt, Text: strconv.Itoa(i + 1)})
			}
			if len(wrong) == 0 {
				return
			}
			issue.Suggestion = fmt.Sprintf("number the steps from 1 to %d", len(steps))
			if slices.ContainsFunc(wrong, func(s step) bool {
				return mentionsIn(p.Unit).steps[s.number] > headings[s.number] || isLinked(p, s.Block)
			}) {
				issue.Suggestion += ", here and in the text that refers to them"
			} else {
				issue.Fix = fix
			}
			p.Report(issue)
		}),
	}
}

type emptyStepOptions struct {
	Min int `toml:"min" doc:"the fewest characters that count as instructions"`
}

func emptyWorkflowStep() *lint.Rule {
	return &lint.Rule{
		Name:    "empty-workflow-step",
		Summary: "a step has under 10 characters: a warning for one, an error for more",
		Why:     "A heading with nothing under it leaves the agent to invent the step.",
		Bad:     example(exampleTitle, exampleWorkflow, "\n### Step 2: Show\n\nTODO\n"),
		Good:    example(exampleTitle, exampleWorkflow, "\n### Step 2: Show\n\nPrint the table.\n"),
		Options: emptyStepOptions{Min: 10},
		Check: onRole(workflow, func(p *lint.Pass, o *outline, section *part) {
			minimum := lint.Options[emptyStepOptions](p).Min
			empty := slices.DeleteFunc(o.steps(section), func(s step) bool { return o.length(s) >= minimum })
			for _, s := range empty {
				issue := lint.Issue{
					Span: o.firstLine(s.Block), Claim: s.Title, Suggestion: "write its instructions, or merge it into a neighbour",
					Message: fmt.Sprintf("step %d has %s; the minimum is %d", s.number, diag.Count(o.length(s), "character"), minimum),
				}
				if len(empty) == 1 {
					issue.AtMost = diag.Warning
				}
				p.Report(issue)
			}
		}),
	}
}

// length counts the characters under a step's heading. A command is an instruction, so code counts.
func (o *outline) length(s step) int {
	total := 0
	for i := range s.body {
		total += utf8.RuneCountInString(o.visible(&s.body[i]))
	}
	return total
}
