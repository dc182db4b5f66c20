package lex

import (
	"slices"
	"testing"

	"github.com/skillvet/skillvet/core/internal/command"
)

func TestTokensIgnoreOnlyLayout(t *testing.T) {
	tests := []struct {
		language command.Language
		a, b     string
		same     bool
	}{
		{command.Shell, "if a; then b 'x'; fi", "# why\nif a\nthen\n  b \\\n \"x\" # note\nfi\n", true},
		{command.Shell, "x=$(a | b)", "x=$(\n  # first\n  a |\n  b\n)", true},
		{command.Shell, "rm \"$x\"", "rm $x", false},
		{command.Shell, "rm '*'", "rm *", false},
		{command.Shell, "a b", "a\nb", false},
		{command.Shell, "a && b", "a || b", false},
		{command.Shell, "a 'b c'", "a b c", false},
		{command.Shell, "echo $# a", "echo $# b", false},
		{command.Shell, "echo $((16#a)) a", "echo $((16#a)) b", false},
		{command.Shell, "cat <<E\n# one\nE\n", "cat <<E\n# two\nE\n", false},
		{command.Shell, "#!/bin/sh\na", "#!/bin/bash\na", false},
		{
			command.Python, "def f(a, b):\n  return 'x'",
			"def f(\n    a,\n    b,\n):\n    \"\"\"Doc.\"\"\"\n\n    return \"x\"  # why\n", true,
		},
		{command.Python, "if a:\n  b()\n  c()", "if a:\n  b()\nc()", false},
		{command.Python, "x = (1,)", "x = (1)", false},
		{command.Python, "x = f'{a:>3}'", "x = f'{a:>4}'", false},
		{command.Python, "x = '# a'", "x = '# b'", false},
		{command.JavaScript, "f('it\\'s', [1,2]);", "/* why */ f(\n  \"it's\", // note\n  [1, 2,],\n)", true},
		{command.Python, "x = a + b\nreturn c", "x = (\n  a + b\n)\nreturn (c)", true},
		{command.Python, "x = a + b * c", "x = (a + b) * c", false},
		{command.Python, "# note\ra()", "# note\rb()", false},
		{command.PowerShell, "# note\ra", "# note\rb", false},
		{command.JavaScript, "f(x => x)", "f((x) => x)", true},
		{command.JavaScript, "x = /a b/", "x = /a  b/", false},
		{command.JavaScript, "x = `a ${b} c`", "x = `a ${b}  c`", false},
		{command.PowerShell, "Get-Item a | b", "<# doc #>\nGet-Item  a |\n  b # note\n", true},
		{command.PowerShell, "Get-Item a", "Get-Item b", false},
	}
	for _, test := range tests {
		a, okA := Significant(test.language, test.a)
		b, okB := Significant(test.language, test.b)
		same := slices.EqualFunc(a, b, func(a, b Token) bool { return a.Kind == b.Kind && a.Text == b.Text })
		if !okA || !okB || same != test.same {
			t.Errorf("%q and %q: read %v and %v, same = %v\n%v\n%v", test.a, test.b, okA, okB, same, a, b)
		}
	}
}

func TestLanguageOf(t *testing.T) {
	tests := []struct {
		name, text string
		want       command.Language
	}{
		{"a/run.SH", "", command.Shell},
		{"run.tsx", "", command.JavaScript},
		{"run", "#!/usr/bin/python3.12\n", command.Python},
		{"run", "#!/usr/bin/env -S uv run --script\n", command.Python},
		{"run", "#!/usr/bin/env -S npx -y bun\n", command.JavaScript},
		{"run.txt", "#! /bin/bash -e", command.Shell},
		{"run", "#!/usr/bin/env ruby\n", ""},
		{"LICENSE", "MIT", ""},
	}
	for _, test := range tests {
		if got := LanguageOf(test.name, test.text); got != test.want {
			t.Errorf("LanguageOf(%q, %q) = %q, want %q", test.name, test.text, got, test.want)
		}
	}
}
