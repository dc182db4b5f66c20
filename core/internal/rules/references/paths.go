package references

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

type referencedFileOptions struct {
	Unclear bool `toml:"unclear" doc:"also report paths with no evidence either way"`
	Listed  bool `toml:"listed" doc:"also warn of any file listed under Reference files or References, a bare name too"`
}

func referencedFile() *lint.Rule {
	const text = "\nRun `python scripts/total.py` on the export.\n"
	return &lint.Rule{
		Name:    "referenced-file",
		Summary: "SKILL.md presents a file as shipped, and it is not there",
		Why: "The agent is sent to a script or document that was renamed or never added. " +
			"Paths in the user's project, outputs, examples and placeholders are not claims.",
		Bad:     lint.ExampleWithText(text).With("scripts/totals.py", "print(0)\n"),
		Good:    lint.ExampleWithText(text).With("scripts/total.py", "print(0)\n"),
		Options: referencedFileOptions{},
		Check: func(p *lint.Pass) {
			options, reported := lint.Options[referencedFileOptions](p), map[int]bool{}
			if options.Unclear {
				reportDoubtfulLinks(p)
			}
			for _, m := range claim.Mentions(p.Unit) {
				if !m.IsShipped() && (!options.Unclear || !m.IsDoubtful()) {
					continue
				}
				reported[m.Span.Start] = true
				reportMissing(p, m, diag.Error)
			}
			if !options.Listed {
				return
			}
			for _, m := range claim.Listed(p.Unit) {
				if !reported[m.Span.Start] {
					reportMissing(p, m, diag.Warning)
				}
			}
		},
	}
}

func reportMissing(p *lint.Pass, m *claim.Mention, atMost diag.Severity) {
	guess := m.Guess()
	issue := lint.Issue{Span: m.Span, Claim: m.Text, Message: diag.Quote(m.Text) + " does not exist", AtMost: atMost}
	if guess.CaseOnly {
		issue.Fix = diag.Replace(m.Span, guess.Path)
	}
	p.Report(suggest(issue, guess, "add it to the skill, or correct the text"))
}

func reportDoubtfulLinks(p *lint.Pass) {
	for _, link := range claim.Links(p.Unit, p.Unit.Main) {
		if link.IsDoubtful() {
			written, _, _ := strings.Cut(link.Text, "#")
			issue := lint.Issue{Span: link.Span, Claim: written, Message: diag.Quote(written) + " does not exist"}
			p.Report(suggest(issue, link.Guess(), "add the file, or remove the link"))
		}
	}
}

func hardcodedInstallPath() *lint.Rule {
	return &lint.Rule{
		Name:    "hardcoded-install-path",
		Summary: "the skill reaches its own files through one install location",
		Why: "The path is wrong as soon as the skill is installed in a project, as a plugin or for another " +
			"host. A skill that lists several locations is left alone.",
		Bad: lint.ExampleWithText("\nRun `python ~/.claude/skills/sales-report/scripts/total.py`.\n").
			With("scripts/total.py", "print(0)\n"),
		Good: lint.ExampleWithText("\nRun `python scripts/total.py`.\n").With("scripts/total.py", "print(0)\n"),
		Check: func(p *lint.Pass) {
			var uses []*claim.Mention
			folder := ""
			for _, m := range claim.Mentions(p.Unit) {
				at := m.InstallFolder()
				if at == "" {
					continue
				}
				if folder != "" && homeless(at) != homeless(folder) {
					return
				}
				folder, uses = at, append(uses, m)
			}
			if len(uses) == 0 {
				return
			}
			issue := lint.Issue{
				Span: uses[0].Span, Claim: uses[0].Text,
				Message:    "path works only where the skill is installed at " + diag.Quote(uses[0].InstallFolder()),
				Suggestion: "give the path from the skill's own folder",
			}
			if len(uses) > 1 {
				issue.Suggestion += fmt.Sprintf(", here and in %s", diag.Count(len(uses)-1, "other place"))
			}
			p.Report(issue)
		},
	}
}

// homeless spells the home folder one way.
func homeless(folder string) string {
	return strings.NewReplacer("${HOME}", "~", "$HOME", "~").Replace(folder)
}
