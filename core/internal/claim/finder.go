package claim

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxTypoSearches bounds the comparisons of names made for one skill, so that thousands of bad
// paths into a folder of thousands of files stay quick.
const maxTypoSearches = 200_000

// maxTypos is how many typos a name may have. With more it is another name.
const maxTypos = 2

// finder looks for files on behalf of one unit.
type finder struct {
	tree      *tree.Tree
	repo, dir string
	owner     *unit.Unit

	byName                       map[string]string
	typoSearches, scriptSearches int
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

func (f *finder) hasFolder(folder string) bool {
	return folder != "" && folder != ".." && f.at(f.dir, folder).Kind == tree.Dir
}

func (f *finder) isOwnName(name string) bool {
	return f.owner.Kind == unit.Skill && (name == f.owner.Folder() || name == f.owner.Name())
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
	const mostExtensions = 16
	entries, _ := f.tree.List(dir.Path)
	prefix := stem(base) + "."
	i, _ := slices.BinarySearchFunc(entries, prefix, func(e tree.Entry, prefix string) int {
		return strings.Compare(e.Name, prefix)
	})
	for _, entry := range entries[i:min(len(entries), i+mostExtensions)] {
		if stem(entry.Name) == stem(base) && !entry.Type.IsDir() && isSameKind(path.Ext(base), path.Ext(entry.Name)) {
			return folder + entry.Name
		}
	}
	return ""
}

// isSameKind reports whether a file with one extension may be meant by a path with another. A chart's
// .png is not meant by its .svg, nor a document by the script that writes it.
func isSameKind(written, actual string) bool {
	both := func(kind string) bool {
		return strings.Contains(kind, written+" ") && strings.Contains(kind, actual+" ")
	}
	return written != actual && (written == "" || scriptExtensions.has(written) && scriptExtensions.has(actual) ||
		actual != "" && slices.ContainsFunc([]string{".sh .py .ps1 ", ".yml .yaml ", ".md .mdx .txt ", ".jpg .jpeg "}, both))
}

// danglingLink says which symlink on a relative path leads nowhere, or returns "".
func (f *finder) danglingLink(from, name string) string {
	for part := range strings.SplitSeq(name, "/") {
		next := f.at(from, part)
		if entry, found := f.tree.Lookup(from, part); found && entry.IsLink() && !next.Exists() {
			written, _ := f.tree.ReadLink(tree.Join(from, entry.Name))
			return part + " is a symlink to " + diag.Quote(written) + ", which is not there"
		}
		if next.Kind != tree.Dir {
			break
		}
		from = next.Path
	}
	return ""
}

// moved returns the skill's file that has the same name in another folder, from the skill, or "".
func (f *finder) moved(name string) string {
	if f.byName == nil {
		f.byName = map[string]string{}
		for _, file := range slices.Backward(f.owner.Files()) {
			if file.Target.Exists() {
				f.byName[path.Base(file.Name)], f.byName[lastTwo(file.Name)] = file.Name, file.Name
			}
		}
		delete(f.byName, f.owner.MainName)
	}
	return cmp.Or(f.byName[lastTwo(name)], f.byName[path.Base(name)])
}

// misspelt returns a relative path with a typo in its last part corrected, or "".
func (f *finder) misspelt(from, name string, mostTypos int) string {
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
		if path.Ext(entry.Name) == path.Ext(base) && digitsOf(entry.Name) == digitsOf(base) {
			stems = append(stems, stem(entry.Name))
		}
	}
	if nearest := near.Word(stem(base), stems); nearest != "" &&
		near.Distance(stem(base), nearest, mostTypos) <= mostTypos {
		return folder + nearest + path.Ext(base)
	}
	return ""
}

// digitsOf tells a typo from the next in a series: "step-2.md" was not meant to be "step-1.md".
func digitsOf(name string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, name)
}

// containsText reports whether the page's text holds a path in exactly this case.
func (p *page) containsText(name string) bool {
	type containsTextKey struct{ file, name string }
	return unit.Memo(p.owner, containsTextKey{p.file.Path, name}, func() bool { return strings.Contains(p.text, name) })
}

func lastTwo(name string) string {
	last := max(strings.LastIndexByte(name, '/'), 0)
	return name[strings.LastIndexByte(name[:last], '/')+1:]
}

// inSkillNamed returns the FS path of a file in the nearest skill with a given folder name, or "".
func (f *finder) inSkillNamed(name, file string) string {
	for _, main := range f.owner.Namesakes(name + "/" + unit.SkillFile) {
		if target := f.at(path.Dir(main), file); target.Exists() {
			return target.Path
		}
	}
	return ""
}

// inSiblingSkill returns the FS path that a relative one has in a skill beside this one, or "".
func (f *finder) inSiblingSkill(name string) string {
	name = path.Clean(name)
	for _, found := range f.owner.Namesakes(name) {
		if holder := strings.TrimSuffix(found, "/"+name); holder != f.dir && path.Dir(holder) == path.Dir(f.dir) {
			return found
		}
	}
	return ""
}
