package scan

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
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
			s.runFile(args.Operands[0], call)
		}
	case "iex", "invoke-expression":
		code := call.Input
		if len(args.Operands) > 0 {
			code = args.Operands[0]
		}
		if !s.RunsHiddenCode(code, call) && (args.Program != "iex" || call.Input.Text != "" || code.Text == signature.Unknown) {
			s.Add(capability.DynamicCode, "eval", call.Span)
		}
	default:
		if program, ok := command.InterpreterNamed(args.Program); ok {
			s.runInterpreter(program, args, call)
		} else if strings.Contains(call.Words[0].Text, "/") {
			s.runFile(call.Words[0], call)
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
	s.runFile(file, call)
	if input := call.Input; file.Text == "-" && input.Text != "" && input.Text != signature.Unknown && program.Language != "" {
		s.Embed(program.Language, input.Text, input.Span, false)
	}
}

func (s *Scanner) runFile(file command.Word, call Invocation) {
	switch file.Text {
	case "-", "/dev/stdin":
		s.RunsHiddenCode(call.Input, call)
	case "/dev/fd/63":
		s.RunsHiddenCode(file, call)
	default:
		if s.downloaded[path.Clean(file.Text)] {
			s.Add(capability.DynamicCode, "runs a downloaded file", call.Span)
		}
	}
}

// noteDownload remembers the files that a downloader saves, in case one is run.
func (s *Scanner) noteDownload(args command.Arguments) {
	for _, file := range signature.DownloadedFiles(args) {
		if s.downloaded == nil {
			s.downloaded = map[string]bool{}
		}
		s.downloaded[path.Clean(file)] = true
	}
}

func (s *Scanner) runCode(language command.Language, code command.Word, call Invocation) {
	switch {
	case isOpaque(code) && s.RunsHiddenCode(code, call):
	case code.Text == "-":
		s.runFile(code, call)
	case isOpaque(code):
		s.Add(capability.DynamicCode, "eval", call.Span)
	case language != "":
		s.Embed(language, code.Text, code.Span, s.Spawned && language == command.Shell)
	}
}

// RunsHiddenCode records that code comes from a download or a decoder, if it does.
func (s *Scanner) RunsHiddenCode(code command.Word, call Invocation) bool {
	at := call.Span
	if code.End > code.Start {
		at = diag.Span{Start: min(at.Start, code.Start), End: max(at.End, code.End)}
	}
	switch {
	case code.Marks&Downloaded != 0:
		s.Add(capability.DynamicCode, capability.RemoteCode, at)
	case code.Marks&Decoded != 0:
		s.Add(capability.DynamicCode, "runs decoded text", at)
	default:
		return false
	}
	return true
}
