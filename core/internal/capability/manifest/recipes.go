package manifest

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// ScanRecipes analyses the indented lines of a Makefile or a justfile. The rest of those languages
// is not read.
func ScanRecipes(s *scan.Scanner) {
	s.InProse = true
	for at := range command.LogicalLines(s.Text, diag.Span{End: len(s.Text)}) {
		line := s.Text[at.Start:at.End]
		recipe := strings.TrimLeft(line, " \t@+-")
		if recipe != "" && strings.ContainsAny(line[:1], " \t") && !s.IsSpent() {
			recipe = templateValue().ReplaceAllLiteralString(recipe, signature.Unknown)
			s.Embed(command.Shell, strings.ReplaceAll(recipe, "$$", "$"), at, false)
		}
	}
}
