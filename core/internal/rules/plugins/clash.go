package plugins

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func commandNameClash() *lint.Rule {
	text := prompt("description: Totals sales.\n")
	return &lint.Rule{
		Name:    "command-name-clash",
		Summary: "a command has the name of a skill in the same plugin or project",
		Why: "Both are called by that name, and in Claude Code one hides the other without a message. A plugin's " +
			"skill is called by its declared name, and a project's skill by its folder's. This is info if the " +
			"command names the skill's SKILL.md, since either then leads to the skill.",
		Bad:   withFiles("skills/"+skillFile, skill, "commands/sales-report.md", text),
		Good:  withFiles("skills/"+skillFile, skill, "commands/totals.md", text),
		Kinds: []unit.Kind{unit.Plugin, unit.Command},
		Check: func(p *lint.Pass) {
			u := p.Unit
			if u.Kind == unit.Plugin {
				checkPluginCommands(p)
			} else if claudeFolder(u) == u.Dir {
				other := u.Tree.Resolve(u.Repo, u.Dir, "../skills/"+commandName(u.MainPath())+"/"+unit.SkillFile)
				if other.Kind == tree.File && other.Path != u.Main.Target.Path {
					reportClash(p, u.Main, tree.Parent(other.Path))
				}
			}
		},
	}
}

func commandName(file string) string { return strings.TrimSuffix(path.Base(file), ".md") }

func checkPluginCommands(p *lint.Pass) {
	u, loading := p.Unit, p.Unit.AsPlugin().ForClaude()
	if loading == nil || len(loading.Commands) == 0 {
		return
	}
	skills := map[string]string{}
	for _, dir := range loading.Skills {
		skills[unit.Open(&unit.Location{Tree: u.Tree, Dir: dir, MainName: unit.SkillFile, Repo: u.Repo}).Name()] = dir
	}
	for _, file := range loading.Commands {
		// A command in a subfolder gets that folder as a prefix.
		if other := skills[commandName(file)]; other != "" && path.Base(tree.Parent(file)) == "commands" {
			reportClash(p, u.File(file), other)
		}
	}
}

func reportClash(p *lint.Pass, command *unit.File, skill string) {
	issue := lint.Issue{
		File: command, Claim: commandName(command.Path), Cause: "commands that have a skill's name",
		Message:    "the skill in " + diag.Quote(p.Unit.Tree.Show(skill)) + " has the same name, so one hides the other",
		Suggestion: "rename one of them, or delete the command, since a skill is a command too",
	}
	p.Unit.With(command, func() {
		if source := command.Text(); source != nil && strings.Contains(source.Text, path.Base(skill)+"/"+unit.SkillFile) {
			issue.Grade, issue.Reason = diag.Info, "the command sends the agent to the skill's file, so either will do"
		}
	})
	p.Report(issue)
}
