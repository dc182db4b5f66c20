package command

import (
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/markdown"
)

// describe writes each command as "wrapper>program argument @folder", with a mark for what precedes it.
func describe(commands []*Command) string {
	var lines []string
	for _, c := range commands {
		line := ""
		if c.PipedFrom != nil {
			line = c.PipedFrom.Program + "|"
		}
		for _, wrapper := range c.Wrappers {
			line += wrapper.Program + ">"
		}
		line += strings.Join(append([]string{c.Name.Text}, Texts(c.Words)...), " ")
		for _, redirect := range c.Redirects {
			line += " " + redirect.Operator + redirect.Target.Text
		}
		if c.Folder != "" {
			line += " @" + c.Folder
		}
		if c.MayFail {
			line += " ?"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestParse(t *testing.T) {
	for code, want := range map[string]string{
		`sudo -u me timeout -s 9 60 env A=b x.sh "a b"`: "sudo>timeout>env>x.sh a b",
		"time uv run --with rich a.py":                  "uv>a.py",
		"curl -s a | sudo bash > log":                   "curl -s a; curl|sudo>bash >log",
		"cd a && cd b; (cd /c; ls); ls; cd -; ls":       "cd a; cd b @a; cd /c @a/b; ls @/c; ls @a/b; cd - @a/b; ls @a",
		`cd "$DIR"; cd ..; ls`:                          "cd $DIR; cd .. @$DIR; ls @$DIR/..",
		`echo "$(cd a; pwd)/b"`:                         "cd a; pwd @a; echo $(cd a; pwd)/b",
		"make a || true; if b; then c; fi":              "make a ?; true; b ?; c",
		"a\nif ((\nb":                                   "a; b",
		"./run.sh (optional flags)":                     "./run.sh optional flags",
		"command -v jq":                                 "command -v jq",
	} {
		if got := describe(Parse(code)); got != want {
			t.Errorf("%q\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestScript(t *testing.T) {
	for code, want := range map[string]string{
		"python3 -u scripts/a.py -c x":      "python scripts/a.py -c x",
		`"$PYTHON" a.py`:                    "python a.py",
		"uv run a.py":                       "uv a.py",
		"timeout 60 scripts/x.sh":           " scripts/x.sh",
		"npx tsx a.ts":                      "tsx a.ts",
		"deno run -A a.ts":                  "deno a.ts",
		"pwsh -File a.ps1":                  "pwsh a.ps1",
		"source env.sh":                     "source env.sh",
		`"${CLAUDE_PLUGIN_ROOT}"/hooks/run`: " ${CLAUDE_PLUGIN_ROOT}/hooks/run",
		"bash -c a.sh":                      "none",
		"bun run build":                     "none",
		"/usr/bin/python -m pytest a.py":    "none",
		"git add a.py":                      "none",
	} {
		got := "none"
		if script, ok := Parse(code)[0].Script(); ok {
			got = strings.Join(append([]string{script.Interpreter, script.Text}, Texts(script.Arguments)...), " ")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestTasks(t *testing.T) {
	for code, want := range map[string]string{
		"npm run build -- a":      "build",
		"npm install":             "",
		"npm --prefix a run lint": "lint elsewhere",
		"pnpm vitest":             "vitest program",
		"make -j 4 A=b lint test": "linttest",
		"just deploy prod":        "deploy",
	} {
		got := ""
		for _, task := range Parse(code)[0].Tasks() {
			got += task.Text + map[bool]string{true: " elsewhere"}[task.Elsewhere] +
				map[bool]string{true: " program"}[task.MayBeProgram]
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func inMarkdown(text string) []*Command {
	var commands []*Command
	if document, _ := markdown.Parse(text, 0); document != nil {
		for snippet := range Snippets(text, document) {
			commands = append(commands, snippet.Commands()...)
		}
	}
	return commands
}

func TestMarkdownKeepsOffsets(t *testing.T) {
	text := "Run `git status`, not `status`.\n\n> ```sh\n> $ python <skill dir>/a.py \\\n>   'x <y>'\n> done\n> ```\n\n" +
		"```\nMake a list\nmake all\n```\n\n```json\nrm a\n```\n\n|a|\n|-|\n|`ls a \\| wc`|\n"
	commands := inMarkdown(text)
	const want = "git status; python <skill dir>/a.py x <y>; make all; ls a; ls|wc"
	if got := describe(commands); got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
	for _, c := range commands {
		for _, word := range append(c.Words, c.Name) {
			if written := strings.Trim(text[word.Start:word.End], "'"); written != word.Text {
				t.Errorf("%q is placed at %q", word.Text, written)
			}
		}
	}
}

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{"a=$(b) c <<E | d\n$e\nE", "```sh\n$ cd <a>\nexport a=(b)\n```", "`npm run`"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range append(Parse(text), inMarkdown(text)...) {
			c.Script()
			c.Tasks()
			for _, word := range append(c.Words, c.Name, Word{Span: c.Span}) {
				if word.Start < 0 || word.End < word.Start || word.End > len(text) {
					t.Errorf("%+v is outside %d bytes", word, len(text))
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		Parse("timeout 60 python3 scripts/report.py --out report.json | jq .")
	}
}
