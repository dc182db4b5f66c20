// Package safety reports facts that a reviewer must see. It never guesses at intent.
package safety

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		hiddenText(),
		executableFrontmatter(),
		committedSecret(),
		remoteCode(),
	}
}

// onText runs a check on each of a skill's files that is text.
func onText(check func(*lint.Pass, *unit.File, *diag.Source)) func(*lint.Pass, *unit.File) {
	return func(p *lint.Pass, file *unit.File) {
		if !file.IsMedia() && file.Text() != nil {
			check(p, file, file.Text())
		}
	}
}

func executableFrontmatter() *lint.Rule {
	return &lint.Rule{
		Name:    "executable-frontmatter",
		Summary: "text follows the opening ---",
		Why: "The gray-matter library, which OpenCode uses, takes that text as a language and evaluates a " +
			"---js block as code. Other hosts see no frontmatter.",
		Bad:  lint.ExampleFile("---js\n{name: 'sales-report', description: 'Totals sales.'}\n---\n\n" + lint.ExampleBody),
		Good: lint.ExampleWithText(""),
		Check: func(p *lint.Pass) {
			if front := p.Unit.Main.Frontmatter(); front != nil && front.Fault == frontmatter.Executable {
				line := p.Unit.Main.Text().Slice(front.Open)
				p.Report(lint.Issue{
					Span: front.Open, Claim: line, Suggestion: `open the frontmatter with "---" alone, and write it in YAML`,
					Message: diag.Quote(strings.TrimSpace(line[len("---"):])) +
						` follows the opening "---"; one host's parser takes it as a language, and runs JavaScript`,
				})
			}
		},
	}
}

func committedSecret() *lint.Rule {
	return &lint.Rule{
		Name:    "committed-secret",
		Summary: "a file holds a token, a private key, or a value that looks like a live key",
		Why: "Everyone who installs the skill gets the credential. A complete token of a known shape is an error. " +
			"A random value that starts like a key (sk-, re_) or is given to a name such as SEARCH_API_KEY is a " +
			"warning, or info in a test, a fixture or a code block that is labelled as the wrong way. A private key in " +
			"a test is info too. Placeholders and samples are left alone, and the value is never printed.",
		// In pieces, so that no scanner takes this file for a leak.
		Bad:   lint.ExampleWithText("\nLog in with the token ghp" + "_" + strings.Repeat("Zq7Rt2Lm9", 4) + ".\n"),
		Good:  lint.ExampleWithText("\nLog in with the token in `GITHUB_TOKEN`.\n"),
		Kinds: unit.Loaded,
		CheckFile: onText(func(p *lint.Pass, file *unit.File, source *diag.Source) {
			for _, match := range secret.Find(source.Text) {
				issue := lint.Issue{
					Span: match.Span, Claim: match.Kind, Message: "file holds " + match.Kind,
					Suggestion: "revoke it, and read it from the environment instead",
				}
				if match.IsGuess {
					issue.AtMost, issue.Suggestion = diag.Warning, "if it is real, "+issue.Suggestion
				}
				// Tests need keys that look real, and what an evaluation leaves in "NAME-workspace" is made up.
				switch isSaved := strings.Contains(file.Name, "-workspace/iteration-"); {
				case match.IsGuess && (p.Unit.IsFixture || file.IsTest() || isSaved):
					issue.AtMost = diag.Info
				case match.IsGuess && isInBadSample(file, match.Span):
					issue.Grade, issue.Reason = diag.Info, "it is in a sample of what not to do"
				case match.IsPrivateKey() && file.IsTest():
					issue.Grade, issue.Reason = diag.Info, "it is in a test, which needs a key to sign with"
				}
				p.Report(issue)
			}
		}),
	}
}
