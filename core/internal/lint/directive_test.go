package lint

import (
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/memfs"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func readFile(t testing.TB, name, text string) *unit.File {
	t.Helper()
	files := memfs.New()
	if err := files.Add(name, 0o644, []byte(text)); err != nil {
		t.Fatal(err)
	}
	file := unit.NewFile(unit.Spot{Tree: tree.New(files, ".", true), Path: name, Repo: "."}, name)
	file.Text()
	return file
}

func TestLinesThatACommentCovers(t *testing.T) {
	// In each text, @ stands for a next-line directive.
	for _, test := range []struct {
		name, text  string
		first, last int
	}{
		{"a.md", "<!-- @ -->\none\ntwo\n", 2, 2},
		{"a.md", "<!--\n  @\n-->\n\n\none", 6, 6},
		{"a.md", "> <!-- @ -->\n>\n> one\n", 3, 3},
		{"a.md", "- one\n  <!-- @ -->\n- two\n", 3, 3},
		{"a.md", "one <!-- @ -->\ntwo\n", 2, 2},
		{"a.md", "one <!-- @ --> still one\ntwo\n", 2, 2},
		{"a.md", "<!-- @ -->\n```\na\n```\nafter\n", 2, 4},
		{"a.md", "1. one\n\n   <!-- @ -->\n   ```\n   a\n   ```\n", 4, 6},
		{"a.md", "---\n# @\n\n# why\nkey: >\n  a\n  b\nnext: 1\n---\n", 5, 7},
		{"a.md", "---\nkey:\n  # @\n  a: 1\n  b: 2\n---\n", 4, 4},
		{"a.md", "---\nkey: 1 # @\nnext: 2\n---\n", 3, 3},
		{"a.yaml", "a:\n  # @\n  b: 1\n", 3, 3},
		// These are text.
		{"a.md", "```\n<!-- @ -->\n```\n", 0, 0},
		{"a.md", "# @\n", 0, 0},
		{"a.md", "<!-- write @ -->\n", 0, 0},
		{"a.md", "---\nkey: \"a # @\"\n---\n", 0, 0},
		{"a.md", "---\nkey: a#@\n---\n", 0, 0},
		{"a.py", "# @\none\n", 0, 0},
	} {
		file := readFile(t, test.name, strings.ReplaceAll(test.text, "@", nextLine+" rule"))
		first, last := 0, 0
		for _, d := range directivesOf(file) {
			first, last = d.lines(file.Text())
		}
		if first != test.first || last != test.last {
			t.Errorf("%q covers %d to %d, want %d to %d", test.text, first, last, test.first, test.last)
		}
	}
}

// Every word of a directive is where its span says, and the lines that it covers are in order.
func FuzzDirectives(f *testing.F) {
	f.Add("---\n# skillvet-disable-next-line a, b -- why\nname: a #skillvet-disable-line:c\n---\n" +
		"<!--skillvet-disable-file d-->")
	f.Add("<!-- skillvet-disable-next-line a -->\n```")
	f.Add("<!-- skillvet-disable -- > <!-->")
	f.Fuzz(func(t *testing.T, text string) {
		file := readFile(t, "a.md", text)
		for _, d := range directivesOf(file) {
			for _, w := range append(d.rules, d.kind) {
				if got := file.Text().Slice(w.span); got != w.text {
					t.Errorf("%q stands where %q should", got, w.text)
				}
			}
			if first, last := d.lines(file.Text()); first < 1 || first > last || !strings.HasPrefix(d.kind.text,
				diag.DirectivePrefix) {
				t.Errorf("%q covers %d to %d", d.kind.text, first, last)
			}
		}
	})
}
