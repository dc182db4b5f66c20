package references

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type linkOptions struct {
	Everywhere bool `toml:"everywhere" doc:"check every Markdown file below the path, within skills or not, as strictly as SKILL.md"`
}

// linksToCheck returns a file's links, unless it is one that no agent follows.
func linksToCheck(p *lint.Pass, file *unit.File, everywhere bool) []claim.Link {
	if !file.IsMarkdown() {
		return nil
	}
	name := strings.ToLower(path.Base(file.Path))
	isRecord := slices.ContainsFunc([]string{
		"changelog", "changes.", "history.", "license", "licence",
	}, func(start string) bool { return strings.HasPrefix(name, start) })
	if !everywhere && (p.Unit.Kind == unit.Document || isRecord) {
		return nil
	}
	return claim.Links(p.Unit, file)
}

func brokenLink() *lint.Rule {
	const text = "\nSee [the regions](references/regions.md).\n"
	return &lint.Rule{
		Name:    "broken-link",
		Summary: "a relative link has no target",
		Why: "The agent follows the link, finds nothing, and goes on without it. A link resolves only from its " +
			"own file's folder, and case always matters. Outside SKILL.md this is at most a warning. Placeholders, " +
			"and links in code or in a template, are left alone.",
		Bad:     lint.ExampleWithText(text).With("references/Regions.md", exampleGuide),
		Good:    lint.ExampleWithText(text).With("references/regions.md", exampleGuide),
		Options: linkOptions{},
		Kinds:   []unit.Kind{unit.Skill, unit.Document},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			everywhere := lint.Options[linkOptions](p).Everywhere
			for _, link := range linksToCheck(p, file, everywhere) {
				if !link.IsBroken() {
					continue
				}
				guess := link.Guess()
				written, _, _ := strings.Cut(link.Text, "#")
				written, _, _ = strings.Cut(written, "?")
				issue := lint.Issue{
					Span: link.Span, Claim: written, Message: "link target " + diag.Quote(written) + " does not exist",
				}
				if link.Path == guess.Path+"/" {
					issue.Message = "link target " + diag.Quote(written) + " is a file, not a folder"
				}
				if !everywhere && file != p.Unit.Main {
					issue.AtMost = diag.Warning
				}
				if guess.CaseOnly {
					issue.Fix = recase(link, guess.Path)
				}
				p.Report(suggest(issue, guess, "add the file, or remove the link"))
			}
		},
	}
}

// recase corrects a link's case, keeping its escaped spaces. Any other escape leaves it to the author.
func recase(link claim.Link, corrected string) *diag.Fix {
	for _, space := range []string{" ", "%20"} {
		if old := strings.ReplaceAll(link.Path, " ", space); strings.HasPrefix(link.Text, old) {
			return diag.Replace(diag.Span{
				Start: link.Span.Start, End: link.Span.Start + len(old),
			}, strings.ReplaceAll(corrected, " ", space))
		}
	}
	return nil
}
