package capability

import (
	"slices"
	"testing"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

func TestTokensIgnoreOnlyLayout(t *testing.T) {
	tests := []struct {
		language Language
		a, b     string
		same     bool
	}{
		{Shell, "if a; then b 'x'; fi", "# why\nif a\nthen\n  b \\\n \"x\" # note\nfi\n", true},
		{Shell, "x=$(a | b)", "x=$(\n  # first\n  a |\n  b\n)", true},
		{Shell, "rm \"$x\"", "rm $x", false},
		{Shell, "rm '*'", "rm *", false},
		{Shell, "a b", "a\nb", false},
		{Shell, "a && b", "a || b", false},
		{Shell, "a 'b c'", "a b c", false},
		{Shell, "echo $# a", "echo $# b", false},
		{Shell, "echo $((16#a)) a", "echo $((16#a)) b", false},
		{Shell, "cat <<E\n# one\nE\n", "cat <<E\n# two\nE\n", false},
		{Shell, "#!/bin/sh\na", "#!/bin/bash\na", false},
		{
			Python, "def f(a, b):\n  return 'x'",
			"def f(\n    a,\n    b,\n):\n    \"\"\"Doc.\"\"\"\n\n    return \"x\"  # why\n", true,
		},
		{Python, "if a:\n  b()\n  c()", "if a:\n  b()\nc()", false},
		{Python, "x = (1,)", "x = (1)", false},
		{Python, "x = f'{a:>3}'", "x = f'{a:>4}'", false},
		{Python, "x = '# a'", "x = '# b'", false},
		{JavaScript, "f('it\\'s', [1,2]);", "/* why */ f(\n  \"it's\", // note\n  [1, 2,],\n)", true},
		{Python, "x = a + b\nreturn c", "x = (\n  a + b\n)\nreturn (c)", true},
		{Python, "x = a + b * c", "x = (a + b) * c", false},
		{Python, "# note\ra()", "# note\rb()", false},
		{PowerShell, "# note\ra", "# note\rb", false},
		{JavaScript, "f(x => x)", "f((x) => x)", true},
		{JavaScript, "x = /a b/", "x = /a  b/", false},
		{JavaScript, "x = `a ${b} c`", "x = `a ${b}  c`", false},
		{PowerShell, "Get-Item a | b", "<# doc #>\nGet-Item  a |\n  b # note\n", true},
		{PowerShell, "Get-Item a", "Get-Item b", false},
	}
	for _, test := range tests {
		a, okA := Tokens(test.language, test.a)
		b, okB := Tokens(test.language, test.b)
		same := slices.EqualFunc(a, b, func(a, b lex.Token) bool { return a.Kind == b.Kind && a.Text == b.Text })
		if !okA || !okB || same != test.same {
			t.Errorf("%q and %q: read %v and %v, same = %v\n%v\n%v", test.a, test.b, okA, okB, same, a, b)
		}
	}
}

func TestLanguageOf(t *testing.T) {
	tests := []struct {
		name, text string
		want       Language
	}{
		{"a/run.SH", "", Shell},
		{"run.tsx", "", JavaScript},
		{"run", "#!/usr/bin/python3.12\n", Python},
		{"run", "#!/usr/bin/env -S uv run --script\n", Python},
		{"run", "#!/usr/bin/env -S npx -y bun\n", JavaScript},
		{"run.txt", "#! /bin/bash -e", Shell},
		{"run", "#!/usr/bin/env ruby\n", ""},
		{"LICENSE", "MIT", ""},
	}
	for _, test := range tests {
		if got := LanguageOf(test.name, test.text); got != test.want {
			t.Errorf("LanguageOf(%q, %q) = %q, want %q", test.name, test.text, got, test.want)
		}
	}
}
