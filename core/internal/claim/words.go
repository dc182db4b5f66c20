package claim

import (
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/prose"
)

// nameSet is a set of names, built on first use.
type nameSet struct{ set func() map[string]bool }

func setOf(names string) *nameSet {
	return &nameSet{sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for name := range strings.FieldsSeq(names) {
			set[name] = true
		}
		return set
	})}
}

func (s *nameSet) has(name string) bool { return s.set()[name] }

// Folders, files and programs.
var (
	// bundleFolders are where skills keep their files by convention.
	bundleFolders = setOf("scripts references assets templates resources")
	// documentFolders are common in skills and in projects alike.
	documentFolders = setOf("workflow workflows rules agents prompts guides examples steps phases")
	// auditedFolders and auditedExtensions make a path worth a doubt even with no evidence for it.
	auditedFolders    = setOf("scripts references examples tests docs bin")
	auditedExtensions = setOf(".py .js .ts .md .json .yaml .yml .toml .sh .go .rs .txt")
	generatedFolders  = setOf("build target out output cache logs tmp")
	// templateFolders hold files that are copied into the user's project, links and all.
	templateFolders = setOf("assets templates template boilerplate scaffold starter skeleton fixtures samples " +
		"examples example testdata")

	// Variables are spelt in lower case and without punctuation.
	skillVariables = setOf("claudeskilldir skilldir skillpath skillroot skillfolder skillhome skilldirectory " +
		"skillbasedir skillbase thisskill thisskilldir pathtothisskill pathtoskill currentskilldir")
	pluginVariables = setOf("claudepluginroot pluginroot plugindir codexpluginroot cursorpluginroot " +
		"extensionpath basedir")

	placeholderParts = setOf("filename something whatever some-file script_name script-name skill-name")
	// dummyNames are mostly placeholders, though a real file may have one.
	dummyNames = setOf("foo bar baz qux xyz abc x y n name file file1 file2 path topic example script")
	// dummyLinkTargets are the targets of links that only show how a link is written.
	dummyLinkTargets = setOf("foo bar file link url path target page image")
	// commonNames are in most projects, so the same name in a skill is a coincidence.
	commonNames = setOf("skill readme license licence changelog contributing claude agents gemini index " +
		"package config main __init__ requirements")
	// repositoryPages are what a copied README links to.
	repositoryPages  = setOf("readme contributing license licence changelog code_of_conduct security")
	scriptExtensions = setOf(".py .js .mjs .cjs .ts .rb .pl .sh .bash .zsh")
	// sourceExtensions are written by hand, wherever they lie.
	sourceExtensions = setOf(".md .py .sh .ts .tsx")
	// bareExtensions make a name with no slash a file, and not "Next.js" or "os.path".
	bareExtensions = setOf(".md .txt .py .sh .csv .pdf .json .yaml .yml")

	// projectTools work on the user's project, so a script among them is the project's too.
	projectTools = setOf("docker docker-compose kubectl helm make terraform cargo go mvn gradle pytest ruff eslint " +
		"git npm yarn pnpm composer rails flutter dotnet ssh")
	readers     = setOf("cat less head tail open cp read grep rg sed")
	writers     = setOf("mkdir touch tee rm mv")
	outputFlags = setOf("-o --output --out --outfile --output-file --output-dir --out-dir --outdir --dest --save")
)

// Cues that are particular to paths. Those of prohibitions, conditions and examples are in prose.
var (
	readingVerbs = prose.NewPhrases("see|read|load|open|consult|follow|参考|参见|详见|阅读")
	runningVerbs = prose.NewPhrases("run|execute")
	orders       = prose.Union(readingVerbs, runningVerbs, prose.NewPhrases("use|call|bundled|使用|运行|执行|调用"))
	pointers     = prose.Union(orders, prose.NewPhrases("reads|reading|loads|refer|follows|runs|running|uses|using|"+
		"via|per|check|review|reference|references|documented|described|defined|details|读取|查看|加载|按照"))
	writingVerbs = prose.NewPhrases("create|creates|created|creating|write|writes|written|save|saves|saved|" +
		"generate|generates|generated|produce|produces|output|outputs|add|adds|put|place|store|stores|stored|" +
		"move|rename|append|export|copy|log|into|delete|remove|record|" +
		"crea|crear|crie|criar|crée|créer|erstelle|erstellen|guarda|speichere|создай|создайте|сохрани|" +
		"创建|創建|新建|生成|保存|写入|输出|导出|添加|追加")
	// destinations, between such a verb and the path, make the path what is written.
	destinations = prose.NewPhrases("to|into|in|at|as|under|file|called|named|到")
	// toolCues there do not: in "write the report with scripts/a.py" the script is not written.
	toolCues     = prose.NewPhrases("with|from|by|based on|according to|template|script")
	writtenAfter = prose.NewPhrases("is created|be created|is generated|be generated|is written|is saved|" +
		"auto-generated|を作成|に保存|に出力|を生成|저장|생성|작성")

	removalCues = prose.NewPhrases("removed|deleted|dropped|renamed|replaces|deprecated|formerly|previously|" +
		"the old|no longer|is gone")
	mayBeAbsent = prose.NewPhrases("it exists|they exist|one exists|not exist|doesn't exist|if present|" +
		"when present|if available|if missing|if absent|if found|coming soon|to be created|to be added|not yet|" +
		"如果存在|若存在|があれば|있으면")
	// otherOwners give a path to someone other than this skill.
	otherOwners = prose.NewPhrases("your|their|user's|project's|repo's|upstream|repo has|project has|in the project|" +
		"in the target|in the repo|project root|repo root|repository root|workspace root|项目中|项目的|项目根")
	examples = prose.Union(prose.Example, prose.NewPhrases("like|ex:|typically|usually|would be|might|could"))

	// A skill about skills has a word of each of these in its name.
	authoredThings = prose.NewPhrases("skill|skills|plugin|plugins|command|commands|hook|hooks")
	authoringWords = prose.NewPhrases("create|creator|creating|write|writer|writing|builder|authoring|" +
		"development|generator|factory|template|structure|audit|auditor|review|reviewer|validator|improver|practices")

	clones = prose.NewPhrases("clone|clone's|checkout")

	bundleHeadings = prose.NewPhrases("reference|references|resource|resources|bundled|scripts|assets|templates")
	outputHeadings = prose.NewPhrases("output|outputs|deliverables|generated|created|artifacts")
	// pastOrPlannedHeadings head sections about files that are gone or planned.
	pastOrPlannedHeadings = prose.NewPhrases("changelog|roadmap|todo|planned|removed|archived|deprecated")
)
