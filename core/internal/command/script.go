package command

import (
	"path"
	"strings"
)

// Language is a language whose scripts are analysed.
type Language string

// The languages. TypeScript is read as JavaScript.
const (
	Shell      Language = "shell"
	Python     Language = "python"
	JavaScript Language = "javascript"
	PowerShell Language = "powershell"
)

// LanguageNamed knows a language by an extension without its dot, a fence's tag or an
// interpreter's name. It returns "" for any other.
func LanguageNamed(name string) Language {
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

// LanguageOfFile is [LanguageNamed] for the extension of a file's name.
func LanguageOfFile(name string) Language {
	return LanguageNamed(strings.TrimPrefix(path.Ext(name), "."))
}

// Interpreter is a program that runs code from a flag, a file or its standard input.
type Interpreter struct {
	// Language is "" if its code cannot be analysed.
	Language Language
	// CodeFlags take the code. With one of OtherSourceFlags, neither an operand nor standard
	// input is run.
	CodeFlags, OtherSourceFlags string
}

// InterpreterNamed describes a program, given its [ProgramName].
func InterpreterNamed(program string) (Interpreter, bool) {
	switch program {
	case "sh", "bash", "zsh", "ksh", "dash", "ash", "fish", "su":
		return Interpreter{Shell, "-c", "-n"}, true
	case "python", "py", "pypy":
		return Interpreter{Python, "-c", "-m"}, true
	case "node", "nodejs", "bun", "tsx", "ts-node":
		return Interpreter{JavaScript, "-e --eval -p --print", "--check"}, true
	case "powershell", "pwsh":
		return Interpreter{PowerShell, "-c -command", "-file"}, true
	case "ruby", "perl", "lua", "osascript":
		return Interpreter{"", "-e -E", ""}, true
	case "php":
		return Interpreter{"", "-r", ""}, true
	}
	return Interpreter{}, false
}

// InterpreterInVariable guesses by its name that a variable such as "$PYTHON" holds an
// interpreter. It returns the program, or "".
func InterpreterInVariable(written string) string {
	name, _, _ := strings.Cut(strings.ToLower(strings.Trim(written, `"${}`)), ":-")
	switch strings.Trim(strings.TrimSuffix(strings.TrimSuffix(name, "bin"), "cmd"), "_3") {
	case "py", "python":
		return "python"
	case "node":
		return "node"
	}
	return ""
}

// Script is a file that a command runs.
type Script struct {
	Word
	// Interpreter is the program that is given the file, such as "python", "source" or "uv". It
	// is "" when the file is run as a program, which takes the executable bit.
	Interpreter string
	// Arguments are the words that the script gets.
	Arguments []Word
}

// Script returns the file that a command runs: the one given to an interpreter, or the program
// itself if it is written as a path or has a script's extension.
func (c *Command) Script() (Script, bool) {
	if script, ok := c.InterpretedScript(); ok {
		return script, true
	}
	if _, isInterpreter := InterpreterNamed(c.Program); isInterpreter ||
		!strings.ContainsAny(c.Name.Text, `/\`) && !hasScriptExtension(c.Name.Text) {
		return Script{}, false
	}
	script := Script{Word: c.Name, Arguments: c.Words}
	if len(c.Wrappers) > 0 {
		runner := c.Wrappers[len(c.Wrappers)-1].Program
		if has("uv pipx pdm python py", runner) && strings.HasSuffix(c.Program, ".py") || has("npx bunx", runner) {
			script.Interpreter = runner
		}
	}
	return script, true
}

// InterpretedScript returns the file that the program is given to run, if it is an interpreter.
func (a Arguments) InterpretedScript() (Script, bool) {
	interpreter, isInterpreter := InterpreterNamed(a.Program)
	operand := 0
	switch {
	case isPowerShell(a.Program) && len(a.Values("-file")) > 0:
		return Script{Word: a.Values("-file")[0], Interpreter: a.Program}, isInterpreter
	case has("bun deno go", a.Program):
		if a.Operand(0) == "run" {
			operand = 1
		}
		name := a.Operand(operand)
		if !hasScriptExtension(name) && !strings.HasSuffix(name, ".tsx") && !strings.HasSuffix(name, ".go") {
			return Script{}, false
		}
	case has("java swift rscript", a.Program):
		if !strings.Contains(a.Operand(0), ".") {
			return Script{}, false
		}
	case has("source .", a.Program):
	case !isInterpreter || a.Program == "su" || a.HasFlag(interpreter.CodeFlags) ||
		a.HasFlag(interpreter.OtherSourceFlags) || interpreter.Language == Shell && a.HasFlag("-s"):
		return Script{}, false
	}
	if name := a.Operand(operand); name == "" || name == "-" {
		return Script{}, false
	}
	return Script{a.Operands[operand], a.Program, a.Words[a.positions[operand]+1:]}, true
}

// Module returns the module of "python -m a.b", which is also the command's Name.
func (c *Command) Module() (Word, bool) {
	return c.Name, len(c.Wrappers) > 0 && has("python py", c.Wrappers[len(c.Wrappers)-1].Program)
}
