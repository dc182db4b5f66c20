package frontmatter

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
)

func fenced(yaml string) string { return "---\n" + yaml + "\n---\nBody\n" }

func slice(text string, span diag.Span) string { return text[span.Start:span.End] }

func TestFences(t *testing.T) {
	for _, c := range []struct {
		name, text string
		fault      Fault
		body       string
	}{
		{"sound", "---\nname: a\n---\nBody", None, "Body"},
		{"no final newline", "---\nname: a\n---", None, ""},
		{"blanks after both", "--- \nname: a\n---\t\nBody", None, "Body"},
		{"hyphens in a value", "---\nname: a --- b\n---\nBody", None, "Body"},
		{"hyphens in a block", "---\nname: |\n  ---\n---\nBody", None, "Body"},
		{"nothing between", "---\n---\nBody", None, "Body"},
		{"empty file", "", Absent, ""},
		{"a rule", "----\nname: a\n----\n", Absent, "----\nname: a\n----\n"},
		{"rules in prose", "Title\n\n---\nNote: a\n---\n", Absent, "Title\n\n---\nNote: a\n---\n"},
		{"an example", "Text\n```\n---\nname: a\n---\n", Absent, "Text\n```\n---\nname: a\n---\n"},
		{"bare CR", "---\rname: a\r---\r", Absent, "---\rname: a\r---\r"},
		{"never closed", "---\nname: a\n", Unclosed, "name: a\n"},
		{"closed by a rule in the body", "---\nname: a\n\n# T\nProse\n\n---\n", Unclosed, "name: a\n\n# T\nProse\n\n---\n"},
		{"blank line first", "\n---\nname: a\n---\nBody", Preceded, "Body"},
		{"comment first", "<!-- c -->\n---\nname: a\n---\nBody", Preceded, "Body"},
		{"a language", "---js\n{}\n---\nBody", Executable, "Body"},
	} {
		if front := Parse(c.text); front.Fault != c.fault || c.text[front.BodyStart:] != c.body {
			t.Errorf("%s: got fault %d and body %q, want %d and %q", c.name, front.Fault,
				c.text[front.BodyStart:], c.fault, c.body)
		}
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		written string
		kind    Kind
		style   Style
		text    string
	}{
		{"café ☕", String, Plain, "café ☕"},
		{"one\n  two", String, Plain, "one two"},
		{"one # note", String, Plain, "one"},
		{"yes", String, Plain, "yes"},
		{"2026-01-02", String, Plain, "2026-01-02"},
		{`"a: b"`, String, Quoted, "a: b"},
		{">-\n  one\n  # two", String, Block, "one # two"},
		{"1.50", Number, Plain, "1.50"},
		{"true", Bool, Plain, "true"},
		{"~", Null, Plain, ""},
		{"[a, b]", List, Flow, ""},
		{"{a: b}", Map, Flow, ""},
	} {
		text := fenced("é: 1\nkey: " + c.written + "\n\n# comment\nlast: 2")
		field := Parse(text).Field("key")
		if got := field.Value; got.Kind != c.kind || got.Style != c.style || got.Text != c.text ||
			slice(text, got.Span) != c.written || slice(text, field.KeySpan) != "key" {
			t.Errorf("%q: got %+v, written %q", c.written, got, slice(text, got.Span))
		}
	}
}

func TestRepeatsKeepTheFirstValue(t *testing.T) {
	text := fenced("a: 1\nm:\n  b: 1\n  b: 2\na: 2")
	front := Parse(text)
	var repeats []string
	for _, repeat := range front.Repeats {
		repeats = append(repeats, fmt.Sprint(slice(text, repeat.KeySpan), repeat.Value.Text))
	}
	if !slices.Equal(repeats, []string{"b2", "a2"}) || front.Text("a") != "1" {
		t.Errorf("got repeats %v and a = %q", repeats, front.Text("a"))
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		yaml   string
		cause  Cause
		holder string
		// at is the text from the error to the end of its line.
		at string
	}{
		{"k: Use when: x", UnquotedColon, "k", ": x"},
		{"k: été: x", UnquotedColon, "k", ": x"},
		{"k: Use when:", UnquotedColon, "k", ":"},
		{"k: one\n  use when: x", UnquotedColon, "k", ": x"},
		{"m:\n  a: 1\n  k: b: c\n  z: 2", UnquotedColon, "k", ": c"},
		{"m:\n  - k: b: c", UnquotedColon, "k", ": c"},
		{"k:\n  - Bash(git: *)", UnquotedColon, "k", ": *)"},
		{"k: [a] [b]", LeadingSymbol, "k", "[a] [b]"},
		{"k: **Bold** x", LeadingSymbol, "k", "**Bold** x"},
		{"k: - x", LeadingSymbol, "k", "- x"},
		{"k: ? x", LeadingSymbol, "k", "? x"},
		{"m:\n  k: @me", LeadingSymbol, "k", "@me"},
		{`k: "x" and y`, TextAfterQuote, "k", "and y"},
		{`k: "x`, BadQuoting, "k", `"x`},
		{`k: "C:\dir"`, BadQuoting, "k", `\dir"`},
		{"k: one\ntwo", NotKeyValue, "k", "two"},
		{"k: issue #1\n  and more", CommentInText, "k", "#1"},
		{"k:\n\tv: 1", TabIndent, "k", "\tv: 1"},
		{"k: a\x1bb", ControlCharacter, "k", "\x1bb"},
	} {
		text := fenced("name: a\n" + c.yaml + "\nlast: 1")
		errors := Parse(text).Errors
		if len(errors) != 1 || errors[0].Holder == nil {
			t.Errorf("%q: got %+v, want one error in an entry", c.yaml, errors)
			continue
		}
		got := errors[0]
		if at := slice(text, lineAt(text, got.Span.Start)); got.Cause != c.cause || got.Holder.Key != c.holder || at != c.at {
			t.Errorf("%q: got cause %d in %q at %q, want %d in %q at %q", c.yaml, got.Cause, got.Holder.Key,
				at, c.cause, c.holder, c.at)
		}
	}
}

func TestEachBrokenEntryIsBlamedAndTheRestIsKept(t *testing.T) {
	text := fenced("a: x: y\nb: [1]\ndescription: @z\n  w")
	front := Parse(text)
	var intended []string
	for _, field := range front.Intended(text) {
		intended = append(intended, fmt.Sprintf("%s is %s %q", field.Key, field.Value.Kind, field.Value.Text))
	}
	if want := []string{
		`a is text "x: y"`, `b is a list ""`, `description is text "@z w"`,
	}; len(front.Errors) != 2 || front.Parsed() || !slices.Equal(intended, want) {
		t.Errorf("got %d errors and %q, want 2 and %q", len(front.Errors), intended, want)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return "k: " + strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	sized := func(size int) string { return "k: " + strings.Repeat("x", size-len("k: \n")) }
	bomb := "a0: &a0 [x]"
	for i := 1; i < 50; i++ {
		bomb += fmt.Sprintf("\na%d: &a%[1]d [*a%d, *a%[2]d]", i, i-1)
	}
	for name, c := range map[string]struct {
		yaml    string
		refused bool
	}{
		"deep": {nested(maxDepth - 1), false}, "too deep": {nested(20_000), true},
		"large": {sized(maxBytes), false}, "too large": {sized(maxBytes + 1), true},
		"aliases that double": {bomb, false}, "a cycle": {"a: &a [*a]", false},
	} {
		if front := Parse(fenced(c.yaml)); (front.Limit != nil) != c.refused || front.Parsed() == c.refused {
			t.Errorf("%s: got limit %v and errors %v", name, front.Limit, front.Errors)
		}
	}
}

func TestLost(t *testing.T) {
	for yaml, want := range map[string]string{
		"description: Posts to #sales":       "#sales",
		"description: Counts the # of rows":  "# of rows",
		"description: #1 in sales":           "#1 in sales",
		"description: !important totals":     "!important",
		"description: &more totals":          "&more",
		"description: Totals.  # note":       "",
		"description: # TODO":                "",
		"description: C# totals":             "",
		"description: \"Posts to #sales\"":   "",
		"description: !!str totals":          "",
		"description: &d totals\nagain: *d":  "",
		"description: >\n  Posts to #sales":  "",
		"license: MIT #see the LICENSE file": "",
	} {
		text := fenced(yaml)
		front := Parse(text)
		if lost, _ := front.Lost(text, &front.Fields[0]); slice(text, lost) != want {
			t.Errorf("%q: got %q, want %q", yaml, slice(text, lost), want)
		}
	}
}

func applied(text string, fix *diag.Fix) string {
	for _, edit := range slices.Backward(fix.Edits) {
		text = text[:edit.Span.Start] + edit.Text + text[edit.Span.End:]
	}
	return text
}

func TestQuote(t *testing.T) {
	for typed, want := range map[string]string{
		"a: b":               `"a: b"`,
		"it's: b":            `"it's: b"`,
		`say "a": b`:         `'say "a": b'`,
		`C:\dir: b`:          `'C:\dir: b'`,
		`it's 'a': "b"`:      `"it's 'a': \"b\""`,
		"a: b\n  c\n\n  d":   "\"a: b\n  c\n\n  d\"",
		"a: b.  # note":      `"a: b."  # note`,
		"a: #b":              `"a: #b"`,
		`"a" or "b"`:         `'"a" or "b"'`,
		`"Use "a" now"`:      "",
		`'It's a'`:           "",
		`"open`:              "",
		"> a\n  b":           "",
		"a: b\nunindented":   "",
		"a: b\n  # c\n  d":   "",
		"a: b\u0085c":        "",
		"# only a comment  ": "",
	} {
		text, got := fenced("description: "+typed), ""
		if fix := Parse(text).Entries[0].Quote(text); fix != nil {
			got = strings.TrimSuffix(strings.TrimPrefix(applied(text, fix), "---\ndescription: "), "\n---\nBody\n")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

// FuzzParse checks that every span lies in the text, on the boundaries of characters.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"a: b", "a: b: c\nm:\n  - k: [x", "a: \"é\\d\n\tb: *c", "? a\n: &x !t é\u2028b", "description: &a #b\n  c",
		"? &abcd é\u2028 xy",
	} {
		f.Add(fenced(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		front := Parse(text)
		spans := []diag.Span{front.Open, front.YAML, {Start: front.BodyStart, End: len(text)}}
		for _, syntax := range front.Errors {
			if spans = append(spans, syntax.Span); syntax.Holder != nil {
				spans = append(spans, syntax.Holder.Typed(text))
				syntax.Holder.Quote(text)
			}
		}
		for _, field := range front.Intended(text) {
			lost, _ := front.Lost(text, &field)
			spans = append(spans, field.KeySpan, field.Value.Span, lost)
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(text) || !utf8.ValidString(slice(text, span)) {
				t.Fatalf("%v is not a span of the text", span)
			}
		}
	})
}
