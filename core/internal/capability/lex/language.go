package lex

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// MaxScriptBytes is about twice the largest script seen in a real skill.
const MaxScriptBytes = 4 << 20

// IsTooLarge reports whether a script is past the limit for its language.
func IsTooLarge(language command.Language, text string) bool {
	return len(text) > MaxScriptBytes || language == command.Shell && len(text) > command.MaxBytes
}

// LanguageOf returns a file's language, by its extension or else its shebang. It returns "" for
// data, and for code that cannot be analysed.
func LanguageOf(name, text string) command.Language {
	if language := command.LanguageNamed(Extension(name)); language != "" {
		return language
	}
	return command.LanguageNamed(shebangProgram(text))
}

// Extension returns a file's extension in lower case, without the dot.
func Extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

// Shebang returns a script's first line if it starts with "#!", and otherwise "".
func Shebang(text string) string {
	if !strings.HasPrefix(text, "#!") {
		return ""
	}
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// shebangProgram returns the interpreter that a script's first line names, or "".
func shebangProgram(text string) string {
	for word := range strings.FieldsSeq(strings.TrimPrefix(Shebang(text), "#!")) {
		program := command.ProgramName(word)
		if program != "env" && program != "npx" && word[0] != '-' && !strings.Contains(word, "=") {
			return program
		}
	}
	return ""
}

// IsOtherLanguage reports whether an extension names code that cannot be analysed.
func IsOtherLanguage(name string) bool {
	const extensions = "rb rake pl pm php go rs java kt kts scala groovy swift m mm c cc cpp cs csx fs fsx " +
		"lua r jl dart ex exs erl hs clj nim zig tcl exp awk fish nu csh bat cmd vbs wsf applescript scpt ahk " +
		"ipynb vue svelte coffee mk gradle pth"
	return literal.InList(extensions, name)
}
