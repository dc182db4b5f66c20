package loading

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// The Agent Skills specification's limits, in code points.
const (
	maxDescription   = 1024
	maxCompatibility = 500
)

func missingDescription() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-description",
		Summary: "the frontmatter has no description, or an empty one",
		Why:     "An agent chooses a skill by its description. Without one, hosts skip the skill or never offer it.",
		Bad:     lint.ExampleWithFrontmatter(exampleName),
		Good:    validExample(),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			const suggestion = "say what the skill does and when to use it"
			if issue, isMissing := missingText(p, front, "description", suggestion); isMissing {
				p.Report(issue)
			}
		}),
	}
}

type lengthOptions struct {
	Max int `toml:"max" doc:"the most characters allowed, in code points"`
}

func descriptionTooLong() *lint.Rule {
	return &lint.Rule{
		Name:    "description-too-long",
		Summary: "the description is over the limit",
		Why: "Past 1,024 characters, uploads refuse the skill, Copilot CLI drops it, and other hosts cut the " +
			"description.",
		Bad: lint.ExampleWithFrontmatter(exampleName + "description: >-\n" +
			strings.Repeat("  Totals a sales export by region, product and quarter, with charts and notes.\n", 14)),
		Good:    validExample(),
		Options: lengthOptions{Max: maxDescription},
		Check:   checkLength("description"),
	}
}

func compatibilityTooLong() *lint.Rule {
	return &lint.Rule{
		Name:    "compatibility-too-long",
		Summary: "the compatibility note is over the limit",
		Why:     "The specification allows 500 characters, and validators and uploads refuse more.",
		Bad: lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + "compatibility: >-\n" +
			strings.Repeat("  Needs Python 3.11 or later, with pandas, and read access to the sales share.\n", 7)),
		Good:    lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + "compatibility: Needs Python 3.11 or later.\n"),
		Options: lengthOptions{Max: maxCompatibility},
		Check:   checkLength("compatibility"),
	}
}

func checkLength(key string) func(*lint.Pass) {
	return onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
		limit := lint.Options[lengthOptions](p).Max
		if length := utf8.RuneCountInString(front.Text(key)); length > max(limit, 0) {
			p.Report(lint.Issue{
				Span: front.Field(key).Value.Span, Claim: key,
				Message:    fmt.Sprintf("%s has %d characters; the limit is %d", key, length, limit),
				Suggestion: "move the detail into the body",
			})
		}
	})
}
