package capability

import (
	"path"
	"strings"
)

// interpret analyses the code that a command is given to run.
func (s *scanner) interpret(args arguments, call invocation) {
	switch args.program {
	case "eval":
		s.evaluate(joined(args.words), call)
	case "source", ".":
		if len(args.operands) > 0 {
			s.runFile(args.operands[0], call)
		}
	case "iex", "invoke-expression":
		code := call.input
		if len(args.operands) > 0 {
			code = args.operands[0]
		}
		if !s.runsHiddenCode(code, call) && (args.program != "iex" || call.input.text != "" || code.text == unknown) {
			s.add(DynamicCode, "eval", call.span)
		}
	default:
		if program, ok := interpreterNamed(args.program); ok {
			s.runInterpreter(program, args, call)
		} else if strings.Contains(call.words[0].text, "/") {
			s.runFile(call.words[0], call)
		}
	}
}

// evaluate analyses the shell's eval, which makes code of whatever a variable holds.
func (s *scanner) evaluate(code word, call invocation) {
	if !isOpaque(code) && strings.Contains(code.text, unknown) {
		s.add(DynamicCode, "eval", call.span)
	}
	s.runCode(Shell, code, call)
}

// isOpaque reports code of which nothing is known.
func isOpaque(code word) bool {
	return code.text != "" && strings.Trim(strings.ReplaceAll(code.text, unknown, ""), " \n") == ""
}

func (s *scanner) runInterpreter(program interpreter, args arguments, call invocation) {
	if code := args.valuesOf(program.codeFlags); len(code) > 0 {
		s.runCode(program.language, code[0], call)
		return
	}
	if args.hasFlag(program.notStdin) {
		return
	}
	file := word{text: "-"}
	if len(args.operands) > 0 && (program.language != Shell || !args.hasFlag("-s")) {
		file = args.operands[0]
	}
	s.runFile(file, call)
	if input := call.input; file.text == "-" && input.text != "" && input.text != unknown && program.language != "" {
		s.embed(program.language, input.text, input.span, false)
	}
}

func (s *scanner) runFile(file word, call invocation) {
	switch file.text {
	case "-", "/dev/stdin":
		s.runsHiddenCode(call.input, call)
	case "/dev/fd/63":
		s.runsHiddenCode(file, call)
	default:
		if s.downloaded[path.Clean(file.text)] {
			s.add(DynamicCode, "runs a downloaded file", call.span)
		}
	}
}

// noteDownload remembers the files that a downloader saves, in case one is run.
func (s *scanner) noteDownload(args arguments) {
	for _, file := range savedTo(args) {
		if file == unknown && len(args.operands) > 0 && args.valuesOf("-o --output --output-document -outfile") == nil {
			file = path.Base(args.operands[0].text)
		}
		if file != unknown && !isNotAFile(file) {
			if s.downloaded == nil {
				s.downloaded = map[string]bool{}
			}
			s.downloaded[path.Clean(file)] = true
		}
	}
}

func (s *scanner) runCode(language Language, code word, call invocation) {
	switch {
	case isOpaque(code) && s.runsHiddenCode(code, call):
	case code.text == "-":
		s.runFile(code, call)
	case isOpaque(code):
		s.add(DynamicCode, "eval", call.span)
	case language != "":
		s.embed(language, code.text, code.span, s.spawned && language == Shell)
	}
}

// runsHiddenCode records that code comes from a download or a decoder, if it does.
func (s *scanner) runsHiddenCode(code word, call invocation) bool {
	at := call.span
	if code.end > code.start {
		at = span{min(at.start, code.start), max(at.end, code.end)}
	}
	switch {
	case code.flows.downloads > 0:
		s.add(DynamicCode, RemoteCode, at)
	case code.flows.decodes > 0:
		s.add(DynamicCode, "runs decoded text", at)
	default:
		return false
	}
	return true
}
