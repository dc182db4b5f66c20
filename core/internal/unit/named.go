package unit

import (
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Named returns the skills whose folder or declared name is name, in ./skills and in the hosts'
// project and user folders. One that is linked into several counts once. home may be empty.
func Named(t *tree.Tree, home, name string) []*Location {
	folders := slices.DeleteFunc(usualFolders(t, home), func(folder string) bool {
		target, err := t.Real(folder)
		return err != nil || target.Kind != tree.Dir
	})
	found, err := Discover(t, folders, nil)
	if err != nil {
		return nil
	}
	is := func(other string) bool { return norm.NFC.String(other) == norm.NFC.String(name) }
	return slices.DeleteFunc(found.Skills, func(location *Location) bool {
		isAlias := slices.ContainsFunc(location.Aliases, func(alias Alias) bool { return is(path.Base(alias.Dir)) })
		return !isAlias && !is(location.Folder()) && !is(Open(location).Name())
	})
}

// usualFolders follows the hosts, which look for a project's skills up to the repository's root.
func usualFolders(t *tree.Tree, home string) []string {
	folders, roots := []string{tree.Join(t.WorkDir, "skills")}, []string{t.WorkDir}
	for dir, repo := t.WorkDir, RepositoryOf(t, t.WorkDir); dir != repo; {
		dir = path.Dir(dir)
		roots = append(roots, dir)
	}
	if home != "" {
		roots = append(roots, home)
	}
	for _, root := range roots {
		for _, hostHome := range append([]string{".config/opencode"}, hostHomes...) {
			for _, base := range []string{"skills", "skill"} {
				if folder := path.Join(root, hostHome, base); IsHostFolder(folder) {
					folders = append(folders, folder)
				}
			}
		}
	}
	return folders
}
