package cli_test

import (
	"flag"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/skillvet/skillvet/core/cli"
)

// fixed runs "check --fix" on one SKILL.md, and returns the file afterwards.
func fixed(text string) string {
	files := fstest.MapFS{"a/SKILL.md": {Data: []byte(text), Mode: 0o644}}
	cli.Run([]string{"check", "--fix"}, cli.System{
		FS: files, Dir: ".", Stdout: io.Discard, Stderr: io.Discard,
		WriteFile: func(name string, data []byte) error { files[name].Data = data; return nil },
	})
	return string(files["a/SKILL.md"].Data)
}

// typedLine is words, and every character that YAML gives a meaning to.
func typedLine() *rapid.Generator[string] {
	pieces := rapid.SampledFrom(strings.Split(
		`Use|when|é|日本|😀|12|true| | | |: |:| #|#|'|"|\|\n|[|]|{|}|,|-|- |?|*|&|!|%|@|`+"`|>|\t|---", "|"))
	return rapid.Custom(func(t *rapid.T) string {
		return strings.Trim(strings.Join(rapid.SliceOfN(rapid.OneOf(pieces, pieces, pieces, rapid.Just("|"),
			rapid.StringMatching(`[a-z]{1,4}`)), 1, 8).Draw(t, "pieces"), ""), " \t")
	})
}

// meansSomethingElse reports whether text is YAML syntax on purpose, or may be, and so is not "as typed".
func meansSomethingElse(lines []string) bool {
	first, whole := lines[0], strings.ReplaceAll(strings.Join(lines, "\n"), "\t", " ")
	return strings.ContainsAny(first[:1], `"'`) || // quoted
		strings.ContainsAny(first[:1], "|>") &&
			(len(lines) > 1 || strings.Trim(strings.Fields(first)[0][1:], "-12") == "") || // a block
		strings.ContainsAny(first[:1], "[{") && (len(lines) > 1 || strings.ContainsAny(first, `"'`)) || // a real list or map
		strings.ContainsAny(first[:1], "&!") &&
			(strings.HasPrefix(first, "!!") || strings.ContainsAny(whole, `"'[{|>`)) || // the same, marked
		len(lines) > 1 && (strings.HasPrefix(whole, "- ") || whole[0] == '#') ||
		strings.Contains(" "+strings.ReplaceAll(whole, "\n", " ")+" ", " # ") // a comment
}

func TestFixKeepsAnyDescriptionAsTyped(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(typedLine().Filter(func(line string) bool { return line != "" }), 1, 2).Draw(t, "lines")
		if len(lines) > 1 && lines[1][0] == '#' {
			t.Skip("a whole line of comment")
		}
		eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
		head, tail := "---"+eol+"name: a"+eol+"description: ", eol+"license: MIT"+eol+"---"+eol+"Body"
		typed := strings.Join(lines, eol+"  ")

		once := fixed(rapid.SampledFrom([]string{"", "\uFEFF", eol}).Draw(t, "lead") + head + typed + tail)
		if twice := fixed(once); twice != once {
			t.Fatalf("a second run turned %q into %q", once, twice)
		}
		value, hasHead := strings.CutPrefix(once, head)
		value, hasTail := strings.CutSuffix(value, tail)
		if !hasHead || !hasTail {
			t.Fatalf("bytes outside the value changed: %q", once)
		}
		if value == typed && meansSomethingElse(lines) {
			return
		}
		var read struct{ Description any }
		err := yaml.Unmarshal([]byte("description: "+value), &read)
		want := strings.Join(lines, " ")
		// A deliberate comment stays one, after the closing quote.
		text, _ := read.Description.(string)
		if comment, cut := strings.CutPrefix(want, text); cut &&
			strings.HasPrefix(strings.TrimLeft(comment, " \t")+" ", "# ") {
			want = text
		}
		if err != nil || read.Description != want {
			t.Fatalf("%q became %q, which reads as %#v, %v", typed, value, read.Description, err)
		}
	})
}

func FuzzFix(f *testing.F) {
	f.Add("\uFEFF\n", "name: a\r\ndescription: Use when: asked #1\r\nallowed_tools: [x] y\r\n")
	f.Add("", "Name: a\ndescription: \"it\" is\n  long: one\nargument-hint: [a]\n")
	f.Fuzz(func(t *testing.T, lead, yaml string) {
		const tail = "\n---\nThe body: # stays \"as\" it is.\n"
		before := lead + "---\n" + yaml + tail
		once := fixed(before)
		if !strings.HasSuffix(once, tail) {
			t.Errorf("%q became %q", before, once)
		}
		if twice := fixed(once); twice != once {
			t.Errorf("a second run turned %q into %q", once, twice)
		}
	})
}

func TestDiffLeavesOutAHugeFile(t *testing.T) {
	files := fstest.MapFS{"a/SKILL.md": {}, "a/run.sh": {Data: []byte(strings.Repeat("\r\n", 100_001))}}
	var patch strings.Builder
	cli.Run([]string{"check", "--diff"}, cli.System{FS: files, Dir: ".", Stdout: &patch, Stderr: io.Discard})
	const want = "diff --git a/a/run.sh b/a/run.sh\nnot shown: the file has 100001 lines; the limit is 100000\n"
	if patch.String() != want {
		t.Errorf("got %.200q", patch.String())
	}
}
