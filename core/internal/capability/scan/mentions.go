package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// maxAddresses is for one file. A list with more hosts than that is data which nobody reviews.
	maxAddresses = 1000
	// leadBytes is how much of its line before an address says what the address is for.
	leadBytes = 60
)

// NoteLiteral mentions the addresses in a string of a script. In a message, which has spaces, only
// those count that a page would load.
func (s *Scanner) NoteLiteral(at diag.Span) {
	if text := s.Text[at.Start:at.End]; !s.InMarkdown && strings.Contains(text, "://") {
		s.NoteAddresses(at, strings.ContainsAny(strings.TrimSpace(text), " \n"))
	}
}

// NoteAddresses mentions the addresses in a part of the text, but not links for a person to read.
func (s *Scanner) NoteAddresses(at diag.Span, onlyLoaded bool) {
	for url := range signature.URLs(s.Text[at.Start:at.End]) {
		url = diag.Span{Start: at.Start + url.Start, End: at.Start + url.End}
		address := signature.AddressOf(s.Text[url.Start:url.End])
		source := signature.CodeSourceOf(s.Text[url.Start:url.End])
		if address == "" || s.addresses[address+" "+source] {
			continue
		}
		before := s.Text[max(0, url.Start-leadBytes):url.Start]
		before = before[strings.LastIndexAny(before, "\n,;")+1:]
		if !signature.IsLoadedByPage(before) &&
			(onlyLoaded || signature.IsForReading(before, s.Text[url.Start:url.End])) {
			continue
		}
		if len(s.addresses) == maxAddresses {
			s.Unexamined = capability.ReasonAddresses
			return
		}
		if s.addresses == nil {
			s.addresses = map[string]bool{}
		}
		s.addresses[address+" "+source] = true
		s.Add(capability.Address, address, url)
		s.NoteSource(source, url)
	}
}

// NoteSource mentions where code is taken from. A branch also gives its repository, so that pinning
// it later mentions nothing new.
func (s *Scanner) NoteSource(source string, at diag.Span) {
	if source == "" {
		return
	}
	s.Add(capability.Source, source, at)
	if n := strings.LastIndexByte(source, '@'); n > 0 && strings.Contains(source[:n], ".") {
		s.Add(capability.Source, source[:n], at)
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

// NoteOverwrite remembers a file that is written from its start, by the way that the code spells it.
func (s *Scanner) NoteOverwrite(spelling string) {
	if s.overwritten == nil {
		s.overwritten = map[string]bool{}
	}
	s.overwritten[strings.Trim(spelling, `"'`)] = true
}

// LightenCleanUp marks the deletions from an index on as light if they are all of files that the
// code overwrote before. Such a deletion loses nothing but the code's own output.
func (s *Scanner) LightenCleanUp(first int, spellings ...string) {
	isOwn := len(spellings) > 0 && !slices.ContainsFunc(spellings, func(spelling string) bool {
		return spelling == "" || !s.overwritten[strings.Trim(spelling, `"'`)]
	})
	if isOwn {
		s.Lighten(first, capability.FSDelete)
	}
}

// followOwnOutput calls NoteOverwrite or LightenCleanUp for a command whose evidence starts at an index.
func (s *Scanner) followOwnOutput(args command.Arguments, first int) {
	const writers, removers = "curl wget tee pandoc dot mmdc out-file set-content", "rm unlink remove-item"
	isWriter := has(writers, args.Program) && !args.HasFlag("-a --append -append")
	if s.Spawned || !isWriter && (!has(removers, args.Program) || args.HasFlag("-r -R --recursive -recurse")) {
		return
	}
	spelled := append(make([]command.Word, 0, 1+len(args.Words)), args.Name)
	for _, word := range args.Words {
		spelled = append(spelled, command.Word{Text: s.Text[word.Start:word.End]})
	}
	for _, effect := range signature.Effects(command.NewArguments(spelled), false) {
		if effect.Does == capability.FSDelete {
			s.LightenCleanUp(first, effect.Details...)
		}
		for _, spelling := range effect.Details {
			if effect.Does == capability.FSWrite && spelling != signature.Unknown {
				s.NoteOverwrite(spelling)
			}
		}
	}
}
