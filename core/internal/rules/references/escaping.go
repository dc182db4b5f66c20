package references

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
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
	Boundary boundary `toml:"boundary" oneof:"auto skill plugin repository" doc:"what a link may not leave: skill, plugin or repository; auto picks the repository for a project's own skills, and otherwise the plugin if there is one"` //nolint:lll // A tag cannot be broken.
}

func escapingLink() *lint.Rule {
	bad := lint.ExampleWithText("\nSee [the regions](../common/regions.md).\n")
	bad.Files["common/regions.md"] = exampleGuide
	return &lint.Rule{
		Name:    "escaping-link",
		Summary: "a link or symlink leaves what gets installed",
		Why: "It works in the author's checkout and nowhere else. Only a skill's first such link is reported. It " +
			"is info in a file that SKILL.md never leads to. A link to another skill of the repository is info " +
			"too, unless a named host installs skills one by one.",
		Bad: bad,
		Good: lint.ExampleWithText("\nSee [the regions](references/regions.md).\n").
			With("references/regions.md", exampleGuide),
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
			found := escapes(p, file, leaves)
			if len(found) == 0 {
				return
			}
			*reported = true
			issue := lint.Issue{
				Span: found[0].span, Claim: found[0].written, Reason: firstHarm(p, leaves),
				Message:    found[0].String() + " leaves the " + name + ", so an installed copy cannot follow it",
				Suggestion: "move or copy the target into the " + name,
			}
			if issue.Reason == "" {
				issue.Reason, issue.Grade = "the agent is sent only to other skills, if it is sent out at all", diag.Info
			}
			p.Report(issue)
		},
	}
}

// escape is a link or a symlink that leaves the boundary.
type escape struct {
	kind, written string
	span          diag.Span
	target        tree.Target
}

func (e escape) String() string { return e.kind + " to " + diag.Quote(e.written) }

func escapes(p *lint.Pass, file *unit.File, leaves func(tree.Target) bool) []escape {
	if file.IsLink && leaves(file.Target) {
		if file == p.Unit.Main && !file.Target.Exists() {
			return nil // A SKILL.md that cannot be read has had its finding.
		}
		written, _ := file.Tree.ReadLink(file.Path)
		return []escape{{kind: "symlink", written: written, target: file.Target}}
	}
	var found []escape
	for _, link := range linksToCheck(p, file, false) {
		if link.Path != "" && !link.InSample && leaves(link.Target) {
			found = append(found, escape{"link", link.Text, link.Span, link.Target})
		}
	}
	return found
}

// firstHarm describes the first escape by which an installed copy loses something that it needs, or returns "".
func firstHarm(p *lint.Pass, leaves func(tree.Target) bool) string {
	u, reason := p.Unit, ""
	// With a boundary of their own choosing, users have said what gets installed.
	isAlone := slices.ContainsFunc(p.Plan.Hosts, func(host string) bool { return slices.Contains(oneByOne, host) }) ||
		lint.Options[escapingLinkOptions](p).Boundary != "auto"
	for _, file := range slices.Concat([]*unit.File{u.Main}, u.Files()) {
		u.With(file, func() {
			for _, e := range escapes(p, file, leaves) {
				if e.kind == "symlink" || (isAlone || !isInSkill(u, e.target)) && resolve.IsReachable(u, file) {
					reason = file.Name + " has a " + e.String()
					return
				}
			}
		})
		if reason != "" {
			break
		}
	}
	return reason
}

// oneByOne are the hosts that take a skill without the others of its repository.
var oneByOne = []string{"npx-skills", "claude-ai", "clawhub"}

// isInSkill reports whether a target is in another skill, which may be the one around this one. A
// skill at the repository's root does not count, as it holds everything.
func isInSkill(u *unit.Unit, target tree.Target) bool {
	for dir := target.Path; target.Exists() && dir != u.Repo && dir != "."; dir = tree.Parent(dir) {
		if u.Tree.Resolve(u.Repo, u.Repo, tree.Rel(u.Repo, dir)+"/"+unit.SkillFile).Kind == tree.File {
			return true
		}
	}
	return false
}
