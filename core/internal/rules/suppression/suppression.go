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
			"rule is reported too. A comment is left alone if its rule did not run, needs --host or compares " +
			"skills.",
		Bad:  lint.ExampleWithText(comment).With("references/regions.md", "# Regions\n"),
		Good: lint.ExampleWithText(comment),
	}}
}
