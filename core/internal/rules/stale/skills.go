package stale

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func unknownSkill() *lint.Rule {
	const text = "\nThen hand over to the `sales-chart` skill.\n"
	example := func(name string) lint.Example {
		e := lint.ExampleWithText(text)
		e.Files[name+"/SKILL.md"] = "---\nname: " + name + "\ndescription: Draws sales as bars. Use when the user " +
			"asks for a chart.\n---\n\n# Chart\n\nDraw one bar for each region.\n\nPut the largest first.\n"
		return e
	}
	good, bad := example("sales-chart"), example("sales-graph")
	bad.Committed = good.Files
	return &lint.Rule{
		Name:    "unknown-skill",
		Summary: "the text names a skill, command or agent that the repository no longer has",
		Why: "The agent cannot call it. Git's history must show that it existed when the line was written. " +
			"Without history, a name is reported only if it has the prefix that all the skills of a collection " +
			"share. --fix follows a rename.",
		Bad: bad, Good: good,
		Kinds: withText, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if !isFollowed(p, file) || lacksHistory(p) && familyOf(p.Unit.Location, p.Unit.Folder()) == nil {
				return
			}
			pluginOf := map[string]string{}
			for _, name := range resolve.SkillNames(p.Unit, file) {
				// "/git:commit" may also be the skill "git-commit".
				if !resolve.HasSkill(p.Unit.Location, name.Text) &&
					(name.Plugin == "" || !resolve.HasSkill(p.Unit.Location, name.Plugin+"-"+name.Text)) {
					// A page may give a name's plugin only the first time.
					name.Plugin = cmp.Or(name.Plugin, pluginOf[name.Text])
					pluginOf[name.Text] = name.Plugin
					deferSkill(p, file, name)
				}
			}
		},
		Collect: gradeDeferred(),
	}
}

func deferSkill(p *lint.Pass, file *unit.File, name resolve.SkillName) {
	u, text := p.Unit.Location, strings.Clone(name.Text)
	var question *history.Question
	if historyOf(p) != nil {
		gone, emptied := historyOf(p).Named(text)
		files, _ := historyOf(p).Named(text + ".md")
		paths := slices.DeleteFunc(files, func(file string) bool { return !resolve.IsCommandOrAgent(u.Repo, file) })
		for _, folder := range slices.Concat(gone, emptied) {
			paths = append(paths, tree.Join(folder, unit.SkillFile))
		}
		question = ask(p, file, name.Span, history.Claim{Paths: paths})
	}
	var family []string
	if name.IsCalledSkill {
		family = familyOf(u, text)
	}
	if question == nil && family == nil {
		return
	}
	context := resolve.Page(p.Unit, file).Around(name.Span)
	if context.IsForbidden() || isIllustration(context) || isRetirement(context) || resolve.IsDeclaredName(u, text) {
		return
	}
	isSure, isMain := name.IsCalledSkill || name.IsInvoked, file == p.Unit.Main
	if !isSure && isAboutNaming(context) {
		return
	}
	plugin := strings.Clone(name.Plugin)
	lacks := family != nil && !context.IsConditional() && !isProposal(context)
	issue := lint.Issue{
		Span: name.Span, Claim: text, AtMost: diag.Warning,
		Message: "there is no skill " + diag.Quote(text), Suggestion: "correct the name, or drop the reference",
	}
	if lacks {
		prefix, _, _ := strings.Cut(text, "-")
		issue.Reason = "all " + diag.Count(len(family), "skill") + " here start with " + diag.Quote(prefix+"-")
		if nearest := near.InSorted(text, family); nearest != "" {
			issue.Expected, issue.Suggestion = nearest, "did you mean "+nearest+"?"
		}
	}
	p.Defer(issue, pending{question, func(broke *history.Break, issue *lint.Issue) bool {
		if broke != nil && (tree.Ignored(u.Tree, u.Repo, broke.Path) || isOfAnotherPlugin(u, plugin, broke)) {
			return false
		}
		if broke == nil || broke.Age != history.SameLine && (broke.RenamedTo == "" || broke.Age == history.Newer || !isSure) {
			return lacks
		}
		noun, renamedTo := "skill", ""
		if path.Base(broke.Path) != unit.SkillFile {
			noun = "command or agent"
		}
		if broke.RenamedTo != "" {
			renamedTo = resolve.NameAt(u, broke.RenamedTo)
		}
		if !isSure && !broke.UnderReview && broke.RenamedTo == u.MainPath() {
			return false // A skill is often named after its subject, which keeps that name.
		}
		issue.Reason = describeBreak(broke, renamedTo)
		issue.Message = noun + " " + diag.Quote(text) + " was " + issue.Reason
		if isSure || renamedTo != "" {
			issue.AtMost = severityOf(broke)
		} else if !isMain && !broke.UnderReview {
			// A reference page often gives a skill's name only as a sample of a name.
			issue.AtMost = diag.Info
		}
		if resolve.IsPlainName(renamedTo) {
			suggestText(issue, renamedTo, true)
		}
		return true
	}})
}

// isOfAnotherPlugin reports whether the "plugin:" before a name is none of this repository's. The
// skill that the repository lost is then only a namesake, or a copy that gave way to the original.
func isOfAnotherPlugin(u *unit.Location, plugin string, broke *history.Break) bool {
	if plugin == "" || broke.UnderReview || resolve.HasSkillWord(plugin) ||
		strings.Contains("/"+tree.Rel(u.Repo, broke.Path), "/"+plugin+"/") {
		return false
	}
	manifests := resolve.Named(u.Tree, u.Repo, "plugin.json", "marketplace.json")
	return len(manifests) > 0 && !slices.ContainsFunc(manifests, func(manifest string) bool {
		return strings.Contains(resolve.Text(u.Tree, u.Repo, manifest), `"`+plugin+`"`)
	})
}

// minFamily is how many skills must share a prefix before it marks a name as one of theirs.
const minFamily = 3

// familyOf returns the skills beside a skill, itself included, if they all have a name's prefix.
func familyOf(u *unit.Location, name string) []string {
	prefix, _, isHyphenated := strings.Cut(name, "-")
	if !isHyphenated || u.Kind != unit.Skill || u.Dir == u.Repo || !strings.HasPrefix(u.Folder(), prefix+"-") ||
		resolve.IsInstalled(u) {
		return nil
	}
	type familyKey struct{ folder, prefix string }
	return tree.Cached(u.Tree, familyKey{tree.Parent(u.Dir), strings.Clone(prefix)}, func() []string {
		var family []string
		entries, _ := u.Tree.List(tree.Parent(u.Dir))
		for _, entry := range entries {
			if u.Tree.Resolve(u.Repo, tree.Parent(u.Dir), entry.Name+"/"+unit.SkillFile).Kind != tree.File {
				continue
			}
			if !strings.HasPrefix(entry.Name+"-", prefix+"-") {
				return nil
			}
			family = append(family, entry.Name)
		}
		if len(family) < minFamily {
			return nil
		}
		return family
	})
}
