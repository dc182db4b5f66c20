package unit

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

const (
	// maxIndexedFolders bounds the search of a repository that is far larger than its skills.
	maxIndexedFolders = 200_000
	// maxNamesakes is how many paths with the same ending are tried, the nearest first.
	maxNamesakes = 16
	// positionBits holds maxIndexedFolders, and leaves a hash too long to collide by chance.
	positionBits = 18
)

var indexSeed = maphash.MakeSeed()

// index finds a repository's paths by their last two parts.
type index struct {
	folders []string // sorted
	// paths are sorted values of [indexKey]. As plain numbers they sort quickly, and the collector skips them.
	paths []uint64
	// skills holds the folder names of the skills.
	skills map[string]bool
}

// indexKey puts a hash of a path's last two parts above the position of its folder.
func indexKey(dir, name string, position int) uint64 {
	hash := maphash.Comparable(indexSeed, [2]string{path.Base(dir), name})
	return hash<<positionBits | uint64(position)
}

// index is built on first use, which most checks never come to.
func (l *Location) index() *index {
	type repoKey string
	return tree.Cached(l.Tree, repoKey(l.Repo), func() *index {
		all := &index{folders: []string{l.Repo}, skills: map[string]bool{}}
		for i := 0; i < len(all.folders); i++ {
			entries, _ := l.Tree.List(all.folders[i])
			for _, entry := range entries {
				if entry.Type.IsDir() && isIndexed(entry) && len(all.folders) < maxIndexedFolders {
					all.folders = append(all.folders, entry.PathIn(all.folders[i]))
				}
			}
		}
		slices.Sort(all.folders)
		for position, dir := range all.folders {
			entries, _ := l.Tree.List(dir)
			for _, entry := range entries {
				if !isIndexed(entry) {
					continue
				}
				all.paths = append(all.paths, indexKey(dir, entry.Name, position))
				if entry.Name == SkillFile {
					all.skills[path.Base(dir)] = true
				}
			}
		}
		slices.Sort(all.paths)
		return all
	})
}

func isIndexed(entry tree.Entry) bool { return !entry.IsLink() && !PassedOver(entry.Name) }

// HasSkillNamed reports whether the repository has a skill in a folder of that name.
func (l *Location) HasSkillNamed(folder string) bool { return l.index().skills[folder] }

// Namesakes returns the paths in the repository that end in a relative one, the nearest first.
func (l *Location) Namesakes(ending string) []string {
	all, parent, name := l.index(), tree.Parent(ending), path.Base(ending)
	here, _ := slices.BinarySearch(all.folders, l.Dir)
	key := indexKey(parent, name, here)
	at, _ := slices.BinarySearch(all.paths, key)
	var found []string
	for _, candidate := range all.paths[max(0, at-maxNamesakes/2):min(len(all.paths), at+maxNamesakes/2)] {
		dir := all.folders[candidate%(1<<positionBits)]
		above, ends := strings.CutSuffix(dir, parent)
		if candidate>>positionBits == key>>positionBits && ends && (above == "" || above[len(above)-1] == '/') {
			found = append(found, tree.Join(dir, name))
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return distance(l.Dir, a) - distance(l.Dir, b) })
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
