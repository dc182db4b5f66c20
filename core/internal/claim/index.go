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

// index maps the last two parts of each path in a repository to the sorted paths that end so. It
// is built only once a path is about to be reported.
type index map[string][]string

func (f *finder) index() index {
	type indexKey string
	return tree.Cached(f.tree, indexKey(f.repo), func() index {
		paths := index{}
		queue := []string{f.repo}
		for i := 0; i < len(queue) && i < maxIndexedFolders; i++ {
			entries, _ := f.tree.List(queue[i])
			for _, entry := range entries {
				if entry.IsLink() || skill.PassedOver(entry.Name) {
					continue
				}
				name := tree.Join(queue[i], entry.Name)
				paths[lastTwo(name)] = append(paths[lastTwo(name)], name)
				if entry.Type.IsDir() {
					queue = append(queue, name)
				}
			}
		}
		for _, names := range paths {
			slices.Sort(names)
		}
		return paths
	})
}

func lastTwo(name string) string {
	last := max(strings.LastIndexByte(name, '/'), 0)
	return name[strings.LastIndexByte(name[:last], '/')+1:]
}

// namesakes returns the paths in the repository that end in a relative one, the nearest first.
func (f *finder) namesakes(ending string) []string {
	all := f.index()[lastTwo(ending)]
	if len(all) == 0 {
		return nil
	}
	at, _ := slices.BinarySearch(all, f.dir+"/")
	found := slices.Clone(all[max(0, at-maxNamesakes/2):min(len(all), at+maxNamesakes/2)])
	found = slices.DeleteFunc(found, func(name string) bool { return !strings.HasSuffix("/"+name, "/"+ending) })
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
