package claim

import (
	"slices"
	"strings"
	"sync"
)

// wordSet is a set of lower-case words, built on first use.
type wordSet func() map[string]bool

func setOf(words string) wordSet {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

func (s wordSet) has(word string) bool { return s()[word] }

func (s wordSet) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }

// Folders.
var (
	// bundleFolders are where skills keep their files by convention.
	bundleFolders = setOf("scripts references assets templates resources")
	// likelyFolders are common in skills and in projects alike, so they need a pointer as well.
	likelyFolders = setOf("reference refs examples rules agents prompts workflows guides playbooks checklists steps phases patterns recipes cookbook")
	// frameworkFolders are bundle folders that web frameworks and charts have too.
	frameworkFolders = setOf("assets templates resources")
	// auditedFolders and auditedExtensions make a path worth a doubt even with no evidence for it.
	auditedFolders    = setOf("scripts references examples tests docs bin")
	auditedExtensions = setOf(".py .js .ts .md .json .yaml .yml .toml .sh .go .rs .txt")
	// templateFolders hold files that are copied into the user's project, links and all.
	templateFolders = setOf("assets templates template boilerplate boilerplates scaffold scaffolds starter starters skeleton fixtures samples examples example expected_outputs testdata")
)

// Names. Variables are spelt in lower case and without punctuation.
var (
	skillVariables = setOf(`claudeskilldir skilldir skillpath skillroot skillfolder skillhome skilldirectory skillbasedir skillbase
		thisskill thisskilldir thisskilldirectory thisskillfolder pathtothisskill`)
	pluginVariables  = setOf("claudepluginroot pluginroot plugindir codexpluginroot cursorpluginroot extensionpath basedir")
	placeholderParts = setOf("filename something whatever some-file script_name script-name scriptname skill-name")
	// standInNames are mostly placeholders, though a real file may have one.
	standInNames = setOf("foo bar baz qux xyz abc x y n name file file1 file2 path topic example script")
	// projectFiles are in most projects, so the same name in a skill is a coincidence.
	projectFiles = setOf("skill readme license licence changelog contributing claude agents gemini index package config main __init__ requirements")
	// repositoryPages are what a copied README links to.
	repositoryPages = setOf("readme contributing license licence changelog code_of_conduct security")
	mediaExtensions = setOf(".png .jpg .jpeg .gif .svg .webp .ico .mp3 .mp4 .ttf .otf .woff .woff2")
)

// Fence languages. Any other is a program.
var (
	shellLanguages = setOf("bash sh shell zsh fish console terminal shell-session sh-session shellscript powershell pwsh ps1 cmd bat")
	plainLanguages = setOf("text txt plain plaintext")
)

// Commands.
var (
	checkoutCommands = []string{"git clone ", "gh repo clone ", "pip install -e "}
	installCommands  = []string{"pip install ", "conda install ", "conda create ", "docker pull "}

	interpreters = setOf(`python python2 python3 py node bun deno tsx ts-node bash sh zsh source ruby perl php pwsh powershell
		rscript swift osascript uv`)
	// launchers stand before the real command.
	launchers = setOf("$ > % ❯ sudo time exec env nohup if then do else while until ! npx bunx run poetry pipenv")
	readers   = setOf("cat less head tail open cp read /read")
	writers   = setOf("mkdir touch tee rm mv")
	// projectTools work on the user's project, so a script among them is the project's too.
	projectTools = setOf(`docker docker-compose kubectl helm make terraform cargo go mvn gradle pytest black pylint ruff mypy flake8 eslint
		git npm yarn pnpm composer bundle rails flutter dotnet systemctl ssh ansible-playbook forge hardhat`)
	outputFlags = setOf("> >> -o --output --out --outfile --output-file --output-dir --out-dir --outdir --dest --save --write --target")
)

// Cue words, of which the nearest before a path counts.
var (
	pointerCues = setOf(`see read reads reading re-read load loads loading open consult refer follow follows following run runs running execute
		use uses using via per check review reference references documented described defined detailed explained listed bundled included
		ships call invoke details`)
	runningVerbs = setOf("run execute")
	readingVerbs = setOf("see read load open consult follow")
	outputCues   = setOf(`create creates created creating write writes written writing save saves saved saving generate generates generated
		produce produces produced output outputs emit emits add adds put place store stores stored move moves rename append export exports
		scaffold scaffolds installs extract persist into delete deletes remove removes`)
	// neutralCues end the search: in "write the report with scripts/a.py" the script is not written.
	neutralCues = setOf("with from by template templates script scripts guide")
	exampleCues = setOf("e.g eg i.e like imagine suppose hypothetical say")
	negations   = setOf("not no never don't doesn't didn't avoid without instead removed deprecated formerly previously bad wrong ❌")
	// ownerCues, just before a path, give it to someone other than this skill.
	ownerCues = setOf("your their user's project's repo's repository's app's chart's plugin's package's upstream")
)

// Phrases that count anywhere in a path's sentence.
var (
	examplePhrases  = []string{"for example", "for instance", "such as", "example:", "examples:", "would be", "might ", "could "}
	optionalPhrases = []string{
		" exists", "not exist", "n't exist", "they exist", "is missing", "if present", "when present", "if available", "if any", "if missing", "if absent", "if there is", "if it has", "if found",
		"look for", "planned", "coming soon", "todo", "to be created", "to be added", "not yet", "(future", "(optional", "(generated", "auto-generated",
		"is created", "be created", "is generated", "be generated", "is written", "gitignored", "git-ignored",
	}
	elsewherePhrases = []string{
		"in your ", "in the user's", "in the project", "in the target", "in the repo", "in that repo", "in their ", "of the user", "project root", "repo root",
		"repository root", "workspace root", "upstream", "github.com/",
	}
)

// Words of headings.
var (
	bundleHeadings = setOf("reference references resource resources bundled scripts assets templates files")
	outputHeadings = setOf("output outputs deliverable deliverables generated artifacts produces creates")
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
	"skill.md", "new skill", "create a skill", "creating skills", "writing skills", "write a skill", "create skills", "authoring skills", "skill quality",
	"skill structure", "audit skills", "agent skills",
}
