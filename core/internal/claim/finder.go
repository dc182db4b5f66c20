package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxTypoSearches bounds the comparisons of names made for one skill, so that thousands of bad
// paths into a folder of thousands of files stay quick.
const maxTypoSearches = 200_000

// finder looks for files on behalf of one skill, or of one Markdown file outside any skill.
type finder struct {
	tree      *tree.Tree
	repo, dir string
	// owner is nil outside any skill.
	owner *unit.Unit

	byName       map[string]string
	typoSearches int
}

func finderOf(s *unit.Unit) *finder {
	type finderKey struct{}
	return unit.Memo(s, finderKey{}, func() *finder { return &finder{tree: s.Tree, repo: s.Repo, dir: s.Dir, owner: s} })
}

func (f *finder) at(dir, name string) tree.Target {
	target := f.tree.Resolve(f.repo, dir, name)
	if strings.HasSuffix(name, "/") && target.Kind == tree.File {
		return tree.Target{}
	}
	return target
}

func (f *finder) owns(name string) bool { return tree.Within(f.dir, name) }

func (f *finder) ships(folder string) bool {
	return folder != "" && folder != ".." && f.at(f.dir, folder).Kind == tree.Dir
}

func (f *finder) isOwnName(name string) bool {
	return name == f.owner.Folder() || name == f.owner.Name()
}

func (f *finder) resolve(m *Mention) tree.Target {
	target := f.at(f.dir, m.Path)
	main := f.owner.Main
	switch {
	case m.origin == fromInstall && !f.isOwnName(m.installedAs):
		return tree.Target{}
	case target.Kind != tree.Missing || m.isBareName():
		return target
	case main.IsLink && f.at(path.Dir(main.Target.Path), m.Path).Exists():
		return f.at(path.Dir(main.Target.Path), m.Path)
	case m.origin == fromSkill || m.origin == fromInstall:
		return target
	case m.origin == fromHere && f.owner.Root != "":
		return f.fromRoot(m.Path)
	}
	if target = f.fromAbove(m.Path); !target.Exists() && m.origin == fromPlugin && f.owner.Plugin == "" &&
		strings.Contains(strings.ToLower(m.Text), "plugin") {
		return tree.Target{Kind: tree.Outside} // The plugin is not here to be looked at.
	}
	return target
}

// fromRoot resolves a path from the audited root, if there is one.
func (f *finder) fromRoot(name string) tree.Target {
	if f.owner != nil && f.owner.Root != "" {
		if target := f.at(f.owner.Root, name); target.Exists() {
			return target
		}
	}
	return tree.Target{}
}

// fromAbove resolves a path from each folder above the skill, which takes in its siblings, its
// plugin and the repository.
func (f *finder) fromAbove(name string) tree.Target {
	for dir := f.dir; dir != f.repo && dir != "."; {
		dir = tree.Parent(dir)
		if target := f.at(dir, name); target.Exists() {
			return target
		}
	}
	return tree.Target{}
}

// otherCase returns a relative path with its case corrected, or "" if that does not make it exist.
func (f *finder) otherCase(from, name string) string {
	parts := strings.Split(name, "/")
	at := tree.Target{Kind: tree.Dir, Path: from}
	for i, part := range parts {
		if at.Kind != tree.Dir {
			return ""
		}
		next := f.tree.Resolve(f.repo, at.Path, part)
		if next.Kind == tree.Missing {
			entry, found := f.tree.LookupFolded(at.Path, part)
			if !found {
				return ""
			}
			parts[i], next = entry.Name, f.tree.Resolve(f.repo, at.Path, entry.Name)
		}
		at = next
	}
	if corrected := strings.Join(parts, "/"); at.Exists() && corrected != name {
		return corrected
	}
	return ""
}

// otherExtension returns a relative path with the extension that its file really has, or "".
func (f *finder) otherExtension(from, name string) string {
	folder, base := path.Split(name)
	dir := f.at(from, folder)
	if dir.Kind != tree.Dir || stem(base) == "" {
		return ""
	}
	entries, _ := f.tree.List(dir.Path)
	prefix := stem(base) + "."
	i, _ := slices.BinarySearchFunc(entries, prefix, func(e tree.Entry, prefix string) int {
		return strings.Compare(e.Name, prefix)
	})
	if i < len(entries) && stem(entries[i].Name) == stem(base) && entries[i].Name != base && !entries[i].Type.IsDir() {
		return folder + entries[i].Name
	}
	return ""
}

// moved returns the skill's file that has the same name in another folder, from the skill, or "".
func (f *finder) moved(name string) string {
	if f.owner == nil {
		return ""
	}
	if f.byName == nil {
		f.byName = map[string]string{}
		for _, file := range slices.Backward(f.owner.Files()) {
			if file.Target.Exists() {
				f.byName[path.Base(file.Name)], f.byName[lastTwo(file.Name)] = file.Name, file.Name
			}
		}
		delete(f.byName, f.owner.MainName)
	}
	if found := f.byName[lastTwo(name)]; found != "" {
		return found
	}
	return f.byName[path.Base(name)]
}

// misspelt returns a relative path with a typo in its last part corrected, or "".
func (f *finder) misspelt(from, name string) string {
	folder, base := path.Split(name)
	dir := f.at(from, folder)
	if dir.Kind != tree.Dir {
		return ""
	}
	entries, _ := f.tree.List(dir.Path)
	if f.typoSearches += len(entries); f.typoSearches > maxTypoSearches {
		return ""
	}
	var stems []string
	for _, entry := range entries {
		if path.Ext(entry.Name) == path.Ext(base) && withoutDigits(entry.Name) != withoutDigits(base) {
			stems = append(stems, stem(entry.Name))
		}
	}
	if nearest := near.Word(stem(base), stems); nearest != "" {
		return folder + nearest + path.Ext(base)
	}
	return ""
}

// withoutDigits tells a typo from the next in a series: "step-2.md" was not meant to be "step-1.md".
func withoutDigits(name string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, name)
}

// spells reports whether a mention or a link has exactly this path.
func (p *page) spells(name string) bool {
	type spellsKey string
	return unit.Memo(p.owner, spellsKey(name), func() bool { return strings.Contains(p.text, name) })
}
