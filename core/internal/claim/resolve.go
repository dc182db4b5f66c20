package claim

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// starts yields the folders that the path may start from, the likeliest first.
func (m *Mention) starts() iter.Seq[string] {
	p := m.page
	return func(yield func(string) bool) {
		isOwn := m.origin == fromSkill || m.isOwnInstall()
		folder := tree.Parent(p.file.Path)
		if m.IsLink && m.origin == fromHere {
			if yield(folder) && !p.owner.Kind.IsFolder() && folder != p.repo {
				yield(p.repo)
			}
			return
		}
		if !isOwn && folder != p.dir && !yield(folder) || !yield(p.dir) {
			return
		}
		if main := p.owner.Main; main.IsLink && main.Target.Exists() && !yield(tree.Parent(main.Target.Path)) || isOwn {
			return
		}
		if m.origin == fromHere && p.owner.Root != "" {
			yield(p.owner.Root)
			return
		}
		// The folders above take in the unit's siblings, its plugin and the repository.
		for dir := p.dir; dir != p.repo && dir != "."; {
			if dir = tree.Parent(dir); !yield(dir) {
				return
			}
		}
	}
}

// relative is the path to follow from each of [Mention.starts].
func (m *Mention) relative() string {
	if m.origin == fromInstall && !m.isOwnInstall() {
		return m.projectPath()
	}
	return m.Path
}

// Candidates returns the FS paths that the mention may mean, the likeliest first.
func (m *Mention) Candidates() []string {
	var candidates []string
	for folder := range m.starts() {
		candidate := path.Join(folder, m.relative())
		if m.relative() != "" && tree.Within(m.page.repo, candidate) && !strings.HasPrefix(candidate+"/", "../") &&
			!slices.Contains(candidates, candidate) {
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

func (m *Mention) resolve() tree.Target {
	p := m.page
	if m.origin == fromInstall && !m.isOwnInstall() && m.projectPath() == "" {
		return tree.Target{Kind: tree.Outside}
	}
	unknown, isFirst := tree.Target{}, true
	for folder := range m.starts() {
		target := p.at(folder, m.relative())
		if target.Exists() {
			return target
		}
		if isFirst {
			unknown, isFirst = target, false
		}
	}
	if m.IsBareName() && p.moved(m.Path) != "" {
		return p.at(p.dir, p.moved(m.Path))
	}
	return unknown
}

// takeOwnPrefix reads "skills/NAME/" as the skill's own folder, which it is from a workspace. After
// a variable, which may stand for the folder of all skills, so is "NAME/".
func (m *Mention) takeOwnPrefix() {
	below, hasPrefix := strings.CutPrefix(m.Path, "skills/")
	name, rest, _ := strings.Cut(below, "/")
	if (hasPrefix && m.origin == fromHere || m.origin == fromSkill) && !m.Exists() &&
		m.page.owner.Kind == unit.Skill && name == m.page.owner.Folder() {
		m.origin, m.Path = fromSkill, rest
		m.Target = m.resolve()
	}
}

// IsIgnored reports whether git ignores the path, from its own folder or from the repository's root.
func (m *Mention) IsIgnored() bool {
	p, candidates, slash := m.page, m.Candidates(), ""
	if m.isFolder() || !hasExtension(m.Path) && !m.isCommand() {
		slash = "/" // A rule such as "dist/" covers only folders.
	}
	return len(candidates) > 0 && (p.ignores(candidates[0]+slash) ||
		!p.hasFolder(m.topFolder()) && p.ignores(candidates[len(candidates)-1]+slash))
}

// ignores passes over the rules that cover the unit itself, which was added in spite of them.
func (f *finder) ignores(name string) bool {
	return tree.Ignored(f.tree, f.repo, name) &&
		(!f.owns(name) || !tree.Ignored(f.tree, f.repo, f.owner.MainPath()))
}
