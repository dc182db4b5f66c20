// Package suppression documents what the runner reports about suppression comments.
package suppression

import "github.com/skillvet/skillvet/core/internal/lint"

// Rules returns the family.
func Rules() []*lint.Rule {
	const comment = "\n<!-- skillvet-disable-next-line broken-link -- written by the build -->\n" +
		"See [the regions](references/regions.md).\n"
	return []*lint.Rule{{
		Name:    lint.UnusedRule,
		Summary: "a skillvet-disable comment silences nothing",
		Why: "It would hide a later fault unnoticed. A comment that names no rule, an unknown rule or a safety " +
			"rule is reported too. One for a rule that is off or skipped in this run, that compares skills, or that " +
			"waits for --host, is left alone.",
		Bad:  lint.ExampleWithText(comment).With("references/regions.md", "# Regions\n"),
		Good: lint.ExampleWithText(comment),
	}}
}
