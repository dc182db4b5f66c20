package claim

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Guess is what a missing path was probably meant to be.
type Guess struct {
	// Path stands in place of the relative path. It is empty when nothing is near.
	Path string
	// CaseOnly means that it differs in case alone, so that using it is no guess.
	CaseOnly bool
}

// Guess returns the likely target, with the mention's own prefix.
func (m *Mention) Guess() Guess {
	if stale := m.staleSkillPath(); stale != "" {
		if m.page.owns(stale) {
			return Guess{Path: tree.Rel(m.page.dir, stale)}
		}
		return Guess{Path: tree.Rel(m.page.repo, stale)}
	}
	guess := m.page.guess(m.page.dir, m.Path)
	if guess.Path != "" && (m.origin != fromHere || guess.CaseOnly) {
		guess.Path = strings.TrimSuffix(m.Text, m.Path) + guess.Path
	}
	return guess
}

// guess tries another case, extension, folder, spelling and skill, in that order.
func (f *finder) guess(from, name string) Guess {
	if corrected := f.otherCase(from, name); corrected != "" {
		return Guess{Path: corrected, CaseOnly: true}
	}
	if found := cmp.Or(f.otherExtension(from, name), f.movedFrom(from, name), f.misspelt(from, name)); found != "" {
		return Guess{Path: found}
	}
	if found := f.elsewhere(name); found != "" {
		return Guess{Path: tree.Rel(from, found)}
	}
	return Guess{}
}

func (f *finder) movedFrom(from, name string) string {
	moved := f.moved(name)
	isCommon := projectFiles.has(strings.ToLower(stem(path.Base(name)))) && lastTwo(moved) != lastTwo(name)
	namesAnotherSkill := strings.HasPrefix(name, "../") && strings.Count(withoutClimb(name), "/") > 1
	if moved == "" || isCommon || namesAnotherSkill {
		return ""
	}
	return tree.Rel(from, tree.Join(f.dir, moved))
}

// elsewhere returns the FS path of what a relative path names at another depth or in another skill, or "".
func (f *finder) elsewhere(name string) string {
	ending := withoutClimb(path.Clean(name))
	if target := f.at(f.dir, ending); target.Exists() {
		return target.Path
	}
	if target := f.fromAbove(ending); target.Exists() && (strings.Contains(ending, "/") || ending != path.Clean(name)) {
		return target.Path
	}
	if path.Base(ending) == unit.SkillFile {
		return f.inSkillNamed(path.Base(path.Dir(ending)), unit.SkillFile)
	}
	if !strings.Contains(ending, "/") {
		return f.inSkillNamed(ending, "")
	}
	if sibling := f.inSiblingSkill(ending); sibling != "" && f.owner != nil && f.owner.Plugin != "" {
		return sibling
	}
	// Outside a plugin, only a compound name that nothing else has is likely to be the same file.
	if found := f.namesakes(ending); len(found) == 1 && strings.ContainsAny(path.Base(ending), "-_") {
		return found[0]
	}
	return ""
}
