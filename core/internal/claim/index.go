package claim

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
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

// index is built only once a path is about to be reported.
func (f *finder) index() *index {
	type repoKey string
	return tree.Cached(f.tree, repoKey(f.repo), func() *index {
		all := &index{folders: []string{f.repo}, skills: map[string]bool{}}
		for i := 0; i < len(all.folders); i++ {
			entries, _ := f.tree.List(all.folders[i])
			for _, entry := range entries {
				if entry.Type.IsDir() && isIndexed(entry) && len(all.folders) < maxIndexedFolders {
					all.folders = append(all.folders, tree.Join(all.folders[i], entry.Name))
				}
			}
		}
		slices.Sort(all.folders)
		for position, dir := range all.folders {
			entries, _ := f.tree.List(dir)
			for _, entry := range entries {
				if !isIndexed(entry) {
					continue
				}
				all.paths = append(all.paths, indexKey(dir, entry.Name, position))
				if entry.Name == unit.SkillFile {
					all.skills[path.Base(dir)] = true
				}
			}
		}
		slices.Sort(all.paths)
		return all
	})
}

func isIndexed(entry tree.Entry) bool { return !entry.IsLink() && !unit.PassedOver(entry.Name) }

func lastTwo(name string) string {
	last := max(strings.LastIndexByte(name, '/'), 0)
	return name[strings.LastIndexByte(name[:last], '/')+1:]
}

// namesakes returns the paths in the repository that end in a relative one, the nearest first.
func (f *finder) namesakes(ending string) []string {
	all, parent, name := f.index(), tree.Parent(ending), path.Base(ending)
	here, _ := slices.BinarySearch(all.folders, f.dir)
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
	for _, main := range f.namesakes(name + "/" + unit.SkillFile) {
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
