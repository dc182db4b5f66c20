package claim

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/skill"
	"github.com/skillvet/skillvet/core/internal/tree"
)

const (
	// maxIndexedFolders bounds the search of a repository that is far larger than its skills.
	maxIndexedFolders = 200_000
	// maxNamesakes is how many paths with the same ending are tried, the nearest first.
	maxNamesakes = 16
)

// indexed is a path in a repository. It shares its strings with the tree's listings.
type indexed struct{ dir, name string }

// compareEndings orders paths by their last two parts.
func compareEndings(a, b indexed) int {
	if order := strings.Compare(a.name, b.name); order != 0 {
		return order
	}
	return strings.Compare(path.Base(a.dir), path.Base(b.dir))
}

func compareIndexed(a, b indexed) int {
	if order := compareEndings(a, b); order != 0 {
		return order
	}
	return strings.Compare(a.dir, b.dir)
}

// index returns every path in the repository, sorted by ending. It is built only once a path is
// about to be reported.
func (f *finder) index() []indexed {
	type indexKey string
	return tree.Cached(f.tree, indexKey(f.repo), func() []indexed {
		var paths []indexed
		queue := []string{f.repo}
		for i := 0; i < len(queue) && i < maxIndexedFolders; i++ {
			entries, _ := f.tree.List(queue[i])
			for _, entry := range entries {
				if entry.IsLink() || skill.PassedOver(entry.Name) {
					continue
				}
				paths = append(paths, indexed{queue[i], entry.Name})
				if entry.Type.IsDir() {
					queue = append(queue, tree.Join(queue[i], entry.Name))
				}
			}
		}
		slices.SortFunc(paths, compareIndexed)
		return paths
	})
}

func lastTwo(name string) string {
	last := max(strings.LastIndexByte(name, '/'), 0)
	return name[strings.LastIndexByte(name[:last], '/')+1:]
}

// namesakes returns the paths in the repository that end in a relative one, the nearest first.
func (f *finder) namesakes(ending string) []string {
	all, key := f.index(), indexed{tree.Parent(ending), path.Base(ending)}
	at, _ := slices.BinarySearchFunc(all, key, func(candidate, key indexed) int {
		return cmp.Or(compareEndings(candidate, key), strings.Compare(candidate.dir, f.dir))
	})
	var found []string
	for _, candidate := range all[max(0, at-maxNamesakes/2):min(len(all), at+maxNamesakes/2)] {
		if above, ends := strings.CutSuffix(candidate.dir, key.dir); candidate.name == key.name && ends && (above == "" || above[len(above)-1] == '/') {
			found = append(found, tree.Join(candidate.dir, candidate.name))
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return distance(f.dir, a) - distance(f.dir, b) })
	return found
}

// distance counts the folders climbed and entered on the way from a folder to a file, plus a constant.
func distance(dir, name string) int {
	shared := 0
	for i := 0; i < len(name) && (i < len(dir) && dir[i] == name[i] || i == len(dir) && name[i] == '/'); i++ {
		if name[i] == '/' {
			shared++
		}
	}
	return strings.Count(name, "/") - 2*shared
}

// inSkillNamed returns the FS path of a file in the nearest skill with a given folder name, or "".
func (f *finder) inSkillNamed(name, file string) string {
	for _, main := range f.namesakes(name + "/" + skill.FileName) {
		if target := f.at(path.Dir(main), file); target.Exists() {
			return target.Path
		}
	}
	return ""
}

// inSiblingSkill returns the FS path that a relative one has in a skill beside this one, or "".
func (f *finder) inSiblingSkill(name string) string {
	name = path.Clean(name)
	for _, found := range f.namesakes(name) {
		if holder := strings.TrimSuffix(found, "/"+name); holder != f.dir && path.Dir(holder) == path.Dir(f.dir) {
			return found
		}
	}
	return ""
}

// skillNames returns the folder names of the repository's skills.
func (f *finder) skillNames() map[string]bool {
	type namesKey string
	return tree.Cached(f.tree, namesKey(f.repo), func() map[string]bool {
		names := map[string]bool{}
		for _, entry := range f.index() {
			if entry.name == skill.FileName {
				names[path.Base(entry.dir)] = true
			}
		}
		return names
	})
}
