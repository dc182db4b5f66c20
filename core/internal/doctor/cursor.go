package doctor

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/hosts"
)

// cursor follows its documentation, which gives neither a setting nor an order for skills of one name.
func (e *exam) cursor() *setup {
	s := e.newSetup(hosts.Cursor, ".cursor/skills", below(e.Home, ".cursor/skills"))
	s.signs, s.sameName = inEach(append([]string{e.Home}, e.projectDirs...), ".cursor"), eitherWins
	s.reads(inEach(append(slices.Clone(e.projectDirs), e.Home), slices.Concat(s.Own, s.Shared)...)...)
	return s
}
