package claim

import (
	"slices"
	"strings"
	"sync"
)

// wordSet is a set of lower-case words, built on first use.
type wordSet struct {
	words string
	once  sync.Once
	set   map[string]bool
}

func setOf(words string) *wordSet { return &wordSet{words: words} }

func (s *wordSet) has(word string) bool {
	s.once.Do(s.build)
	return s.set[word]
}

func (s *wordSet) build() {
	s.set = map[string]bool{}
	for word := range strings.FieldsSeq(s.words) {
		s.set[word] = true
	}
}

func (s *wordSet) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }

// Folders.
var (
	// bundleFolders are where skills keep their files by convention.
	bundleFolders = setOf("scripts references assets templates resources")
	// likelyFolders are common in skills and in projects alike, so they need a pointer as well.
	likelyFolders = setOf("reference refs examples rules agents prompts workflows guides playbooks checklists " +
		"steps phases patterns recipes cookbook")
	// frameworkFolders are bundle folders that web frameworks and charts have too.
	frameworkFolders = setOf("assets templates resources")
	frameworks       = []string{
		"Django", "Flask", "FastAPI", "Helm", "Ansible", "Laravel", "Symfony", "Spring", "Rails", "Phoenix",
		"Shopify", "WordPress", "Drupal", "Hugo", "Jekyll",
		"Flutter", "Expo ", "React", "Vue", "Angular", "Vite", "Electron", "Android", "Godot", "Unity", "Obsidian",
	}
	// projectFolders are where a project keeps its code.
	projectFolders = setOf("src app apps tests test public pages components config layout packages")
	// auditedFolders and auditedExtensions make a path worth a doubt even with no evidence for it.
	auditedFolders    = setOf("scripts references examples tests docs bin")
	auditedExtensions = setOf(".py .js .ts .md .json .yaml .yml .toml .sh .go .rs .txt")
	// personalFolders start a path that holds on one person's machine, or for one host.
	personalFolders = []string{"/Users/", "/home/", "/root/", "~/", "$HOME/", "$CODEX_HOME/"}
	// madeFolders are filled by an install, a build or a run.
	madeFolders = setOf("node_modules venv __pycache__ dist build target out output outputs cache logs tmp")
	// templateFolders hold files that are copied into the user's project, links and all.
	templateFolders = setOf("assets templates template boilerplate boilerplates scaffold scaffolds starter " +
		"starters skeleton fixtures samples examples example expected_outputs testdata")
)

// Names. Variables are spelt in lower case and without punctuation.
var (
	skillVariables = setOf(`claudeskilldir skilldir skillpath skillroot skillfolder skillhome skilldirectory skillbasedir skillbase
		thisskill thisskilldir thisskilldirectory thisskillfolder pathtothisskill pathtoskill pathtoskilldir pathtoskillfolder currentskilldir
		skillinstalldir skillinstallpath skillbasedirectory skillrootdir`)
	spelledOutFolders = []string{"/path/to/skill/", "path/to/skill/", "/path/to/this/skill/", "/path/to/this-skill/"}
	pluginVariables   = setOf("claudepluginroot pluginroot plugindir codexpluginroot cursorpluginroot extensionpath basedir")
	placeholderParts  = setOf("filename something whatever some-file script_name script-name scriptname skill-name")
	// standInNames are mostly placeholders, though a real file may have one.
	standInNames = setOf("foo bar baz qux xyz abc x y n name file file1 file2 path topic example script")
	// linkStandIns are the targets of links that only show how a link is written.
	linkStandIns = setOf("foo bar file link url path target page image")
	// stateNames, as JSON, and stateExtensions are files that a skill keeps between runs.
	stateNames       = setOf("state cache history session token tokens credentials cookies secrets")
	stateExtensions  = setOf(".log .pid .db .sqlite .sqlite3")
	scriptExtensions = setOf(".py .js .mjs .cjs .ts .rb .pl .sh .bash .zsh")
	// sourceExtensions are written by hand, wherever they lie.
	sourceExtensions = setOf(".md .py .sh")
	// projectFiles are in most projects, so the same name in a skill is a coincidence.
	projectFiles = setOf("skill readme license licence changelog contributing claude agents gemini index " +
		"package config main __init__ requirements")
	// repositoryPages are what a copied README links to.
	repositoryPages = setOf("readme contributing license licence changelog code_of_conduct security")
	mediaExtensions = setOf(".png .jpg .jpeg .gif .svg .webp .ico .mp3 .mp4 .ttf .otf .woff .woff2")
)

// Fence languages. Any other is a program.
var (
	shellLanguages = setOf("bash sh shell zsh fish console terminal shell-session sh-session shellscript " +
		"powershell pwsh ps1 cmd bat")
	plainLanguages = setOf("text txt plain plaintext")
)

// Commands.
var (
	checkoutCommands = []string{"git clone ", "gh repo clone ", "pip install -e "}
	installCommands  = []string{"pip install ", "conda install ", "conda create ", "docker pull "}

	readers = setOf("cat less head tail open cp read grep rg sed")
	writers = setOf("mkdir touch tee rm mv")
	// projectTools work on the user's project, so a script among them is the project's too.
	projectTools = setOf(`docker docker-compose kubectl helm make terraform cargo go mvn gradle pytest black pylint ruff mypy flake8 eslint
		git npm yarn pnpm composer bundle rails flutter dotnet systemctl ssh ansible-playbook forge hardhat`)
	outputFlags = setOf("-o --output --out --outfile --output-file --output-dir --out-dir --outdir --dest " +
		"--save --write --target")
)

// Cue words, of which the nearest before a path counts.
var (
	pointerCues = setOf(`see read reads reading re-read load loads loading open consult refer follow follows following run runs running execute
		use uses using via per check review reference references documented shown described defined detailed explained listed bundled included
		ships call invoke details`)
	runningVerbs = setOf("run execute")
	readingVerbs = setOf("see read load open consult follow")
	outputCues   = setOf(`create creates created creating write writes written writing save saves saved saving generate generates generated
		produce produces produced output outputs emit emits add adds put place store stores stored move moves rename append export exports
		scaffold scaffolds installs extract persist into delete deletes remove removes logged record recorded
		downloaded caches cached kept crea crear crie criar crée créer erstelle erstellen guarda guardar salve enregistre speichere создай создайте сохрани сохраните`)
	// transferVerbs are cues only before "to".
	transferVerbs = setOf("copy copies move log logs download downloads")
	// destinations, between such a cue and the path, make the path what is written.
	destinations    = setOf("to into in at as under file called named")
	describingVerbs = setOf("is are as")
	editingVerbs    = setOf("edit modify update extend change fix refactor attach override")
	offeringWords   = setOf("boilerplate starter skeleton copy bundled ships shipped skill skill's")
	// neutralCues end the search: in "write the report with scripts/a.py" the script is not written.
	neutralCues = setOf("with from by based according using via use run")
	fileNouns   = setOf("template templates script scripts guide")
	articles    = setOf("a an the new your")
	exampleCues = setOf("e.g eg i.e like imagine suppose hypothetical say usually typically typical commonly " +
		"often ejemplo exemplo exemple beispiel z.b например")
	retirements = setOf("removed dropped replaces deprecated formerly previously bad wrong")
	// places, after "in the", hold files; ownPlaces there mean this skill.
	places = setOf("repo repository project codebase vault package checkout app root workspace source tree " +
		"directory folder plugin library sdk")
	ownPlaces = setOf("skill skill's skills same")
	// ownerCues, just before a path, give it to someone other than this skill.
	ownerCues = setOf("your their user's project's repo's repository's app's chart's plugin's package's upstream")
)

// Phrases in a path's sentence.
var (
	examplePhrases = []string{
		"for example", "for instance", "such as", "example:", "examples:", "would be", "might ", "could ", "user:", "user**:",
	}
	optionalPhrases = []string{
		"it exists", "that exists", "file exists,", "one exists", "they exist", "not exist", "n't exist",
		"it is missing", "it's missing", "if present", "when present", "if available",
		"if any)", "if any,", "if missing", "if absent", "if it has", "if found", "coming soon", "to be created",
		"to be added", "not yet", "(future", "(planned", "(optional",
		"(generated", "(created", "auto-generated", "d on first run", "gitignored", "git-ignored",
	}
	// absencePhrases may as well describe what a file is for.
	absencePhrases = []string{
		" exists", "is missing", "is present", "if there is", "if any", "look for", "planned", "todo", "is created",
		"be created", "is generated", "be generated",
		"is written", "is saved", "be saved", "is produced", "be produced", "created by", "generated by", "written by",
	}
	fallbackPhrases = []string{
		"If it does not exist", "If it doesn't exist", "If it is missing", "If it's missing", "If missing",
		"If not found", "If absent", "If the file does not", "If the file doesn't",
	}
	probePhrases = []string{"[ -", "test -", "check for `", "check whether `", "check if `"}
	gonePhrases  = []string{
		"` was removed", "` was deleted", "` was renamed", "` has been remov", "` is no longer", "` no longer",
		"` is gone", "the old `", "used to be",
	}
	// possessionPhrases, before a path, say that it is in someone's project, and projectPhrases that the reader is.
	possessionPhrases = []string{
		"repo has", "repository has", "project has", "projects have", "project provides", "project contains",
		"project uses", "repo contains", "user has", "vault has",
		"project's own", "repo's own", "repo-provided", "project-provided",
	}
	projectPhrases = []string{
		" repository, ", " repo, ", "project root", "repo root", "your project", "your repo",
		"generated project", "new project",
	}
	elsewherePhrases = []string{
		"in your ", "in the user's", "in the project", "in the target", "in the repo", "in that repo", "in their ",
		"of the user", "project root", "repo root",
		"repository root", "workspace root", "upstream", "github.com/",
	}
)

// Words of headings.
var (
	bundleHeadings = setOf("reference references resource resources bundled scripts assets templates files")
	outputHeadings = setOf("output outputs deliverable deliverables generated created artifacts produces creates")
	// otherTimeHeadings stand over what was, or is still to come.
	otherTimeHeadings = setOf("changelog roadmap todo planned")
	projectHeadings   = []string{"project structure", "project layout"}
)

// A skill about skills is full of paths that belong to imaginary ones. Its name has a word of each set.
var (
	authoredThings = setOf("skill skills plugin plugins command commands hook hooks")
	authoringWords = setOf(`create creator creating creation write writer writing build builder building author authoring develop developer development
		make maker generator factory forge architect template structure design audit auditor review reviewer judge lint linter validate validator
		test tester eval evaluation improve improver optimizer extract extractor guide new`)
)

// authoringPhrases, in a description, mark such a skill too.
var authoringPhrases = []string{
	"skill.md", "new skill", "create a skill", "creating skills", "writing skills", "write a skill", "create skills",
	"authoring skills", "skill quality",
	"skill structure", "audit skills", "agent skills",
}
