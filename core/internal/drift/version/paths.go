package version

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// pathSet holds clean FS paths. Its look-ups take time by the depth of a path and not by the size of the
// set, which a pattern such as skills/* makes as large as the collection.
type pathSet map[string]bool

// around returns the paths of the set that are a path or lie above it, the outermost first.
func (s pathSet) around(name string) (found []string) {
	for ; ; name = tree.Parent(name) {
		if s[name] {
			found = append(found, name)
		}
		if name == "." {
			slices.Reverse(found)
			return found
		}
	}
}

// Folders returns the folders of some versions, and every folder above those.
func Folders(versions []*Version) map[string]bool {
	folders := map[string]bool{}
	for _, v := range versions {
		for dir := v.Dir; !folders[dir]; dir = tree.Parent(dir) {
			folders[dir] = true
		}
	}
	return folders
}
