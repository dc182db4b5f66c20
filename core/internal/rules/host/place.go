package host

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func nestedTooDeep() *lint.Rule {
	return &lint.Rule{
		Name:    "nested-too-deep",
		Summary: "the skill lies deeper in a host's skills folder than the host looks",
		Why: "Claude Code, Gemini CLI and VS Code look one level down, so a skill in a category folder is never " +
			"found. Inside another skill or a hidden folder, where it is likely not meant to load, this is only " +
			"info. If a repository has a skill at its root, npx skills finds only that one.",
		Bad:        inFolder(".claude/skills/finance", validExample()),
		Good:       inFolder(".claude/skills", validExample()),
		SilencedBy: []lint.Silencer{lint.Anywhere("ignored-folder")},
		Check:      reportHarms(hosts.Depth, hosts.InsideSkill, hosts.BelowRootSkill),
	}
}

func ignoredFolder() *lint.Rule {
	return &lint.Rule{
		Name:    "ignored-folder",
		Summary: "a host passes over the skill's folder because of its name",
		Why: `Claude Code reserves "synced". Codex, Copilot CLI and Gemini CLI pass over hidden folders; that is also ` +
			"a way to turn a skill off, so it is only info.",
		Bad:   inFolder(".claude/skills", named("synced")),
		Good:  inFolder(".claude/skills", validExample()),
		Check: reportHarms(hosts.HiddenFolder, hosts.SyncedFolder),
	}
}

func symlinkedSkillFile() *lint.Rule {
	text := validExample().Files[lint.ExampleDir+unit.SkillFile]
	return &lint.Rule{
		Name:    "symlinked-skill-file",
		Summary: "SKILL.md is a symlink, which the host does not follow",
		Why:     "Codex follows a symlinked folder, and passes over a symlinked SKILL.md without a message.",
		Bad: lint.Example{
			Files: map[string]string{"docs/sales.md": text},
			Links: map[string]string{".agents/skills/sales-report/SKILL.md": "../../../docs/sales.md"},
		},
		Good: lint.Example{
			Files: validExample().Files,
			Links: map[string]string{".agents/skills/sales-report": "../../sales-report"},
		},
		Check: reportHarms(hosts.LinkedFile),
	}
}

func shadowedCommand() *lint.Rule {
	return &lint.Rule{
		Name:    "shadowed-command",
		Summary: "the skill has the name of one of Claude Code's own commands",
		Why: "One hides the other, with no message. The name that counts is the folder's. Where the skill simply " +
			"replaces a bundled one, such as /verify, that may well be meant and is only info. A plugin's skills " +
			"get a prefix, so they cannot clash.",
		Bad:  inFolder(".claude/skills", named("review")),
		Good: inFolder(".claude/skills", named("sales-review")),
		Check: func(p *lint.Pass) {
			if !isTarget(p, hosts.ClaudeCode) {
				return
			}
			for _, command := range commandsOf(p.Unit.Location) {
				if !hosts.IsClaudeCodeCommand(command) && !hosts.IsClaudeCodeSkill(command) {
					continue
				}
				issue := lint.Issue{
					Claim: command, Suggestion: "rename the skill and its folder",
					Message: "Claude Code has its own " + diag.Quote("/"+command) + ", so one hides the other",
				}
				if hosts.IsClaudeCodeSkill(command) {
					issue.AtMost, issue.Suggestion = diag.Info, "rename it if you want both"
					issue.Message = "the skill replaces Claude Code's own " + diag.Quote("/"+command)
				}
				if front := p.Unit.Fields(); front != nil && front.Text("name") == command {
					issue.Span = front.Field("name").Value.Span
				}
				p.Report(issue)
				return
			}
		},
	}
}

// commandsOf returns the names under which Claude Code would offer a skill, without a plugin's prefix.
func commandsOf(location *unit.Location) (names []string) {
	inClaudeFolder := func(dir string) bool { return path.Base(path.Dir(unit.HostFolder(dir))) == ".claude" }
	// Claude Code does not find a skill that lies deeper.
	isFound := func(dir string) bool { return inClaudeFolder(dir) && unit.IsHostFolder(path.Dir(dir)) }
	for _, alias := range location.Aliases {
		if isFound(alias.Dir) {
			names = append(names, path.Base(alias.Dir))
		}
	}
	if isFound(location.Dir) || len(names) == 0 && location.Plugin == "" && !inClaudeFolder(location.Dir) {
		names = append(names, location.Folder())
	}
	return names
}
