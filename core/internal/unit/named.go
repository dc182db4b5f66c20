package unit

import (
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Named returns the skills whose folder or declared name is name, in the [UsualFolders]. One that is
// linked into several counts once. home may be empty.
func Named(t *tree.Tree, home, name string) []*Location {
	is := func(other string) bool { return norm.NFC.String(other) == norm.NFC.String(name) }
	return slices.DeleteFunc(usualSkills(t, home), func(location *Location) bool {
		return !slices.ContainsFunc(namesOf(location), is)
	})
}

// Names returns every name that [Named] would find.
func Names(t *tree.Tree, home string) []string {
	return slices.Concat(Parallel(usualSkills(t, home), namesOf)...)
}

func namesOf(location *Location) []string {
	names := []string{location.Folder(), Open(location).Name()}
	for _, alias := range location.Aliases {
		names = append(names, path.Base(alias.Dir))
	}
	return names
}

func usualSkills(t *tree.Tree, home string) []*Location {
	found, err := Discover(t, UsualFolders(t, home), nil)
	if err != nil {
		return nil
	}
	return found.Skills
}

// UsualFolders returns those that exist of ./skills and the hosts' project and user folders.
func UsualFolders(t *tree.Tree, home string) (folders []string) {
	for _, folder := range possibleFolders(t, home) {
		if target, err := t.Real(folder); err == nil && target.Kind == tree.Dir && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// possibleFolders follows the hosts, which look for a project's skills up to the repository's root.
func possibleFolders(t *tree.Tree, home string) []string {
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
