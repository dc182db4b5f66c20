package hosts

import (
	"slices"
)

// The hosts in this file publish no source. What is known comes from their documents and from running them.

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
	losesMetadata = "loads the body without any metadata"
	unlisted      = "does not list it to the model"
	refuses       = "refuses the upload"
)

func claudeCode() *Profile {
	docs := &Source{Documented, "code.claude.com/docs/en/skills and the changelog", "2.1.239"}
	validator := &Source{ProgramRun, "claude plugin validate", "2.1.358"}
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
			on(NoOwnFolder).is(Skipped, notFound, docs),
			on(LinkedFolder, NameOutsideSpec).is(Loads, "", docs),
			on(ByteOrderMark).is(Loads, "loads it only from version 2.1.239 on", docs),
			on(InvalidYAML).when(TopLevel|OneLine|ColonAndSpace).is(Loads, repairs, validator),
			on(InvalidYAML).when(TopLevel|OneLine|OpensWithSymbol).is(Loads, repairs, validator),
			on(InvalidYAML).when(TopLevel|OneLine|OpensWithIndicator).is(Loads, repairs, validator),
			on(NoFrontmatter, DoubledFence, NoDescription, EmptyDescription).when(InPlugin).
				is(Degraded, unlisted, validator),
			on(NoFrontmatter, NoDescription, EmptyDescription).
				is(Degraded, "takes the first paragraph as the description", docs),
			on(UTF16, BareCR, LateFrontmatter, DoubledFence, TextAfterOpen, Unclosed).
				is(Degraded, "sees no frontmatter", validator),
			on(CutByComment, Anchor, Tag).is(Degraded, losesWords, yamlSpec),
			on(ControlCharacter).when(NULCharacter).is(Degraded, losesMetadata, validator),
			on(InvalidYAML, UnindentedQuote).is(Degraded, losesMetadata, validator),
			on(TabIndent, ControlCharacter, NUL, NotUTF8, DuplicateKey, BlankAfterOpen, BlankAfterClose, TextAfterClose).
				is(Loads, "", validator),
			on(NoName, EmptyName, NameMismatch).is(Loads, byFolder, docs),
			on(DescriptionNotText).when(Collection).is(Degraded, noDescription, validator),
			on(NameNotText).when(Collection).is(Unknown, noEvidence, docs),
			on(NameNotText, DescriptionNotText).is(Loads, "reads it as text", docs),
			on(ListingLength).over(1536).is(Degraded, "cuts the description", docs),
		},
		Listing: &Listing{
			Percent: 1, Overhead: len("- : \n"), CutAt: 1536, Overflow: "drops the descriptions of the least used skills",
			Source: docs,
		},
	}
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
			on(NonASCIIFileName).is(Skipped, refuses, &Source{Reported, "ilyautov/humanizer-ru#45", "2026-08"}),
		},
	}
}

func copilot() *Profile {
	cli := &Source{ProgramRun, "copilot skill list", "1.0.102"}
	return &Profile{
		Name: Copilot, Title: "Copilot CLI", Source: cli,
		Own: []string{".github/skills", ".copilot/skills"}, Shared: []string{".agents/skills", ".claude/skills"},
		Keys: []string{"allowed-tools", "disable-model-invocation", "user-invocable", "argument-hint"},
		Facts: []Fact{
			on(HiddenFolder, InsideSkill, FileNameCase).is(Skipped, notFound, cli),
			on(NameOutsideSpec).when(UnusualCharacters).skips(cli),
			on(NameOutsideSpec).when(Spaced).is(Degraded, "puts hyphens in the name", cli),
			on(EmptyDescription).when(Null).skips(cli),
			on(Unreadable, UTF16, BareCR, NoFrontmatter, LateFrontmatter, TextAfterOpen, TextAfterClose, Unclosed,
				InvalidYAML, TabIndent, ControlCharacter, DuplicateKey, EmptyName, NameNotText, UnusualFolderName,
				DescriptionNotText, HintNotText, FlagNotBoolean, ToolsNotText).skips(cli),
			on(NameLength).over(64).skips(cli),
			on(DescriptionUnits).over(1024).skips(cli),
			on(NoDescription, DoubledFence).is(Degraded, "takes the start of the body as the description", cli),
			on(EmptyDescription).is(Degraded, noDescription, cli),
			on(CutByComment, Anchor, Tag).is(Degraded, losesWords, cli),
			on(NoName).is(Loads, byFolder, cli),
			on(LinkedFolder, LinkedFile, NoOwnFolder, NotUTF8, NUL, ByteOrderMark, BlankAfterOpen, BlankAfterClose,
				UnindentedQuote, NameOutsideSpec, NameMismatch).is(Loads, "", cli),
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
		Name: Cursor, Title: "Cursor", Source: docs,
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
