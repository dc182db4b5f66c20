package scan

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// shellBuiltins start no program.
const shellBuiltins = "cd echo printf export set unset test [ true false exit return read shift local : . " +
	"source command exec"

// Invocation is one command line, from a shell, PowerShell or a subprocess call.
type Invocation struct {
	Words []command.Word
	// Input is its standard input; the text is "" if nothing is piped.
	Input command.Word
	diag.Span
}

// Run analyses a command line, and then the one that it wraps.
func (s *Scanner) Run(call Invocation) {
	for range command.MaxWrappers {
		if len(call.Words) == 0 {
			return
		}
		args := command.NewArguments(call.Words)
		if s.Spawned && !has(shellBuiltins, args.Program) {
			s.Add(capability.Exec, args.Program, call.Span)
		}
		inner := args.Wrapped()
		if own := len(call.Words) - len(inner); len(inner) > 0 {
			// The first wrapped word stays: it is the package in "npx cowsay".
			args = command.NewArguments(call.Words[:own+1])
		}
		if !signature.AsksForHelp(args) {
			s.match(args, call)
			s.interpret(args, call)
		}
		call.Words = inner
	}
	s.Refuse(call.Span)
}

func (s *Scanner) match(args command.Arguments, call Invocation) {
	start, installs := len(s.Found), false
	for _, effect := range signature.Effects(args, s.MayBeMention) {
		installs = installs || effect.Does == capability.Install
		first := len(s.Found)
		s.AddAll(effect.Does, effect.Details, call.Span)
		if effect.Light {
			s.Lighten(first, effect.Does)
		}
	}
	if signature.ReadsOwnRemote(args) {
		s.Doubt(start)
	}
	s.followOwnOutput(args, start)
	s.noteFileRun(args, call.Span)
	for _, source := range signature.Sources(args, installs) {
		s.NoteSource(source, call.Span)
	}
	for _, file := range signature.FilesRead(args) {
		s.AddRead(file, call.Span)
	}
	if signature.PrintsDownload(args) {
		s.marks |= DownloadMarks(signature.DownloadConcern(args))
	} else {
		s.noteDownload(args)
	}
	if encoded, decodes := signature.EncodedText(args, call.Input.Text); decodes {
		s.marks |= s.Decode(encoded)
		s.decodedFrom = call.Input.Span
	}
}

// Lighten marks the evidence of one capability from an index on.
func (s *Scanner) Lighten(first int, name capability.Name) {
	for i := first; i < len(s.Found); i++ {
		s.Found[i].Light = s.Found[i].Light || s.Found[i].Capability == name
	}
}

// Doubt marks the evidence from an index on as doubtful.
func (s *Scanner) Doubt(first int) {
	for i := first; i < len(s.Found); i++ {
		s.Found[i].Doubtful = true
	}
}

// Joined makes one word of several.
func Joined(words []command.Word) command.Word {
	if len(words) == 0 {
		return command.Word{}
	}
	all := command.Word{
		Span: diag.Span{
			Start: words[0].Start,
			End:   max(words[0].Start, words[len(words)-1].End),
		},
		Text: strings.Join(command.Texts(words), " "),
	}
	for _, each := range words {
		all.Marks |= each.Marks
	}
	return all
}

// RunArguments analyses a program that is started without a shell.
func (s *Scanner) RunArguments(values []string, at diag.Span) {
	words := make([]command.Word, len(values))
	for i, value := range values {
		words[i] = command.Word{Text: value, Span: at}
	}
	s.Spawned = true
	s.Run(Invocation{Words: words, Span: at})
	s.Spawned = false
}
