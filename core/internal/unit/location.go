// Package unit finds what can be checked, such as skills and plugins, and holds the parsed model of one.
package unit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// SkillFile is the file that makes a folder a skill.
const SkillFile = "SKILL.md"

// Location is where a unit is. Its paths are real FS paths in Tree.
type Location struct {
	Kind Kind
	Tree *tree.Tree
	// Dir is the unit's folder or, if it is one file, the folder that holds it.
	Dir string
	// MainName is the main file's path from Dir. For a skill it is SkillFile, in the folder's own spelling.
	MainName string
	// Repo bounds everything that is read on the unit's behalf.
	Repo string
	// Plugin is the nearest folder at or above Dir with a plugin manifest, or empty.
	Plugin string
	// Root is set by an audit. A path or link then resolves from the skill or from there, and from
	// no other folder.
	Root string
	// Aliases are the other folders through which the skill was reached.
	Aliases []Alias
	// IsFixture marks a unit that is not meant to load as it stands: test data, a template or retired work.
	IsFixture bool
	// InSkill marks a unit whose files also belong to a skill that was found, which reads them.
	InSkill bool
}

// Alias is a symlink to a skill's folder, or a folder that holds only a symlink to its SKILL.md.
type Alias struct {
	Dir        string
	LinkedFile bool
}

// In returns the same location in a newer view of the files.
func (l *Location) In(t *tree.Tree) *Location {
	moved := *l
	moved.Tree = t
	return &moved
}

// Path is the unit's folder, or its one file, as reports show it.
func (l *Location) Path() string {
	if !l.Kind.IsFolder() {
		return l.Tree.Show(l.MainPath())
	}
	return l.Tree.Show(l.Dir)
}

// MainPath is the FS path of the unit's main file.
func (l *Location) MainPath() string { return tree.Join(l.Dir, l.MainName) }

// Folder is the name of the unit's folder. It is empty at the root of an archive or file system.
func (l *Location) Folder() string {
	if l.Dir == "." || l.Dir == l.Tree.Archive {
		return ""
	}
	return path.Base(l.Dir)
}

// hostHomes are the folders whose "skills" subfolder an agent host loads.
var hostHomes = []string{
	".agents", ".claude", ".codex", ".copilot", ".cursor", ".gemini", ".github", ".openclaw", ".opencode",
}

// IsHostFolder reports whether dir is one from which a host loads skills, like ".claude/skills".
func IsHostFolder(dir string) bool {
	home, base := path.Base(tree.Parent(dir)), path.Base(dir)
	if home == ".opencode" || strings.HasSuffix(tree.Parent(dir), ".config/opencode") {
		return base == "skills" || base == "skill"
	}
	return base == "skills" && slices.Contains(hostHomes, home)
}

// HostFolder returns the nearest host's skills folder above dir, or "".
func HostFolder(dir string) string {
	for dir != "." {
		if dir = tree.Parent(dir); IsHostFolder(dir) {
			return dir
		}
	}
	return ""
}

// pluginManifests mark the root of what a host installs as one unit.
var pluginManifests = []string{
	".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json",
	".github/plugin/plugin.json", "gemini-extension.json", "openclaw.plugin.json", "plugin.json",
}

func pluginOf(t *tree.Tree, repo, dir string) string {
	type manifestKey struct{ repo, dir string }
	for at := dir; ; at = tree.Parent(at) {
		hasManifest := func() bool {
			return slices.ContainsFunc(pluginManifests, func(name string) bool {
				return t.Resolve(repo, at, name).Kind == tree.File
			})
		}
		// Only the folders above a skill are asked about again.
		if at == dir && hasManifest() || at != dir && tree.Cached(t, manifestKey{repo, at}, hasManifest) {
			return at
		}
		if at == repo || at == "." {
			return listedPlugin(t, repo, dir)
		}
	}
}

// PassedOver reports whether a folder holds tools' output rather than anyone's skills.
func PassedOver(name string) bool {
	switch name {
	case ".git", "node_modules", "dist", "__pycache__", ".venv", "venv":
		return true
	}
	return false
}

// IsProjectSkill reports whether a folder lies where a host loads skills for one project, as in
// ".claude/skills". Any hidden folder counts, since new hosts keep appearing.
func IsProjectSkill(repo, dir string) bool {
	for ; tree.Within(repo, dir) && dir != repo && dir != "."; dir = tree.Parent(dir) {
		if home := tree.Parent(dir); path.Base(dir) == "skills" && home != repo && path.Base(home)[0] == '.' {
			return true
		}
	}
	return false
}
