package hosts

// The loaders of the hosts in this file can be read, and were run.

func codex() *Profile {
	parser := &Source{SourceRead, "openai/codex, codex-rs/skills/src/parser.rs", "12d34f8"}
	loader := &Source{SourceRead, "openai/codex, codex-rs/ext/skills/src/loader", "ec3529f"}
	render := &Source{SourceRead, "openai/codex, codex-rs/ext/skills/src/render.rs", "13f580e"}
	cli := &Source{ProgramRun, "codex debug prompt-input", "0.177.3"}
	return &Profile{
		Name: Codex, Title: "Codex", Source: loader,
		Own:  []string{".agents/skills", ".codex/skills", ".codex/skills/.system"},
		Keys: []string{"metadata"},
		Facts: []Fact{
			on(Depth).over(6).is(Skipped, notFound, loader),
			on(HiddenFolder, LinkedFile, FileNameCase).is(Skipped, notFound, loader),
			on(Unreadable, NotUTF8, UTF16).skips(loader),
			on(LinkedFolder).is(Loads, "", loader),
			on(LateFrontmatter).when(OnlyIndented).is(Loads, "", parser),
			on(InvalidYAML).when(OneLine|ColonAndSpace).is(Loads, repairs, parser),
			on(InvalidYAML).when(OneLine|OpensWithSymbol).is(Loads, repairs, parser),
			on(DuplicateKey).when(InKnownField).skips(parser),
			on(NameNotText, DescriptionNotText).when(Collection).skips(parser),
			on(ByteOrderMark, BareCR, NoFrontmatter, DoubledFence, LateFrontmatter, TextAfterOpen, TextAfterClose, Unclosed,
				InvalidYAML, ControlCharacter, NoDescription, EmptyDescription, MetadataNotMap).skips(parser),
			on(BlankAfterOpen, BlankAfterClose, NameOutsideSpec, NameMismatch).is(Loads, "", parser),
			on(NoName, EmptyName).is(Loads, byFolder, parser),
			on(CutByComment, Anchor).is(Degraded, losesWords, parser),
			on(NameLength).over(64).skips(parser),
			on(TabIndent, ShortDescriptionNotText).skips(cli),
			on(NameNotText, DescriptionNotText).is(Loads, "reads it as text", cli),
			on(Tag).is(Degraded, losesWords, cli),
			on(NUL, DuplicateKey, UnindentedQuote, NoOwnFolder).is(Loads, "", cli),
			on(OpenAIFileInvalid).is(Degraded, "ignores all of that file", cli),
			on(OtherProduct).skips(cli),
			on(NotImplicit).is(Loads, unlisted, cli),
			on(FileSize).when(InAgentPlugin).over(8000).is(Degraded, "cuts the instructions there", render),
			on(DescriptionLength).over(1024).is(Degraded, "cuts the description (0.111 skipped the skill)", render),
		},
		Listing: &Listing{
			Percent: 2, Overhead: len("- :  (file: )\n"), WithPath: true, CutAt: 1024, InBytes: true,
			NamesByDefault: true,
			Overflow:       "shortens every description, then drops skills", Source: render,
		},
	}
}

func gemini() *Profile {
	loader := &Source{ParserRun, "@google/gemini-cli-core, skills/skillLoader.js", "0.61.0"}
	const scans = "scans the lines instead"
	return &Profile{
		Name: Gemini, Title: "Gemini CLI", Source: loader,
		Own: []string{".gemini/skills"}, Shared: []string{".agents/skills"},
		Facts: []Fact{
			on(Depth).over(1).is(Skipped, notFound, loader),
			on(HiddenFolder, FileNameCase).is(Skipped, notFound, loader),
			on(Unclosed).when(RuleBelow).is(Degraded, "loses the instructions above that rule", loader),
			on(BlankAfterClose, TextAfterClose).is(Degraded, "loads it without its instructions", loader),
			on(InvalidYAML, TabIndent, ControlCharacter, DuplicateKey).when(Ambiguous).is(Degraded,
				"scans the lines, and gets another name or description", loader),
			on(InvalidYAML).when(InDescription|Unindented).is(Degraded, "cuts the description there", loader),
			on(NoName, NoDescription).when(Misplaced).is(Loads, scans, loader),
			on(EmptyDescription).when(Commented).is(Loads, scans, loader),
			on(InvalidYAML, TabIndent, ControlCharacter, DuplicateKey, Tag, NameNotText, DescriptionNotText).is(Loads,
				scans, loader),
			on(Unreadable, UTF16, ByteOrderMark, BareCR, NoFrontmatter, LateFrontmatter, TextAfterOpen, BlankAfterOpen,
				Unclosed, NoName, NoDescription).skips(loader),
			on(EmptyName).is(Degraded, "loads it without a name", loader),
			on(EmptyDescription).is(Degraded, noDescription, loader),
			on(CutByComment, Anchor).is(Degraded, losesWords, loader),
			on(NameOutsideSpec).when(PathCharacters).is(Degraded, "puts hyphens in the name", loader),
			on(LinkedFolder, LinkedFile, NoOwnFolder, NotUTF8, NUL, UnindentedQuote, DoubledFence, NameOutsideSpec,
				NameMismatch).is(Loads, "", loader),
		},
	}
}

func vsCode() *Profile {
	const version = "1.148.0"
	parser := &Source{ParserRun, "microsoft/vscode, promptFileParser and promptsServiceImpl", version}
	locator := &Source{SourceRead, "microsoft/vscode, promptFilesLocator and promptFileAttributes", version}
	booleans := []string{"true", "false"}
	return &Profile{
		Name: VSCode, Title: "VS Code", Source: locator,
		Own: []string{".github/skills", ".copilot/skills"}, Shared: []string{".agents/skills", ".claude/skills"},
		Keys: []string{
			"license", "compatibility", "metadata", "argument-hint", "user-invocable", "disable-model-invocation", "context",
		},
		Values: map[string][]string{"context": {"fork"}, "disable-model-invocation": booleans, "user-invocable": booleans},
		Facts: []Fact{
			on(Depth).over(1).is(Skipped, notFound, locator),
			on(Unreadable, FileNameCase, NoOwnFolder).is(Skipped, notFound, locator),
			on(HiddenFolder).is(Loads, "", locator),
			on(InvalidYAML, TabIndent).when(InFirstLine).is(Degraded, noDescription, parser),
			on(InvalidYAML).when(InDescription|OpensCollection).is(Degraded, noDescription, parser),
			on(InvalidYAML).when(InDescription|Interrupted).is(Degraded, "cuts the description there", parser),
			on(DescriptionNotText).when(Collection).is(Degraded, noDescription, parser),
			on(ByteOrderMark, NoFrontmatter, DoubledFence, LateFrontmatter, TextAfterOpen, NoDescription, EmptyDescription).
				is(Degraded, noDescription, parser),
			on(Unclosed, TextAfterClose).is(Degraded, "takes the instructions for frontmatter", parser),
			on(InvalidYAML, TabIndent, ControlCharacter).is(Loads, "reads past it", parser),
			on(DuplicateKey).is(Loads, "takes the first", parser),
			on(CutByComment).is(Degraded, losesWords, parser),
			on(NoName, EmptyName).is(Loads, byFolder, parser),
			on(NameNotText, NameMismatch).is(Degraded, byFolder, parser),
			on(AngleBrackets).when(Enclosing).is(Degraded, "deletes that from the description", parser),
			on(DescriptionUnits).over(1024).is(Degraded, "cuts the description", parser),
			on(NotUTF8, NUL, UnindentedQuote, BareCR, BlankAfterOpen, BlankAfterClose, Anchor, Tag, NameOutsideSpec,
				DescriptionNotText).is(Loads, "", parser),
		},
		Listing: &Listing{
			Characters: 15_000, CutAt: 1024, Rough: true, Overflow: "lists the remaining skills by name only",
			Source: &Source{SourceRead, "the prompt builder of Copilot Chat, with its skill tool on", "revision unknown"},
		},
	}
}

func openCode() *Profile {
	loader := &Source{ParserRun, "opencode-ai, the bundled Skill service", "1.19.6"}
	return &Profile{
		Name: OpenCode, Title: "OpenCode", Source: loader,
		Own:    []string{".opencode/skills", ".opencode/skill", ".config/opencode/skills", ".config/opencode/skill"},
		Shared: []string{".agents/skills", ".claude/skills"},
		Facts: []Fact{
			on(FileNameCase).is(Skipped, notFound, loader),
			on(TextAfterOpen).when(NamesScript).is(Unknown, "runs the frontmatter as JavaScript", loader),
			on(TextAfterOpen).when(NamesYAML).is(Loads, "", loader),
			on(Unclosed).when(AllYAML).is(Degraded, "takes the whole file for frontmatter", loader),
			on(InvalidYAML).when(ColonAfterWordKey).is(Loads, repairs, loader),
			on(TabIndent).when(InNestedKey).is(Loads, "takes the key for a top-level one", loader),
			on(EmptyName, EmptyDescription).when(Null).skips(loader),
			on(Unreadable, UTF16, BareCR, NoFrontmatter, DoubledFence, LateFrontmatter, TextAfterOpen, Unclosed,
				InvalidYAML, TabIndent, ControlCharacter,
				DuplicateKey, Tag, Date, NoName, NameNotText, DescriptionNotText).skips(loader),
			on(EmptyName).is(Degraded, "loads it without a name", loader),
			on(NoDescription, EmptyDescription).is(Degraded, noDescription, loader),
			on(CutByComment, Anchor).is(Degraded, losesWords, loader),
			on(LinkedFolder, LinkedFile, NotUTF8, NUL, UnindentedQuote, ByteOrderMark, BlankAfterOpen, BlankAfterClose,
				TextAfterClose, NameOutsideSpec, NameMismatch).is(Loads, "", loader),
		},
	}
}

func openClaw() *Profile {
	const version = "2026.9.6"
	loader := &Source{ParserRun, "openclaw, the frontmatter and local-loader modules", version}
	docs := &Source{Documented, "openclaw, docs/tools/skills.md", version}
	return &Profile{
		Name: OpenClaw, Title: "OpenClaw", Source: docs,
		Own: []string{".openclaw/skills", ".openclaw/workspace/skills"}, Shared: []string{".agents/skills"},
		Keys: []string{
			"metadata", "homepage", "user-invocable", "disable-model-invocation", "command-dispatch",
			"command-tool", "command-arg-mode",
		},
		Values: map[string][]string{"command-dispatch": {"tool"}, "command-arg-mode": {"raw"}},
		Facts: []Fact{
			on(Depth).over(6).is(Skipped, notFound, docs),
			on(InsideSkill).is(Skipped, notFound, docs),
			on(FileNameCase).is(Skipped, notFound, loader),
			on(LinkedFolder, LinkedFile).is(Unknown, "follows it only inside its root, or to an allowed target", docs),
			on(InvalidYAML).when(InDescription|OneLine).is(Loads, repairs, loader),
			on(InvalidYAML).when(InSummary|OneLine|ColonAndSpace).is(Loads, repairs, loader),
			on(EmptyDescription).when(Commented).is(Loads, repairs, loader),
			on(Unreadable, UTF16, NoFrontmatter, DoubledFence, LateFrontmatter, TextAfterOpen, TextAfterClose,
				Unclosed, InvalidYAML, TabIndent, UnindentedQuote,
				DuplicateKey, NoDescription, EmptyDescription).skips(loader),
			on(NameNotText, DescriptionNotText).when(Collection).is(Degraded, "shows it as JSON", loader),
			on(NoName, EmptyName).is(Loads, byFolder, loader),
			on(CutByComment, Anchor, Tag).is(Degraded, losesWords, loader),
			on(Gated).is(Loads, "loads it only where they are met", docs),
			on(FileSize).over(256_000).skips(loader),
			on(NotUTF8, NUL, ByteOrderMark, BareCR, BlankAfterOpen, BlankAfterClose, ControlCharacter, NameNotText,
				DescriptionNotText, NameOutsideSpec, NameMismatch).is(Loads, "", loader),
		},
		Listing: &Listing{
			Characters: 18_000, Skills: 150, Overhead: 97, WithPath: true,
			Overflow: "shortens the descriptions, then drops skills", Source: docs,
		},
	}
}

func npxSkills() *Profile {
	cli := &Source{ParserRun, "vercel-labs/skills, dist/cli.mjs", "1.7.4"}
	return &Profile{
		Name: "npx-skills", Title: "npx skills", Source: cli,
		Facts: []Fact{
			on(FileNameCase).is(Skipped, notFound, cli),
			on(Unreadable, UTF16, BareCR, NoFrontmatter, LateFrontmatter, TextAfterOpen, BlankAfterOpen, Unclosed,
				InvalidYAML, TabIndent, UnindentedQuote, DuplicateKey,
				NoName, EmptyName, NameNotText, NoDescription, EmptyDescription, DescriptionNotText).skips(cli),
			on(Internal).is(Skipped, "hides it", cli),
			on(BelowRootSkill).is(Skipped, "stops there, unless it is given --full-depth", cli),
			on(NameOutsideSpec).when(NoASCII).is(Degraded, `installs it as "unnamed-skill"`, cli),
			on(CutByComment, Anchor, Tag).is(Degraded, losesWords, cli),
			on(LinkedFile, NotUTF8, NUL, DoubledFence, ByteOrderMark, BlankAfterClose, TextAfterClose, ControlCharacter,
				NameOutsideSpec, NameMismatch).is(Loads, "", cli),
		},
	}
}
