// Package references checks that the files, headings and scripts that a skill's text names are there.
package references

import (
	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		brokenLink(),
		brokenAnchor(),
		referencedFile(),
		escapingLink(),
		hardcodedInstallPath(),
		scriptNotExecutable(),
		scriptLineEndings(),
	}
}

const exampleGuide = "# Regions\n\n## Europe\n\nCount the United Kingdom here.\n"

// suggest fills in what to do about a missing path.
func suggest(issue lint.Issue, guess claim.Guess, otherwise string) lint.Issue {
	issue.Expected, issue.Suggestion = guess.Path, otherwise
	if guess.Path != "" {
		issue.Suggestion = "did you mean " + guess.Path + "?"
	}
	if guess.CaseOnly {
		issue.Suggestion += " case matters on Linux"
	}
	return issue
}
