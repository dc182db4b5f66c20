// Package collection checks skills against one another.
package collection

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{duplicateSkillName(), duplicateDescription()}
}

func pair(secondName, secondDescription string) lint.Example {
	file := func(name, description string) string {
		return "---\nname: " + name + "\ndescription: " + description + "\n---\n\n" + lint.ExampleBody
	}
	return lint.Example{Files: map[string]string{
		"skills/finance/report/SKILL.md":             file("report", "Totals a sales export by region."),
		"skills/support/" + secondName + "/SKILL.md": file(secondName, secondDescription),
	}}
}

type duplicateNameOptions struct {
	Anywhere bool `toml:"anywhere" doc:"also report skills that no host would load together"`
}

func duplicateSkillName() *lint.Rule {
	return &lint.Rule{
		Name:    "duplicate-skill-name",
		Summary: "two skills that one host would load together share a name",
		Why:     "One hides the other, and hosts differ on which. Copies for different hosts or plugins do not clash.",
		Bad:     pair("report", "Counts open tickets by team."),
		Good:    pair("ticket-report", "Counts open tickets by team."),
		Options: duplicateNameOptions{},
		Collect: func(c *lint.Collection) {
			anywhere := lint.Options[duplicateNameOptions](c).Anywhere
			for _, twins := range groups(c.Skills, func(s *lint.Summary) (home, string) {
				if anywhere {
					return home{}, s.Name
				}
				return homeOf(s.Location), s.Name
			}) {
				inUse := len(slices.DeleteFunc(slices.Clone(twins), isUnused))
				for i, s := range twins {
					other := twins[0]
					if i == 0 {
						other = twins[1]
					}
					issue := lint.Issue{
						Claim: s.Name, Suggestion: "rename one of them",
						Message: "name " + diag.Quote(s.Name) + " is also used by " + other.NameAt.Path + andOthers(len(twins)-2),
					}
					if !anywhere && inUse < 2 {
						issue.Grade, issue.Reason = diag.Info, "at most one of them stands where a host loads it"
					}
					c.ReportSkill(s, s.NameAt, issue)
				}
			}
		},
	}
}

// isUnused reports whether a skill is a fixture, or lies deeper in .claude/skills than Claude Code looks.
func isUnused(s *lint.Summary) bool {
	folder := unit.HostFolder(s.Dir)
	return s.IsFixture ||
		strings.HasSuffix("/"+folder, "/.claude/skills") && folder != tree.Parent(s.Dir) && len(s.Aliases) == 0
}

func andOthers(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", count)
}

func duplicateDescription() *lint.Rule {
	return &lint.Rule{
		Name:    "duplicate-description",
		Summary: "two differently named skills have the same description",
		Why: "An agent chooses by the description, so it cannot tell the two apart. Case and spaces are ignored, " +
			"and the later skill is reported.",
		Bad:  pair("ticket-report", "Totals a sales export by region."),
		Good: pair("ticket-report", "Counts open tickets by team."),
		Collect: func(c *lint.Collection) {
			for _, twins := range groups(c.Skills, func(s *lint.Summary) (home, string) {
				return home{}, strings.Join(strings.Fields(strings.ToLower(s.Description)), " ")
			}) {
				for _, s := range twins[1:] {
					issue := lint.Issue{
						Claim: "description", Message: "description is the same as in " + twins[0].DescriptionAt.Path,
						Suggestion: "say what sets this skill apart",
					}
					if unit.HostFolder(s.Dir) != unit.HostFolder(twins[0].Dir) || path.Base(s.Dir) == path.Base(twins[0].Dir) {
						issue.Grade, issue.Reason = diag.Info, "it looks like a copy of one skill for another host"
					}
					if s.Name != twins[0].Name {
						c.ReportSkill(s, s.DescriptionAt, issue)
					}
				}
			}
		},
	}
}

// groups returns the sets of two or more skills that have the same home and the same text.
func groups(skills []lint.Summary, keyOf func(*lint.Summary) (home, string)) [][]*lint.Summary {
	type key struct {
		home
		text string
	}
	index := map[key]int{}
	var all [][]*lint.Summary
	for i := range skills {
		where, text := keyOf(&skills[i])
		if text == "" {
			continue
		}
		at, seen := index[key{where, text}]
		if !seen {
			at, index[key{where, text}] = len(all), len(all)
			all = append(all, nil)
		}
		all[at] = append(all[at], &skills[i])
	}
	return slices.DeleteFunc(all, func(group []*lint.Summary) bool { return len(group) < 2 })
}

// home is the folder whose skills a host loads together.
type home struct {
	tree *tree.Tree
	dir  string
}

// homeOf returns the nearest skills folder or plugin above a skill, or else its parent folder.
func homeOf(location *unit.Location) home {
	for dir := location.Dir; ; dir = path.Dir(dir) {
		if dir == location.Plugin || dir != location.Dir && (path.Base(dir) == "skills" || unit.IsHostFolder(dir)) {
			return home{location.Tree, dir}
		}
		if dir == location.Repo || dir == "." {
			break
		}
	}
	if location.Dir == location.Tree.Archive {
		return home{location.Tree, location.Dir}
	}
	return home{location.Tree, path.Dir(location.Dir)}
}
