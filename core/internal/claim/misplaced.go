package claim

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// Misplaced returns the paths in a file other than the main one that the unit has in another folder
// or case. Nothing weaker counts there, since such files are mostly about the user's project.
func Misplaced(u *unit.Unit, file *unit.File) []*Mention {
	if !file.IsMarkdown() || file.Text() == nil || !hasMisplaced(finderOf(u), file.Text().Text) || isTemplate(file.Name) {
		return nil
	}
	return readPage(u, file, false).mentions
}

// hasMisplaced searches the raw text, so that a file in which every path holds is not parsed.
func hasMisplaced(f *finder, text string) bool {
	for at := 0; ; {
		slash := strings.IndexByte(text[at:], '/')
		if slash < 0 {
			return false
		}
		at += slash + 1
		for _, start := range []string{"references/", "reference/", "scripts/"} {
			if strings.HasSuffix(text[:at], start) && f.isMisplaced(start+nameAtStart(text[at:])) {
				return true
			}
		}
	}
}

func nameAtStart(text string) string {
	name := text[:min(len(text), maxPathBytes)]
	if end := strings.IndexFunc(name, func(r rune) bool { return !inToken(r) || r == '#' || r == '*' }); end >= 0 {
		name = name[:end]
	}
	return strings.TrimRight(name, ".:")
}

func (f *finder) isMisplaced(name string) bool {
	return !f.at(f.dir, name).Exists() && (f.moved(name) != "" || f.otherCase(f.dir, name) != "")
}
