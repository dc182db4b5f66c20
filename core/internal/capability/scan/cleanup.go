package scan

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
)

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
