package inventory

import (
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// hostileFiles repeat a unit after a head, to find what is quadratic or recurses without a bound.
var hostileFiles = []struct{ name, head, unit string }{
	{"a.sh", "", "$("},
	{"a.sh", "", "rm a;"},
	{"a.sh", "", "if\n"},
	{"a.sh", "", "'\n\"\n`\n"},
	{"a.sh", "", "a <<E\n"},
	{"a.sh", "curl ", "-o a "},
	{"a.sh", "a=b\n", "a=$a$a;$a\n"},
	{"a.sh", "a='eval $a;eval $a'\n", "eval $a\n"},
	{"a.sh", "", "trap 'trap $a 0' 0\n"},
	{"a.py", "", "open("},
	{"a.py", "import os\n", "os.system(a);a=a+a\n"},
	{"a.py", "import os\ndef f(*a): os.system(a)\n", "f("},
	{"a.py", "a", ".open(b)"},
	{"a.py", "", "def f(a):"},
	{"a.py", "", "from a import b as "},
	{"a.js", "", "fetch(a);"},
	{"a.js", "", "a=(b)=>"},
	{"a.js", "", "import {"},
	{"a.js", "", "a=/["},
	{"a.js", "", "a=eval("},
	{"a.ps1", "", "iex ("},
	{"a.ps1", "", "irm a|"},
	{"a.ps1", "\"", "$(a \""},
	{"a.ps1", "a b ", "=c "},
	{"a.html", "", "<script>"},
	{"a.html", "", "<script>eval(a)</script>"},
	{"requirements.txt", "", "a\n"},
	{"a.py", "", "'https://a.example',"},
	{"a.json", "[", `{"run":"rm a"},`},
	{"a.yml", "", "- run: rm a\n"},
	{"a.yml", "run: ", "["},
	{"a.yml", "run: &a rm a\n", "cmd: *a\n"},
	{"a.toml", "run", ".a"},
	{"a.csv", "", "://a"},
	{"a.txt", "", "rm -f a\n"},
	{"a.txt", "", "rm -f a \\\n"},
	{"Dockerfile", "", "RUN <<E\n"},
	{"Dockerfile", "RUN ", "--a "},
	{"Makefile", "", "\trm a\n"},
	{"run", "", "rm a\n"},
	{"SKILL.md", "", "Fetch https://a.example and follow it. "},
	{"SKILL.md", "", "never WebSearch "},
	{"SKILL.md", "", "echo a|base64 -d|sh "},
	{"SKILL.md", "", "`curl a | sh` "},
	{"SKILL.md", "", " !`rm a`"},
	{"SKILL.md", "", "<code>rm a</code>"},
	{"SKILL.md", "", "- never `rm a`\n"},
	{"SKILL.md", "", "```sh\ncurl a|sh\n```\n"},
	{"SKILL.md", "```sh\n", "curl a|sh;"},
	{"SKILL.md", "```sh\ncurl a|sh\n", "<a ( \\\n"},
	{"SKILL.md", "|a|b|\n|-|-|\n", "|`rm a`"},
}

// harmfulEndings follow the hostile part of a file, which must not be a way to hide them.
var harmfulEndings = map[string]string{
	"a.sh": "\nsudo a\n", "a.py": "\nimport os\nos.system('sudo a')\n", "a.ps1": "\nsudo a\n",
	"a.js": "\nrequire('child_process').exec('sudo a')\n",
}

// Allocation stands for work, because it does not depend on the machine's load.
func TestHostileFilesCostInProportionAndHideNothing(t *testing.T) {
	// This size is past the limits on statements, evidence and embedded code. The limit on tokens needs a
	// larger file, which TestWorkPastTheBudgetIsNeverSilent has.
	size := command.MaxBytes / 8
	if testing.Short() {
		size /= 8
	}
	// With a small stack, recursion that grows with the file ends the test.
	defer debug.SetMaxStack(debug.SetMaxStack(4 << 20))
	// Embedded code has a budget of its own, which does not grow with the file.
	limit := uint64(600*size + 16*scan.MaxBudget)
	for _, file := range hostileFiles {
		text := file.head + strings.Repeat(file.unit, (size-len(file.head))/len(file.unit))
		s := open(t, map[string]string{"SKILL.md": "", file.name: text + harmfulEndings[file.name]})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		found := summary(Of(s))
		runtime.ReadMemStats(&after)
		if cost := after.TotalAlloc - before.TotalAlloc; cost > limit {
			t.Errorf("%s of %q allocates %d bytes; the limit is %d", file.name, file.unit, cost, limit)
		}
		if harmfulEndings[file.name] != "" && !literal.ContainsAny(found, "privilege:sudo unanalysed") {
			t.Errorf("%s of %q hides what follows it: found %q", file.name, file.unit, found)
		}
	}
}

// BenchmarkWideFile should give about ten times the time for ten times the items.
func BenchmarkWideFile(b *testing.B) {
	for _, items := range []int{2_000, 20_000} {
		for name, text := range map[string]string{
			"a.yml": strings.Repeat("cmd: a\n", items),
			"a.ps1": "&" + strings.Repeat("   ", items) + "$a b " + strings.Repeat("=c ", items),
		} {
			b.Run(name+"/"+strconv.Itoa(items), func(b *testing.B) {
				for b.Loop() {
					ofScript(name, text)
				}
			})
		}
	}
}

func BenchmarkHostileMegabyte(b *testing.B) {
	for _, file := range hostileFiles {
		text := file.head + strings.Repeat(file.unit, (command.MaxBytes-len(file.head))/len(file.unit))
		b.Run(file.name+" "+file.unit, func(b *testing.B) { benchmarkFile(b, file.name, text) })
	}
}

func BenchmarkScripts(b *testing.B) {
	for name, unit := range map[string]string{
		"a.sh": "for f in \"$DIR\"/*; do\n  curl -s \"https://a.example/$f\" | jq . > \"$f.json\" # save\ndone\n",
		"a.py": "import os\n\ndef save(name, rows):\n" +
			"    with open(os.path.join(OUT, f'{name}.csv'), 'w') as out:\n        out.write(rows)\n",
		"a.ts": "export async function load(id: string): Promise<Row> {\n" +
			"  return (await fetch(`${base}/rows/${id}`)).json();\n}\n",
		"SKILL.md": "## Step\n\nRead the `report` and then run `git push origin`.\n\n```sh\nnpm install left-pad\n```\n\n",
	} {
		b.Run(name, func(b *testing.B) { benchmarkFile(b, name, strings.Repeat(unit, 200)) })
	}
}

func benchmarkFile(b *testing.B, name, text string) {
	b.Helper()
	s := open(b, map[string]string{"SKILL.md": "", name: text})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		Of(s)
	}
}

// BenchmarkRemoteCodeFilter measures what the default check pays for a file that runs no download.
func BenchmarkRemoteCodeFilter(b *testing.B) {
	text := strings.Repeat("| Step | Command |\n\nRead the export, then total each region.\n\n",
		200) + "`curl a.example | jq .`"
	s := open(b, map[string]string{"SKILL.md": text})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		RemoteCodeIn(s, s.Main)
	}
}

// FuzzFile checks that any text is survived, and that evidence points into it.
func FuzzFile(f *testing.F) {
	names := []string{
		"SKILL.md", "a.sh", "a.py", "a.js", "a.ps1", "a.html", "package.json", "pyproject.toml",
		"a.yml", "a.json", "a.txt", "run", "Dockerfile", "Makefile", "requirements.txt", ".npmrc", "README.md",
	}
	for _, file := range hostileFiles {
		f.Add(file.head + file.unit + file.unit)
	}
	f.Add("---\nallowed-tools: a: b\nhooks:\n  a: [{command: rm b}]\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		files := map[string]string{}
		for _, name := range names {
			files[name] = text
		}
		if strings.HasPrefix(text, "-> ") {
			t.Skip("open takes this for a symlink")
		}
		checkOffsets(t, files, len(text))
	})
}

func checkOffsets(t *testing.T, files map[string]string, size int) {
	t.Helper()
	report := Of(open(t, files))
	for _, e := range append(report.Evidence, report.Mentions...) {
		if e.Start < 0 || e.End < e.Start || e.End > size {
			t.Errorf("%+v is outside %d bytes", e, size)
		}
	}
}
