package hosts

import (
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// contents measures what an upload of the skill would hold.
func contents(s *unit.Unit) []Problem {
	var files, skillFiles, bytes int
	var notASCII []string
	for pending := []string{s.Dir}; len(pending) > 0; pending = pending[1:] {
		entries, _ := s.Tree.List(pending[0])
		for _, entry := range entries {
			switch name := tree.Join(pending[0], entry.Name); {
			case unit.PassedOver(entry.Name) && entry.Name != "dist":
			case entry.Type.IsDir():
				pending = append(pending, name)
			default:
				if files++; entry.Name == unit.SkillFile {
					skillFiles++
				}
				if shown := tree.Rel(s.Dir, name); strings.ContainsFunc(shown, isNotASCII) {
					notASCII = append(notASCII, shown)
				}
				if info, err := s.Tree.Lstat(name); err == nil {
					bytes += int(info.Size())
				}
			}
		}
	}
	var sizes reading
	sizes.measure(FileCount, diag.Span{}, "the skill has %d files", files)
	sizes.measure(SkillFileCount, diag.Span{}, "the skill has %d SKILL.md files", skillFiles)
	sizes.measure(TotalSize, diag.Span{}, "the skill has %d bytes", bytes)
	if len(notASCII) > 0 {
		message := "the path " + diag.Quote(notASCII[0]) + " is not ASCII"
		if len(notASCII) > 1 {
			message += ", like " + diag.Count(len(notASCII)-1, "other")
		}
		sizes.add(NonASCIIFileName, 0, diag.Span{}, message)
	}
	return sizes.problems
}

func isNotASCII(r rune) bool { return r > unicode.MaxASCII }
