package capability

import (
	"path"
	"strings"
)

// Language is a language that scripts are analysed in.
type Language string

// The languages. TypeScript is read as JavaScript.
const (
	Shell      Language = "shell"
	Python     Language = "python"
	JavaScript Language = "javascript"
	PowerShell Language = "powershell"
)

// LanguageOf returns a file's language, by its extension or else its shebang. It returns "" for
// data, and for code that cannot be analysed.
func LanguageOf(name, text string) Language {
	if language := languageNamed(extension(name)); language != "" {
		return language
	}
	return languageNamed(shebangProgram(text))
}

// languageNamed knows a language by an extension, a code fence's tag or an interpreter's name.
func languageNamed(name string) Language {
	switch name {
	case "sh", "bash", "zsh", "ksh", "dash", "ash", "shell", "bats", "command":
		return Shell
	case "py", "pyw", "python", "pypy", "uv":
		return Python
	case "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "javascript", "typescript",
		"node", "nodejs", "bun", "deno", "ts-node", "zx":
		return JavaScript
	case "ps1", "psm1", "powershell", "pwsh":
		return PowerShell
	}
	return ""
}

func extension(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

func shebang(text string) string {
	if !strings.HasPrefix(text, "#!") {
		return ""
	}
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// shebangProgram returns the interpreter that a script's first line names, or "".
func shebangProgram(text string) string {
	for word := range strings.FieldsSeq(strings.TrimPrefix(shebang(text), "#!")) {
		program := programName(word)
		if program != "env" && program != "npx" && word[0] != '-' && !strings.Contains(word, "=") {
			return program
		}
	}
	return ""
}

// programName reduces "/usr/bin/python3.12" to "python" and "Curl.exe" to "curl".
func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	name = strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
	if bare := strings.TrimRight(name, "0123456789."); bare == "python" || bare == "pip" || bare == "pypy" {
		return bare
	}
	return name
}
