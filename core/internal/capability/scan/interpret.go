package scan

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// interpret analyses the code that a command is given to run.
func (s *Scanner) interpret(args command.Arguments, call Invocation) {
	switch args.Program {
	case "eval":
		s.evaluate(Joined(args.Words), call)
	case "source", ".":
		if len(args.Operands) > 0 {
			s.runFile(command.Shell, args.Operands[0], call)
		}
	case "iex", "invoke-expression":
		code := call.Input
		if len(args.Operands) > 0 {
			code = args.Operands[0]
		}
		if !s.RunsHiddenCode(command.PowerShell, code, call.Span) &&
			(args.Program != "iex" || call.Input.Text != "" || code.Text == signature.Unknown) {
			s.Add(capability.DynamicCode, "eval", call.Span)
		}
	default:
		if program, ok := command.InterpreterNamed(args.Program); ok {
			s.runInterpreter(program, args, call)
		} else if strings.Contains(call.Words[0].Text, "/") {
			s.runFile("", call.Words[0], call)
		}
	}
}

// evaluate analyses the shell's eval, which makes code of whatever a variable holds.
func (s *Scanner) evaluate(code command.Word, call Invocation) {
	if !isOpaque(code) && strings.Contains(code.Text, signature.Unknown) {
		s.Add(capability.DynamicCode, "eval", call.Span)
	}
	s.runCode(command.Shell, code, call)
}

// isOpaque reports code of which nothing is known.
func isOpaque(code command.Word) bool {
	return code.Text != "" && strings.Trim(strings.ReplaceAll(code.Text, signature.Unknown, ""), " \n") == ""
}

func (s *Scanner) runInterpreter(program command.Interpreter, args command.Arguments, call Invocation) {
	if program.Language == command.PowerShell && args.HasFlag("-encodedcommand -enc -ec -e") {
		s.RunsHiddenCode(program.Language, command.Word{Marks: s.Decode(args.Operand(0))}, call.Span)
		return
	}
	if code := args.Values(program.CodeFlags); len(code) > 0 {
		s.runCode(program.Language, code[0], call)
		return
	}
	if args.HasFlag(program.OtherSourceFlags) {
		return
	}
	file := command.Word{Text: "-"}
	if len(args.Operands) > 0 && (program.Language != command.Shell || !args.HasFlag("-s")) {
		file = args.Operands[0]
	}
	s.runFile(program.Language, file, call)
	if input := call.Input; file.Text == "-" && input.Text != "" && input.Text != signature.Unknown &&
		program.Language != "" {
		s.Embed(program.Language, input.Text, input.Span, false)
	}
}

func (s *Scanner) runFile(language command.Language, file command.Word, call Invocation) {
	switch file.Text {
	case "-", "/dev/stdin":
		s.RunsHiddenCode(language, call.Input, call.Span)
	case "/dev/fd/63":
		s.RunsHiddenCode(language, file, call.Span)
	default:
		if s.savedDownloads[path.Clean(file.Text)] {
			s.Add(capability.DynamicCode, "runs a downloaded file", call.Span)
		}
	}
}

// noteDownload remembers the files that a downloader saves, in case one is run.
func (s *Scanner) noteDownload(args command.Arguments) {
	for _, file := range signature.DownloadedFiles(args) {
		if s.savedDownloads == nil {
			s.savedDownloads = map[string]bool{}
		}
		s.savedDownloads[path.Clean(file)] = true
	}
}

func (s *Scanner) runCode(language command.Language, code command.Word, call Invocation) {
	switch {
	case isOpaque(code) && s.RunsHiddenCode(language, code, call.Span):
	case code.Text == "-":
		s.runFile(language, code, call)
	case isOpaque(code):
		s.Add(capability.DynamicCode, "eval", call.Span)
	case language != "":
		s.Embed(language, code.Text, code.Span, s.Spawned && language == command.Shell)
	}
}

// RunDirectly stands for the language of a file that is run as a program.
const RunDirectly command.Language = "program"

// noteFileRun records a file that is run in another language than its name suggests.
func (s *Scanner) noteFileRun(args command.Arguments, at diag.Span) {
	language, name := RunDirectly, args.Name.Text
	if script, ok := args.InterpretedScript(); ok {
		name = script.Text
		if language = command.LanguageNamed(script.Interpreter); has("source .", script.Interpreter) {
			language = command.Shell
		}
	} else if !strings.Contains(name, "/") || path.Ext(name) != "" {
		return
	}
	if name = path.Base(name); language == "" || lex.LanguageOf(name, "") != language {
		s.Add(capability.RunsFile, string(language)+":"+name, at)
	}
}
