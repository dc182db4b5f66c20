package references

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type linkOptions struct {
	Everywhere bool `toml:"everywhere" doc:"check every Markdown file below the path, within skills or not, as strictly as SKILL.md"` //nolint:lll // A tag cannot be broken.
}

// minInCopiedPage is how many dead links mark a page as copied from elsewhere. Fewer are slips, and
// each keeps its own suggestion.
const minInCopiedPage = 3

// linkKinds are the kinds of unit whose links are checked.
var linkKinds = []unit.Kind{unit.Skill, unit.Agent, unit.Command, unit.Instructions, unit.Document}

// linksToCheck returns a file's links, unless it is one that no agent follows.
func linksToCheck(p *lint.Pass, file *unit.File, everywhere bool) []claim.Link {
	if !file.IsMarkdown() {
		return nil
	}
	if !everywhere && (p.Unit.Kind == unit.Document || isChangelogOrLicence(file)) {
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
			"own file's folder, and case always matters. Outside SKILL.md this is at most a warning, and it is " +
			"info in a file that SKILL.md never leads to, or a page that was copied without its neighbours. " +
			"Placeholders, targets that git ignores, and links in code or in a template are left alone.",
		Bad:          lint.ExampleWithText(text).With("references/Regions.md", exampleGuide),
		Good:         lint.ExampleWithText(text).With("references/regions.md", exampleGuide),
		Options:      linkOptions{},
		Kinds:        linkKinds,
		OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			everywhere := lint.Options[linkOptions](p).Everywhere
			var issues []lint.Issue
			for _, link := range linksToCheck(p, file, everywhere) {
				if verdict := link.Judge(); verdict.Grade > claim.Doubt {
					issues = append(issues, deadLink(link, verdict, file == p.Unit.Main))
				}
			}
			isCopy := len(issues) > 0 && file != p.Unit.Main && isFromAnotherTree(p.Unit, file)
			for _, issue := range issues {
				if isCopy && issue.Expected == "" {
					issue.Grade = diag.Info
				}
				if issue.Cause == "" && len(issues) >= minInCopiedPage {
					issue.Cause = "dead links in the skill's other files that have a likely target"
				}
				p.Report(inFile(p, file, everywhere, issue))
			}
		},
	}
}

func deadLink(link claim.Link, verdict claim.Verdict, inMain bool) lint.Issue {
	guess, written := link.Guess(), link.WrittenPath()
	issue := lint.Issue{
		Span: link.Span, Claim: written, Reason: verdict.Reason,
		Message: "link target " + diag.Quote(written) + " does not exist",
	}
	switch {
	case link.IsImage && !inMain:
		issue.Grade = diag.Info // The agent reads the text around it.
	case !inMain && path.Ext(link.Path) == ".html" && guess.Path == "":
		issue.Grade = diag.Info // The page was copied from a web site, menus and all.
	case verdict.Grade != claim.Fact:
		issue.Grade = diag.Warning
	}
	switch {
	case link.Path == guess.Path+"/":
		issue.Message = "link target " + diag.Quote(written) + " is a file, not a folder"
	case guess.CaseOnly:
		issue.Fix = recase(link, guess.Path)
	case guess.Path == "":
		issue.Cause = "dead links in the skill's other files"
	}
	return suggest(issue, guess, "add the file, or remove the link")
}

// isFromAnotherTree reports whether a page was copied without its neighbours: most of its links to
// other files are dead, and one climbs to a folder that is not there, with no likely target.
func isFromAnotherTree(u *unit.Unit, file *unit.File) bool {
	dead, alive, climbs := 0, 0, false
	for _, link := range claim.Links(u, file) {
		switch {
		case link.Path == "":
		case link.Target.Exists():
			alive++
		case link.Judge().Grade > claim.Doubt:
			dead++
			climbs = climbs || strings.HasPrefix(link.Path, "../") && link.Guess().Path == "" &&
				file.Tree.Resolve(file.Repo, tree.Parent(file.Path), path.Dir(path.Clean(link.Path))).Kind == tree.Missing
		}
	}
	return climbs && dead > alive
}

// inFile grades a fault in a link by the file that holds it. Those of the main file stay apart.
func inFile(p *lint.Pass, file *unit.File, everywhere bool, issue lint.Issue) lint.Issue {
	if everywhere || file == p.Unit.Main {
		issue.Cause = ""
	}
	if everywhere {
		issue.Grade = diag.Off
		return issue
	}
	return gradeByFile(p.Unit, file, issue)
}

// recase corrects a link's case, keeping its escaped spaces. Any other escape leaves it to the author.
func recase(link claim.Link, corrected string) *diag.Fix {
	for _, space := range []string{" ", "%20"} {
		if old := strings.ReplaceAll(link.Path, " ", space); strings.HasPrefix(link.Text, old) {
			span := diag.Span{Start: link.Span.Start, End: link.Span.Start + len(old)}
			return diag.Replace(span, strings.ReplaceAll(corrected, " ", space))
		}
	}
	return nil
}
