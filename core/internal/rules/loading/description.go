package loading

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// The Agent Skills specification's limits, in code points.
const (
	maxDescription   = 1024
	maxCompatibility = 500
)

// maxClaudeDescription is where Claude Code cuts a description.
const maxClaudeDescription = 1536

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

type descriptionOptions struct {
	Max        int  `toml:"max" doc:"the most characters allowed, in code points"`
	Everywhere bool `toml:"everywhere" doc:"keep the severity even for a skill that is only for Claude Code"`
}

func descriptionTooLong() *lint.Rule {
	return &lint.Rule{
		Name:    "description-too-long",
		Summary: "the description is over the limit",
		Why: "Past 1,024 characters, uploads refuse the skill, Copilot CLI drops it, and other hosts cut the " +
			"description. Claude Code shows 1,536, so up to there this is a warning in .claude/skills or in a plugin " +
			"for Claude Code alone, unless another host is named.",
		Bad: lint.ExampleWithFrontmatter(exampleName + "description: >-\n" +
			strings.Repeat("  Totals a sales export by region, product and quarter, with charts and notes.\n", 14)),
		Good:    validExample(),
		Options: descriptionOptions{Max: maxDescription},
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			options := lint.Options[descriptionOptions](p)
			issue, isOver := excessOf(front, "description", options.Max)
			if !isOver {
				return
			}
			if options == (descriptionOptions{Max: maxDescription}) && isOnlyForClaudeCode(p) &&
				utf8.RuneCountInString(front.Text("description")) <= maxClaudeDescription {
				issue.Grade, issue.Reason = diag.Warning, "Claude Code shows it whole, but other hosts do not"
			}
			p.Report(issue)
		}),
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
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			if issue, isOver := excessOf(front, "compatibility", lint.Options[lengthOptions](p).Max); isOver {
				p.Report(issue)
			}
		}),
	}
}

// excessOf words a value that is longer than a limit.
func excessOf(front *frontmatter.Frontmatter, key string, limit int) (lint.Issue, bool) {
	length := utf8.RuneCountInString(front.Text(key))
	if length <= max(limit, 0) {
		return lint.Issue{}, false
	}
	return lint.Issue{
		Span: front.Field(key).Value.Span, Claim: key,
		Message:    fmt.Sprintf("%s has %d characters; the limit is %d", key, length, limit),
		Suggestion: "move the detail into the body",
	}, true
}
