package unit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/literal"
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
			inFixtures = inFixtures || d.holdsFixtures(t, dir) || d.skills[place{t, dir}] == nil && isBlankFolder(dir)
		}
	}
	return inFixtures
}

// isBlankSkill reports whether a skill's folder is named as a starting point, like "skill-template".
// In a host's folder even that one loads.
func isBlankSkill(dir string) bool {
	words := wordsOfName(dir, "skill", "new")
	isBlank := len(words) == 1 && slices.Contains([]string{"template", "templates", "skeleton", "boilerplate"}, words[0])
	return (isBlank || strings.Contains(path.Base(dir), "{{")) && !IsHostFolder(tree.Parent(dir))
}

// isBlankFolder reports whether a folder above a skill is named as a starting point, like
// "skill-skeleton". A plain "templates" may be a catalogue of skills that are ready to install.
func isBlankFolder(dir string) bool {
	return strings.Contains(path.Base(dir), "skill") && isBlankSkill(dir) || strings.Contains(path.Base(dir), "{{")
}

// markCopies makes a fixture of each skill that only goes with another of its name: a translation
// among the documentation, or a part with no frontmatter that a build lays over the whole.
func (d *discovery) markCopies() {
	originals := map[place]bool{}
	var unsure []*Location
	for _, skill := range d.Skills {
		folders := d.foldersAbove(skill)
		switch {
		case len(skill.Aliases) > 0 || HostFolder(skill.Dir) != "" || isPluginsOwn(skill):
		case isInDocumentation(folders) || !slices.Contains(folders, "skills"):
			unsure = append(unsure, skill)
			continue
		}
		originals[place{skill.Tree, skill.Folder()}] = true
	}
	for _, skill := range unsure {
		if !originals[place{skill.Tree, skill.Folder()}] || skill.IsFixture {
			continue
		}
		if folders := d.foldersAbove(skill); isInDocumentation(folders) {
			skill.IsFixture = true
		} else if front := Open(skill).Main.Frontmatter(); front != nil && len(folders) > 0 {
			skill.IsFixture = front.Fault == frontmatter.Absent
		}
	}
}

// markSnapshots makes a fixture of each skill that is set aside, where no host loads it, under the
// name of a skill that is in use. Evaluations keep such copies to compare with.
func (d *discovery) markSnapshots() {
	inUse := map[place]bool{}
	var aside []*Location
	for _, skill := range d.Skills {
		switch {
		case skill.IsFixture:
		case len(skill.Aliases) == 0 && HostFolder(skill.Dir) == "" && isSetAside(d.foldersAbove(skill)):
			aside = append(aside, skill)
		default:
			inUse[place{skill.Tree, skill.Folder()}] = true
		}
	}
	for _, skill := range aside {
		if front := Open(skill).Main.Frontmatter(); front != nil {
			skill.IsFixture = inUse[place{skill.Tree, cmp.Or(front.Text("name"), skill.Folder())}]
		}
	}
}

// isSetAside takes the folders above a skill, the nearest first. In a skills folder most names are
// categories, but skill-creator puts its "NAME-workspace" beside the skill that it evaluates.
func isSetAside(folders []string) bool {
	skills := slices.Index(folders, "skills")
	if skills >= 0 {
		folders = folders[:skills]
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		return strings.HasSuffix(folder, "-workspace") || skills < 0 && (strings.HasPrefix(folder, ".") ||
			literal.InList("eval evals benchmark benchmarks results runs snapshot snapshots backup backups", folder))
	})
}

func isPluginsOwn(skill *Location) bool {
	return skill.Plugin != "" && tree.Parent(skill.Dir) == tree.Join(skill.Plugin, "skills")
}

// isInDocumentation leaves out the folders below "skills", where "docs" is a category.
func isInDocumentation(folders []string) bool {
	return slices.ContainsFunc(folders[slices.Index(folders, "skills")+1:], func(folder string) bool {
		return slices.Contains([]string{"docs", "doc", "i18n", "locales", "translations"}, folder)
	})
}

// foldersAbove returns the names of the folders from a skill up to the nearest one that the user named, without either.
func (d *discovery) foldersAbove(skill *Location) []string {
	var folders []string
	for dir := skill.Dir; dir != "." && !d.roots[place{skill.Tree, dir}]; {
		if dir = tree.Parent(dir); !d.roots[place{skill.Tree, dir}] {
			folders = append(folders, path.Base(dir))
		}
	}
	return folders
}

// holdsFixtures reports whether a folder's name says that the units below it are not in use.
func (d *discovery) holdsFixtures(t *tree.Tree, dir string) bool {
	if d.skills[place{t, dir}] != nil {
		return false
	}
	parent := tree.Parent(dir)
	switch strings.Trim(path.Base(dir), "._") {
	case "testdata", "test-fixtures":
		return true
	case "examples":
		return path.Base(parent) == "docs"
	case "fixtures", "test", "tests", "legacy":
		// Directly in a skills folder, the word is a category of skills.
		return path.Base(parent) != "skills"
	case "templates", "assets", "evals":
		return d.skills[place{t, parent}] != nil
	}
	words := wordsOfName(dir, "skills")
	return len(words) == 1 && literal.InList("archive archived deprecated retired", words[0]) ||
		slices.Contains(words, "fixtures") && !literal.InList("skills plugins", path.Base(parent))
}

// wordsOfName returns the words of a folder's name, less some.
func wordsOfName(dir string, dropped ...string) []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune("-_.", r) }
	words := strings.FieldsFunc(strings.ToLower(path.Base(dir)), isSeparator)
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(dropped, word) })
}
