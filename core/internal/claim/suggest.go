package claim

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Guess is what a missing path was very likely meant to be.
type Guess struct {
	// Path stands in place of what is written. It is empty when nothing is likely.
	Path string
	// CaseOnly means that it differs in case alone, so that using it is no guess.
	CaseOnly bool
	// IsSymlink means that the path is right, and a symlink on it leads nowhere.
	IsSymlink bool
	// Elsewhere, when there is no Path, is where the repository has a file of that name, from its root.
	Elsewhere string
}

// Guess returns the likely target, with the mention's own prefix.
func (m *Mention) Guess() Guess {
	p := m.page
	if moved := m.pathInMovedSkill(); moved != "" {
		if p.owns(moved) {
			return Guess{Path: tree.Rel(p.dir, moved)}
		}
		return Guess{Path: tree.Rel(p.repo, moved)}
	}
	if !m.isOwnPath() {
		return Guess{}
	}
	guess := p.guess(p.dir, m.Path)
	if guess.Path != "" && (m.origin != fromHere || guess.CaseOnly) {
		guess.Path = strings.TrimSuffix(m.Text, m.Path) + guess.Path
	}
	if guess == (Guess{}) {
		guess.Elsewhere = p.fromRepo(cmp.Or(p.atAnotherDepth(m.Path), p.uniqueFileEndingIn(m.Path)))
	}
	return guess
}

// Guess returns the link's likely target.
func (l *Link) Guess() Guess {
	f, from := l.finder, l.from()
	if slashed := strings.ReplaceAll(l.Path, `\`, "/"); slashed != l.Path && f.at(from, slashed).Exists() {
		return Guess{Path: slashed}
	}
	if corrected := f.otherCase(from, l.Path); corrected != "" {
		return Guess{Path: corrected, CaseOnly: true}
	}
	if found := f.atAnotherDepth(l.Path); found != "" && found != l.file.Path {
		return Guess{Path: tree.Rel(from, found)}
	}
	if guess := f.guess(from, l.Path); guess != (Guess{}) {
		return guess
	}
	return Guess{Elsewhere: f.fromRepo(f.uniqueFileEndingIn(l.Path))}
}

func (f *finder) fromRepo(name string) string {
	if name == "" {
		return ""
	}
	return tree.Rel(f.repo, name)
}

// guess tries another case, extension, folder and spelling among the unit's own files.
func (f *finder) guess(from, name string) Guess {
	if f.danglingLink(from, name) != "" {
		return Guess{IsSymlink: true}
	}
	if corrected := f.otherCase(from, name); corrected != "" {
		return Guess{Path: corrected, CaseOnly: true}
	}
	return Guess{Path: cmp.Or(f.otherExtension(from, name), f.movedFrom(from, name), f.misspelt(from, name, maxTypos))}
}

func (f *finder) movedFrom(from, name string) string {
	moved := f.moved(name)
	isCommon := isCommonName(name) && lastTwo(moved) != lastTwo(name)
	namesAnotherSkill := strings.HasPrefix(name, "../") && strings.Count(trimParentDirs(name), "/") > 1
	if moved == "" || isCommon || namesAnotherSkill {
		return ""
	}
	return tree.Rel(from, tree.Join(f.dir, moved))
}

// atAnotherDepth returns the FS path that a relative one would lead to with the right number of "../", or "".
func (f *finder) atAnotherDepth(name string) string {
	ending := trimParentDirs(path.Clean(name))
	if target := f.at(f.dir, ending); target.Exists() {
		return target.Path
	}
	if target := f.fromAbove(ending); target.Exists() && (strings.Contains(ending, "/") || ending != path.Clean(name)) {
		return target.Path
	}
	return ""
}

// uniqueFileEndingIn returns the FS path of the one file in the repository that ends as a path does, or "".
func (f *finder) uniqueFileEndingIn(name string) string {
	ending := trimParentDirs(path.Clean(name))
	if !strings.Contains(ending, "/") {
		return f.inSkillNamed(ending, "")
	}
	if path.Base(ending) == unit.SkillFile {
		ending = lastTwo(ending)
	}
	if sibling := f.inSiblingSkill(ending); sibling != "" && f.owner.Plugin != "" {
		return sibling
	}
	if found := f.owner.Namesakes(ending); len(found) == 1 {
		return found[0]
	}
	return ""
}
