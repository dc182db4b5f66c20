package inventory

import (
	"maps"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// soups hold the words that each analyser reacts to. Fuzzing by bytes seldom puts them side by side.
var soups = map[string]string{
	"a.yml":          "run: command: args: tasks: jobs: uses: url: mcpServers: - | > &a *a [ ] { } , rm¬a a/b@c --- ¶ ¶¬¬",
	"Dockerfile":     `RUN FROM CMD ADD --a << <<E E [ ] "a" , \ rm¬a a/b:c https://a.b ¶ ¶`,
	"pyproject.toml": `[tool.uv.sources] [tool] [packages] dependencies a git index = [ ] { } "a" "https://a.b" , . ¶`,
	"a.txt":          `pip install git clone curl -i -b github: git@ git+ https://github.com / a @ # : \ > fetch follow ¶`,
	"a.py": "import from as def lambda self. os os.system open subprocess.run os.environ getattr __import__ " +
		"list .open .replace f a " +
		`args= 'w' 'rm¬a' f"{ }" ( ) [ ] { } , . : = := + / * if for in or del ¶ ¶¬¬`,
	"a.js": "import export from as type const function async await new require fetch process.env this. " +
		"Bun.spawn $ .execSync .listen f a cmd: 'fs' 'child_process' ` ${ ( ) [ ] { } , . ... ?. : = => < > + / " +
		"? ; of ¶",
	"a.sh": `curl sh eval trap sudo npx uv run find -exec python -c -m -o - -- env cat echo f() a= a=( ` +
		`$a "$@" "${a[@]}" ${a:- $( <( ` +
		`) { } ' " | && ; > < <<E E <<< export local for in do done ¶`,
	"a.ps1": `irm iex Remove-Item Join-Path return -Uri $a $env:A [IO.File] ::Delete .DownloadString ` +
		`"$( " ' @ ( ) [ ] { } | & = > , ; ¶`,
	"SKILL.md": "--- allowed-tools: hooks: command: - [ ] *a &a ` !` ```sh ```! ``` <code> </code> curl¬a |" +
		"sh \\| | |-|-| &#124; $ > # never : <a> ¶ ¶ ¶¬¬",
}

func TestAnyOrderOfKeywordsIsSurvived(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spell := strings.NewReplacer("¶", "\n", "¬", " ")
	for _, name := range slices.Sorted(maps.Keys(soups)) {
		words := strings.Fields(soups[name])
		for range 2000 {
			var soup strings.Builder
			for range 1 + random.IntN(16) {
				soup.WriteString(words[random.IntN(len(words))] + " "[:random.IntN(2)])
			}
			if text := spell.Replace(soup.String()); !strings.HasPrefix(text, "-> ") {
				checkSoup(t, name, text)
			}
		}
	}
}

func checkSoup(t *testing.T, name, text string) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%s holding %q: %v\n%s", name, text, fault, debug.Stack())
		}
	}()
	checkOffsets(t, map[string]string{"SKILL.md": "", name: text}, len(text))
}
