package references

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// boundary names what gets installed.
type boundary string

// around returns the folder that a skill's links must stay in, and what to call it.
func (b boundary) around(s *unit.Unit) (dir, name string) {
	hostFolder := unit.HostFolder(s.Dir)
	switch isProjects := hostFolder != "" && tree.Within(s.Repo, hostFolder); {
	case b == "repository" || b == "auto" && isProjects:
		return s.Repo, "repository"
	case b != "skill" && s.Plugin != "":
		return s.Plugin, "plugin"
	}
	return s.Dir, "skill"
}

type escapingLinkOptions struct {
	Boundary boundary `toml:"boundary" oneof:"auto skill plugin repository" doc:"skill, plugin or repository; auto is the repository for a project's own skills, else the plugin, else the skill"`
}

func escapingLink() *lint.Rule {
	bad := lint.ExampleWithText("\nSee [the regions](../common/regions.md).\n")
	bad.Files["common/regions.md"] = exampleGuide
	return &lint.Rule{
		Name:    "escaping-link",
		Summary: "a link or symlink leaves what gets installed",
		Why: "It works in the author's checkout and nowhere else. It is reported once for a skill, at the " +
			"first such link.",
		Bad: bad,
		Good: lint.ExampleWithText("\nSee [the regions](references/regions.md).\n").With("references/regions.md",
			exampleGuide),
		Options: escapingLinkOptions{Boundary: "auto"},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			type reportedKey struct{}
			reported := unit.Memo(p.Unit, reportedKey{}, func() *bool { return new(bool) })
			if *reported {
				return
			}
			dir, name := lint.Options[escapingLinkOptions](p).Boundary.around(p.Unit)
			leaves := func(target tree.Target) bool {
				return target.Kind == tree.Outside || target.Exists() && !tree.Within(dir, target.Path)
			}
			if issue, found := firstEscape(p, file, leaves); found {
				issue.Message += " leaves the " + name + ", so an installed copy cannot follow it"
				issue.Suggestion = "move or copy the target into the " + name
				p.Report(issue)
				*reported = true
			}
		},
	}
}

func firstEscape(p *lint.Pass, file *unit.File, leaves func(tree.Target) bool) (lint.Issue, bool) {
	if file.IsLink && leaves(file.Target) {
		written, _ := file.Tree.ReadLink(file.Path)
		// A SKILL.md that cannot be read has had its finding.
		return lint.Issue{
			Claim: written, Message: "symlink to " + diag.Quote(written),
		}, file != p.Unit.Main || file.Target.Exists()
	}
	for _, link := range linksToCheck(p, file, false) {
		if link.Path != "" && !link.InSample && leaves(link.Target) {
			return lint.Issue{Span: link.Span, Claim: link.Text, Message: "link to " + diag.Quote(link.Text)}, true
		}
	}
	return lint.Issue{}, false
}
