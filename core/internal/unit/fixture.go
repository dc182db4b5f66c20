package unit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// isFixture reports whether a folder is not meant to load as it stands: it is a blank to copy, or it
// lies among test data or retired work. Only the folders below the nearest one that the user named count.
func (d *discovery) isFixture(t *tree.Tree, folder string) bool {
	inFixtures := false
	for dir := folder; !d.roots[place{t, dir}]; dir = tree.Parent(dir) {
		if dir == "." {
			return false
		}
		if dir == folder && d.skills[place{t, dir}] != nil {
			inFixtures = isBlankSkill(dir)
		} else {
			inFixtures = inFixtures || d.holdsFixtures(t, dir)
		}
	}
	return inFixtures
}

// isBlankSkill reports whether a skill's folder is named as a starting point, like "skill-template".
// In a host's folder even that one loads.
func isBlankSkill(dir string) bool {
	words := strings.FieldsFunc(strings.ToLower(path.Base(dir)), func(r rune) bool { return r == '-' || r == '_' })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "skill" || word == "new" })
	isBlank := len(words) == 1 && slices.Contains([]string{"template", "templates", "skeleton", "boilerplate"}, words[0])
	return (isBlank || strings.Contains(path.Base(dir), "{{")) && !IsHostFolder(tree.Parent(dir))
}

// holdsFixtures reports whether a folder's name says that the units below it are not in use.
func (d *discovery) holdsFixtures(t *tree.Tree, dir string) bool {
	if d.skills[place{t, dir}] != nil {
		return false
	}
	switch parent := tree.Parent(dir); strings.Trim(path.Base(dir), "._") {
	case "testdata", "test-fixtures", "archive", "archived", "deprecated":
		return true
	case "fixtures":
		return path.Base(dir) == "__fixtures__" || slices.Contains([]string{"evals", "e2e", "spec"}, path.Base(parent))
	case "test", "tests":
		// Directly in a skills folder, the word is a category of skills.
		return path.Base(parent) != "skills"
	case "templates", "assets":
		return d.skills[place{t, parent}] != nil
	}
	return false
}
