package hosts

import (
	"slices"
	"strings"
)

// The hosts in this file publish no source, so much about them is unknown.

var (
	specKeys = []string{"license", "compatibility", "metadata", "allowed-tools"}
	spec     = &Source{Documented, "Agent Skills specification", "69ef37e of 2026-08-09"}
	yamlSpec = &Source{Documented, "YAML specification", "1.2"}
)

// Effects that many hosts share.
const (
	repairs       = "repairs it"
	noDescription = "loads it without a description"
	byFolder      = "calls it by the folder's name"
	losesWords    = "loses those words"
	notFound      = "does not find it"
	refuses       = "refuses the upload"
)

func claudeCode() *Profile {
	docs := &Source{Documented, "code.claude.com/docs/en/skills and the changelog", "2.1.239"}
	depth := &Source{Reported, "anthropics/claude-code#39138", "version not given"}
	booleans := []string{"true", "false", "yes", "no", "on", "off", "1", "0"}
	return &Profile{
		Name: ClaudeCode, Title: "Claude Code", Source: docs,
		Own: []string{".claude/skills/synced", ".claude/skills"},
		Keys: slices.Concat(specKeys, []string{
			"when_to_use", "argument-hint", "arguments", "model", "agent", "disallowed-tools", "paths",
			"disable-model-invocation",
			"user-invocable", "background", "effort", "context", "shell", "hooks", "display-name", "default-enabled", "fallback",
		}),
		Values: map[string][]string{
			"effort": {"low", "medium", "high", "xhigh", "max"}, "context": {"fork"}, "shell": {"bash", "powershell"},
			"disable-model-invocation": booleans, "user-invocable": booleans, "background": booleans,
		},
		Facts: []Fact{
			on(Unreadable).skips(spec),
			on(Depth).over(1).is(Skipped, notFound, depth),
			on(SyncedFolder).skips(docs),
			on(LinkedFolder, NameOutsideSpec).is(Loads, "", docs),
			on(ByteOrderMark).is(Loads, "loads it only from version 2.1.239 on", docs),
			on(InvalidYAML).when(OneLine|ColonAndSpace).is(Loads, repairs, docs),
			on(NoFrontmatter, NoDescription, EmptyDescription).is(Degraded,
				"takes the first paragraph as the description", docs),
			on(CutByComment, Anchor).is(Degraded, losesWords, yamlSpec),
			// Its repairs are not documented, so a value that quotes would mend may well load whole.
			on(InvalidYAML).when(OneLine|OpensWithSymbol).is(Unknown, "loads it, but may lose all its metadata", docs),
			on(InvalidYAML, TabIndent, ControlCharacter).is(Degraded, "loads the body without any metadata", docs),
			on(NoName, EmptyName, NameMismatch).is(Loads, byFolder, docs),
			on(NameNotText, DescriptionNotText).when(Collection).is(Unknown, noEvidence, docs),
			on(NameNotText, DescriptionNotText).is(Loads, "reads it as text", docs),
			on(ListingLength).over(1536).is(Degraded, "cuts the description", docs),
		},
		Listing: &Listing{
			Percent: 1, Overhead: len("- : \n"), CutAt: 1536, Overflow: "drops the descriptions of the least used skills",
			Source: docs,
		},
	}
}

// IsClaudeCodeCommand reports whether Claude Code 2.1.239 has a built-in command or a bundled skill
// of this name.
func IsClaudeCodeCommand(name string) bool {
	const commands = " add-dir advisor agents artifacts auto-mode-setup autocompact autofix-pr background " +
		"batch branch btw bug cd chrome claude-api clear code-review color compact config context copy cost " +
		"dataviz debug deep-research design-login design-sync desktop diff doctor effort exit export fast " +
		"feedback fewer-permission-prompts focus fork goal heapdump help hooks ide import init insights " +
		"install-github-app install-slack-app keybindings list-agents login logout loop mcp memory mobile model " +
		"passes permissions plan plugin powerup pr-comments privacy-settings radio recap release-notes " +
		"reload-plugins reload-skills remote-control remote-env rename resume review rewind run " +
		"run-skill-generator sandbox schedule scroll-speed security-review setup-bedrock setup-vertex simplify " +
		"skills stats status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup " +
		"theme tui ultraplan ultrareview upgrade usage usage-credits verify vim voice web-setup workflows "
	return !strings.Contains(name, " ") && strings.Contains(commands, " "+name+" ")
}

func claudeAI() *Profile {
	docs := &Source{Documented, "Claude API skills guide and support articles 12512198, 12512180", "2026-08-22"}
	keys := &Source{Documented, "code.claude.com/docs/en/skills", "2026-08-22"}
	packager := &Source{ParserRun, "anthropics/skills, quick_validate.py of skill-creator", "9d2f1ae1 of 2026-07-01"}
	return &Profile{
		Name: ClaudeAI, Title: "claude.ai", Source: docs,
		Keys: slices.Concat(specKeys, []string{"dependencies"}),
		Facts: []Fact{
			on(Unreadable, NoFrontmatter, NoName, EmptyName, NoDescription, EmptyDescription, NameOutsideSpec,
				NameMismatch, VendorInName, NoTopFolder).is(Skipped, refuses, docs),
			on(FileNameCase).is(Loads, "", docs),
			on(ExtraKey).is(Skipped, refuses, keys),
			on(AngleBrackets).when(TagShaped).is(Skipped, refuses, docs),
			on(AngleBrackets, ByteOrderMark, LateFrontmatter, BlankAfterOpen, Unclosed, InvalidYAML, TabIndent,
				NameNotText, DescriptionNotText).
				is(Unknown, "may refuse the upload, as its packager does", packager),
			on(CutByComment, Anchor).is(Degraded, losesWords, yamlSpec),
			on(NameLength).over(64).is(Skipped, refuses, docs),
			on(DescriptionLength).over(1024).is(Skipped, refuses, docs),
			on(CompatibilityLength).over(500).is(Skipped, refuses, docs),
			on(TotalSize).over(30<<20).is(Skipped, refuses, docs),
			on(FileCount).over(200).is(Skipped, refuses, &Source{
				Reported, "OWASP/secure-agent-playbook#23", "version not given",
			}),
			on(SkillFileCount).over(1).is(Skipped, refuses, &Source{Reported, "obra/superpowers#1135", "version not given"}),
		},
	}
}

func copilot() *Profile {
	docs := &Source{Documented, "github/copilot-cli, changelog.md", "9532bda of 2026-08-03"}
	return &Profile{
		Name: "copilot", Title: "Copilot CLI", Source: docs,
		Own: []string{".github/skills", ".copilot/skills"}, Shared: []string{".agents/skills", ".claude/skills"},
		Keys: []string{"allowed-tools", "disable-model-invocation", "argument-hint"},
		Facts: []Fact{
			on(Unreadable).skips(spec),
			on(NameOutsideSpec).when(UnusualCharacters).skips(docs),
			on(LinkedFolder, ByteOrderMark, NameOutsideSpec, NameMismatch).is(Loads, "", docs),
			on(NoName).is(Loads, byFolder, docs),
			on(CutByComment, Anchor).is(Degraded, losesWords, yamlSpec),
			on(DescriptionLength).over(1024).skips(&Source{Reported, "github/copilot-cli#3494", "1.0.36"}),
			on(HintNotText).skips(&Source{Reported, "github/copilot-cli#3929", "1.0.65"}),
		},
		Listing: &Listing{
			Characters: 15_000, Rough: true, Overflow: "leaves skills out",
			Source: &Source{Reported, "microsoft/GitHub-Copilot-for-Azure#1138", "version not given"},
		},
	}
}

func cursor() *Profile {
	docs := &Source{Documented, "cursor.com/docs/skills, as third parties quote it", "2026-08"}
	return &Profile{
		Name: "cursor", Title: "Cursor", Source: docs,
		Own: []string{".cursor/skills"}, Shared: []string{".agents/skills", ".claude/skills", ".codex/skills"},
		Keys: slices.Concat(specKeys, []string{"paths", "globs", "disable-model-invocation", "icon", "color"}),
		Facts: []Fact{
			on(Unreadable).skips(spec),
			on(NoName, EmptyName, NameOutsideSpec, NameMismatch, NoDescription, EmptyDescription).is(Unknown,
				"forbids it, but may not enforce that", docs),
			on(LinkedFolder).is(Unknown, "did not follow it in January 2026, and may now",
				&Source{Reported, "vercel-labs/skills#105", "2026-01"}),
			on(CutByComment, Anchor).is(Degraded, losesWords, yamlSpec),
			on(ExtraKey, MetadataNotMap).is(Unknown, noEvidence, docs),
			on(DescriptionLength).over(1024).is(Unknown, noEvidence, spec),
		},
	}
}
