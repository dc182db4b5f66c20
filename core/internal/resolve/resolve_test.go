package resolve

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const parserStart = "import argparse, sys\np = argparse.ArgumentParser()\np.add_argument('-d', '--day')\n"

func TestOnlyAParserThatSpellsOutItsNamesIsClosed(t *testing.T) {
	for rest, closed := range map[string]bool{
		"p.parse_args()":             true,
		"p.parse_args(sys.argv[1:])": true,
		"def more(q):\n  q.add_argument('--x')\nmore(p)\np.parse_args()":         true,
		"def build():\n  return p\nbuild().parse_args()":                         true,
		"s = p.add_subparsers()\nadd_parser = s.add_parser('a')\np.parse_args()": true,
		"p.add_argument('--x', **options)\np.parse_args()":                       true,
		"":                     false,
		"p.parse_known_args()": false,
		"p.add_argument('rest', nargs=argparse.REMAINDER)\np.parse_args()":                             false,
		"p.add_argument('rest', nargs='...')\np.parse_args()":                                          false,
		"for n in names:\n  p.add_argument(f'--{n}')\np.parse_args()":                                  false,
		"p.add_argument('--' + name)\np.parse_args()":                                                  false,
		"p.add_argument('-x', name)\np.parse_args()":                                                   false,
		"p.add_argument(*names)\np.parse_args()":                                                       false,
		"add = p.add_argument\np.parse_args()":                                                         false,
		"common.add_options(p)\np.parse_args()":                                                        false,
		"add_options(parser=p)\np.parse_args()":                                                        false,
		"q = argparse.ArgumentParser(parents=[shared()])\nq.parse_args()":                              false,
		"q = common.parser()\nq.parse_args()":                                                          false,
		"sys.argv.remove('x')\np.parse_args()":                                                         false,
		"p.parse_args(sys.argv[2:])":                                                                   false,
		"p.parse_args([a for a in sys.argv[1:] if not a.startswith('-')])":                             false,
		"def f():\n  q: argparse.ArgumentParser = argparse.ArgumentParser()\n  add(q)\np.parse_args()": false,
		"p.parse_args(": false,
	} {
		if got := Argparse(parserStart+rest) != nil; got != closed {
			t.Errorf("%q: closed is %v", rest, got)
		}
	}
}

func TestAParserAcceptsWhatArgparseDoes(t *testing.T) {
	parser := Argparse(parserStart + "if '--debug' in sys.argv: pass\np.parse_args()")
	for flag, want := range map[string]bool{
		"--day": true, "--da": true, "-d": true, "-d5": true, "-h": true, "--debug": true, "--days": false, "-x": false,
	} {
		if parser.Accepts(flag) != want {
			t.Errorf("%s: want %v", flag, want)
		}
	}
}

func TestASubcommandIsKnownToComeFirst(t *testing.T) {
	for rest, want := range map[string]bool{
		"a.add_argument('file')":   true,
		"p.add_argument('file')":   false,
		"s.add_parser(name)":       false,
		"if sys.argv[1] in OLD: 0": false,
	} {
		parser := Argparse(parserStart + "s = p.add_subparsers()\na = s.add_parser('a')\n" + rest + "\np.parse_args()")
		if parser.TakesSubcommandFirst != want {
			t.Errorf("%q: want %v", rest, want)
		}
	}
}

func names(defined map[string]string) string {
	return strings.Join(slices.Sorted(maps.Keys(defined)), " ")
}

func TestOptionsOfAnyLanguage(t *testing.T) {
	for text, want := range map[string]string{
		"case $1 in\n  -n|--dry-run) a ;;\n  build) b ;;\n  --day=*) c ;;\nesac": "--day --dry-run -n build",
		"program.option('-d, --day <date>')":                                     "--day",
		"# \"--old\"\nif (args.includes(\"--new\")) run(--loose)":                "--new",
	} {
		if got := names(Options(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestManifests(t *testing.T) {
	for _, c := range []struct {
		program, text, want string
		open                bool
	}{
		{"make", "A := b:c\nURL = a:b\n.PHONY: gone\na b: c # d:\n\techo e: f\n", "a b", false},
		{"make", "g \\\n  h::\n%.o: %.c\n", "%.o g h", false},
		{"make", "-include a.mk\n", "", true},
		{"make", "test-%:\n", "test-%", true},
		{"make", "$(TOOLS):\n", "$(TOOLS)", true},
		{"just", "a := 'b'\nalias t := test\n[private]\n@test x='1':\n  c: d\nset shell := ['sh']\n", "t test", false},
		{"just", "import 'a.just'\n", "", true},
		{"npm", `{"scripts": {"a:b": "c"}}`, "a:b env restart", false},
		{"npm", `{"scripts": `, "env restart", true},
	} {
		if got := RunnerOf(c.program).Read(c.text); names(got.Tasks) != c.want || got.Open != c.open {
			t.Errorf("%q: got %q, open %v", c.text, names(got.Tasks), got.Open)
		}
	}
}

func TestImports(t *testing.T) {
	describe := func(imports []Import) string {
		var found []string
		for _, imported := range imports {
			found = append(found, imported.Candidates[0]+map[bool]string{true: "?"}[imported.Optional])
		}
		return strings.Join(found, " ")
	}
	python := "import os, a.b as c, d\nfrom ..e import f\nfrom . import g\ntry:\n  import h\nexcept E:\n  pass\n" +
		"def i():\n  from j import (k)\n'import l'\n"
	const want = "s/t/a/b.py s/t/d.py s/e.py s/t/g.py? s/t/h.py? s/t/j.py"
	if got := describe(pythonImports(python, "s/t", "s")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	javaScript := "import a from './a'; import '../b.js'; try { require('./c') } catch {}\n" +
		"// import './d'\nread('./e'); Array.from('./f'); require('./g' + h); await import(\"./i\")"
	if got, want := describe(javaScriptImports(javaScript, "s/t")), "s/t/a s/b.js s/t/c? s/t/i"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	shell := "source \"$DIR/a.sh\"\npython3 \"$(dirname \"$0\")\"/../b.py\n" +
		"[ -f \"$D/c.sh\" ] && . \"$D/c.sh\"\nbash d.sh\n"
	if got, want := describe(shellImports(shell, "s/t")), "s/t/a.sh s/b.py s/t/c.sh?"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPublishes(t *testing.T) {
	p := readFiles("p/package.json", `{"bin": "cli.js", "files": ["./a/", "b/*/SKILL.md", "*.txt", "!a/tests"]}`)
	for name, want := range map[string]bool{
		"a/b/c.py": true, "b/c/SKILL.md": true, "c/d.txt": true, "README.md": true, "cli.js": true,
		"a/tests/b.py": false, "b/c/d.md": false, "c/README.md": false,
	} {
		if p.Publishes("p/"+name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(parserStart + "s = p.add_subparsers()\ns.add_parser('a', aliases=['b'])\np.parse_args(sys.argv[1:])")
	f.Add("from .a import b\nimport c from './d'\n. \"$A/b.sh\"\na b: c\n\td\nalias e := f\n")
	f.Fuzz(func(t *testing.T, text string) {
		Options(text)
		for _, program := range []string{"npm", "make", "just"} {
			RunnerOf(program).Read(text)
		}
		all := slices.Concat(pythonImports(text, "a", "a"), javaScriptImports(text, "a"), shellImports(text, "a"))
		for _, found := range all {
			if written := text[found.Span.Start:found.Span.End]; written != found.Text && !strings.Contains(written, `\`) {
				t.Errorf("%q is placed at %q", found.Text, written)
			}
		}
	})
}
