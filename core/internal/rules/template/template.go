// Package template checks that the body of SKILL.md has one fixed shape. Ambiguity passes, and a
// suggestion names the change of structure without supplying any text.
package template

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		missingH1Title(), h1NameMismatch(), missingPitchLine(), pitchNotOneLine(),
		missingSection(), optionalSectionOmitted(), nonCanonicalHeading(), nonCanonicalSection(), sectionOutOfOrder(),
		overviewParagraphCount(), overviewHasSubheadings(),
		constraintsEmpty(), constraintsNotBullets(), constraintsTooMany(),
		workflowMissingSteps(), workflowStepNumbering(), emptyWorkflowStep(), loopWithoutExitCondition(),
		polyglotSkill(), referencesOnlyText(),
	}
}

// The parts of a skill that follows the template, from which the examples are put together.
const (
	exampleTitle    = "# Sales report\n\n"
	examplePitch    = "Totals a sales export by region.\n\n"
	exampleOverview = "## Overview\n\nAn export has a row for each order.\n\n" +
		"Managers want a figure for each region.\n\nThe result is one table.\n\n"
	exampleWhen        = "## When to use this skill\n\nThe user asks for a sales report.\n\n"
	exampleConstraints = "## Constraints\n\n- Leave the export as it is.\n\n"
	exampleWorkflow    = "## Workflow\n\n### Step 1: Total\n\nAdd up each region.\n"
)

// example is a skill whose body is the parts, checked against the template.
func example(parts ...string) lint.Example {
	body := strings.TrimSpace(strings.Join(parts, ""))
	return lint.ExampleFile("---\n"+lint.ExampleFrontmatter+"---\n\n"+body+"\n").Using("--preset", "template")
}
