// Package references checks that the files, headings and scripts that a skill's text names are there.
package references

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/unit"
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
	switch {
	case guess.CaseOnly:
		issue.Suggestion = "did you mean " + guess.Path + "? case matters on Linux"
	case guess.Path != "":
		issue.Suggestion = "did you mean " + guess.Path + "?"
	case guess.IsSymlink:
		issue.Suggestion = "point the symlink at a file that is there, or put the file in its place"
	case guess.Elsewhere != "":
		issue.Suggestion = "the repository has " + guess.Elsewhere + "; " + otherwise
	}
	return issue
}

// gradeByFile lowers a fault outside a skill's SKILL.md. The agent always reads that, may read what
// it leads to, and has no reason to open the rest.
func gradeByFile(u *unit.Unit, file *unit.File, issue lint.Issue) lint.Issue {
	if file != u.Main || u.Kind != unit.Skill {
		issue.AtMost = diag.Warning
	}
	if !resolve.IsReachable(u, file) {
		issue.Grade = diag.Info
	}
	return issue
}

// isChangelogOrLicence reports whether a file tells of the past, so that what it names need not be there.
func isChangelogOrLicence(file *unit.File) bool {
	name := strings.ToLower(path.Base(file.Path))
	return slices.ContainsFunc([]string{"changelog", "changes.", "history.", "license", "licence"},
		func(start string) bool { return strings.HasPrefix(name, start) })
}
