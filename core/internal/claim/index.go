package claim

import (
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

// indexed is a path in a repository, with its last two parts.
type indexed struct{ ending, path string }

func compareIndexed(a, b indexed) int {
	if order := strings.Compare(a.ending, b.ending); order != 0 {
		return order
	}
	return strings.Compare(a.path, b.path)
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
				name := tree.Join(queue[i], entry.Name)
				paths = append(paths, indexed{lastTwo(name), name})
				if entry.Type.IsDir() {
					queue = append(queue, name)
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
	all, key := f.index(), lastTwo(ending)
	at, _ := slices.BinarySearchFunc(all, indexed{key, f.dir + "/"}, compareIndexed)
	var found []string
	for _, candidate := range all[max(0, at-maxNamesakes/2):min(len(all), at+maxNamesakes/2)] {
		if above, ends := strings.CutSuffix(candidate.path, ending); candidate.ending == key && ends && (above == "" || above[len(above)-1] == '/') {
			found = append(found, candidate.path)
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
			if name, isSkill := strings.CutSuffix(entry.ending, "/"+skill.FileName); isSkill {
				names[name] = true
			}
		}
		return names
	})
}
