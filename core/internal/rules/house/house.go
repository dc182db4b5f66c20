// Package house checks the conventions that a collection sets for itself.
package house

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// Rules returns the family.
func Rules() []*lint.Rule { return []*lint.Rule{missingKey(), hardcodedName(), droppedTrigger()} }

const exampleFrontmatter = lint.ExampleFrontmatter + "license: MIT\n"

type missingKeyOptions struct {
	Required []string `toml:"required" doc:"the keys that every skill must have"`
}

func missingKey() *lint.Rule {
	return &lint.Rule{
		Name:       "missing-key",
		Summary:    "a frontmatter key that the project requires is absent or empty",
		Why:        "A skill gets copied out of its repository, so it has to carry facts such as its licence itself.",
		Bad:        lint.ExampleWithFrontmatter(lint.ExampleFrontmatter).Using("--preset", "house"),
		Good:       lint.ExampleWithFrontmatter(exampleFrontmatter).Using("--preset", "house"),
		Options:    missingKeyOptions{[]string{"name", "description", "license"}},
		SilencedBy: []lint.Silencer{lint.WithSameClaim("missing-name"), lint.WithSameClaim("missing-description")},
		Check: func(p *lint.Pass) {
			front := p.Unit.Fields()
			if front == nil {
				return
			}
			for _, key := range slices.Compact(slices.Sorted(slices.Values(lint.Options[missingKeyOptions](p).Required))) {
				switch field := front.Field(key); {
				case field == nil:
					p.Report(lint.Issue{
						Span: front.Open, Claim: key, Message: "frontmatter lacks the required key " + diag.Quote(key),
						Suggestion: "add it",
					})
				case field.Value.Kind < frontmatter.List && front.Text(key) == "":
					p.Report(lint.Issue{
						Span: field.KeySpan, Claim: key, Message: "required key " + diag.Quote(key) + " is empty",
						Suggestion: "give it a value",
					})
				}
			}
		},
	}
}
