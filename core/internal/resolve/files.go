// Package resolve says what a name other than a plain path stands for: a script's import, a flag
// of its parser, a task of a manifest, a file of an npm package. It runs nothing.
package resolve

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxIndexedFolders bounds the search of one repository. It goes level by level, so that only the
// deepest folders of a huge one are left out.
const maxIndexedFolders = 20_000

// Named returns the FS paths of the files, folders and symlinks in a repository that have one of
// some names, the shallowest of each name first. Dependencies and build output are left out.
func Named(t *tree.Tree, repo string, names ...string) []string {
	type indexKey string
	foldersWith := tree.Cached(t, indexKey(repo), func() map[string][]string { return index(t, repo) })
	var found []string
	for _, name := range names {
		for _, folder := range foldersWith[name] {
			found = append(found, tree.Join(folder, name))
		}
	}
	return found
}

func index(t *tree.Tree, repo string) map[string][]string {
	foldersWith := map[string][]string{}
	folders := []string{repo}
	for i := 0; i < min(len(folders), maxIndexedFolders); i++ {
		entries, _ := t.List(folders[i])
		for _, entry := range entries {
			foldersWith[entry.Name] = append(foldersWith[entry.Name], folders[i])
			if entry.Type.IsDir() && !unit.PassedOver(entry.Name) {
				folders = append(folders, entry.PathIn(folders[i]))
			}
		}
	}
	return foldersWith
}

// Exists reports whether something is at an FS path in a repository, or may be: only a path that is
// known to be missing does not exist.
func Exists(t *tree.Tree, repo, name string) bool {
	return t.Resolve(repo, repo, tree.Rel(repo, name)).Kind != tree.Missing
}

// maxTextBytes is the largest script or manifest that is read.
const maxTextBytes = 2 << 20

// Text returns the file at an FS path in a repository with plain line endings, or "".
func Text(t *tree.Tree, repo, name string) string {
	text, _ := readText(t, repo, name)
	return text
}

// readText fails on a file that is missing, too large, binary or UTF-16.
func readText(t *tree.Tree, repo, name string) (text string, isRead bool) {
	target := t.Resolve(repo, repo, tree.Rel(repo, name))
	if target.Kind != tree.File {
		return "", false
	}
	raw, err := t.Read(target.Path, maxTextBytes)
	if err != nil || strings.Contains(raw, "\x00") {
		return "", false
	}
	return diag.NewSource(raw).Text, true
}

// IsAbove reports whether a file's folder, or one above it, has an entry with one of some names.
func IsAbove(file unit.Spot, names ...string) bool {
	return slices.ContainsFunc(FoldersUp(file.Repo, tree.Parent(file.Path)), func(folder string) bool {
		return slices.ContainsFunc(names, func(name string) bool {
			_, found := file.Tree.Lookup(folder, name)
			return found
		})
	})
}

// FoldersUp returns a folder and those above it, up to the repository's root.
func FoldersUp(repo, dir string) []string {
	folders := []string{dir}
	for dir != repo && dir != "." {
		dir = tree.Parent(dir)
		folders = append(folders, dir)
	}
	return slices.Clip(folders)
}
