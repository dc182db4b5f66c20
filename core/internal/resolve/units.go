package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/claim"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// reading is what several rules read of one Markdown file, each in turn.
type reading struct {
	file     *unit.File
	mentions []*claim.Mention
	isListed bool
	page     *prose.Page
}

// read keeps only the latest file, which lets the earlier ones go.
func read(u *unit.Unit, file *unit.File) *reading {
	type readingKey struct{}
	latest := unit.Memo(u, readingKey{}, func() *reading { return &reading{} })
	if latest.file != file {
		*latest = reading{file: file}
	}
	return latest
}

// Mentions is [claim.In], shared by the rules that ask about one file.
func Mentions(u *unit.Unit, file *unit.File) []*claim.Mention {
	latest := read(u, file)
	if !latest.isListed {
		latest.mentions, latest.isListed = claim.In(u, file), true
	}
	return latest.mentions
}

// Page returns the prose of a Markdown file that parses.
func Page(u *unit.Unit, file *unit.File) *prose.Page {
	latest := read(u, file)
	if latest.page == nil {
		latest.page = prose.Read(file.Text().Text, file.Markdown())
	}
	return latest.page
}

// IsProjects reports whether a unit was written for the repository that it is in, and so speaks of
// that repository's files and tasks. Any other unit speaks of its user's project.
func IsProjects(u *unit.Location) bool {
	switch u.Kind {
	case unit.Instructions:
		return true
	case unit.Skill:
		return IsInHostFolder(u) && !IsInstalled(u)
	default:
		return strings.Contains("/"+tree.Rel(u.Repo, u.Dir)+"/", "/.claude/")
	}
}

// IsInHostFolder reports whether a host loads a skill from its repository, directly or by a symlink.
func IsInHostFolder(u *unit.Location) bool {
	return unit.IsProjectSkill(u.Repo, u.Dir) ||
		slices.ContainsFunc(u.Aliases, func(alias unit.Alias) bool { return unit.IsProjectSkill(u.Repo, alias.Dir) })
}

// IsInstalled reports whether an installer's record says that a skill came from another repository.
func IsInstalled(u *unit.Location) bool {
	if u.Kind != unit.Skill || !IsInHostFolder(u) {
		return false
	}
	type lockKey string
	return tree.Cached(u.Tree, lockKey(u.Repo), func() map[string]bool {
		installed := map[string]bool{}
		lock, _ := jsondoc.Parse(Text(u.Tree, u.Repo, tree.Join(u.Repo, "skills-lock.json")))
		for _, skill := range lock.Get("skills").Fields {
			installed[skill.Key] = skill.Value.TextOf("sourceType") != "local"
		}
		return installed
	})[u.Folder()]
}

// IsRequired reports whether a skill declares a package with a Python module's name, in a list of
// requirements or in the script's own metadata.
func IsRequired(u *unit.Unit, script *unit.File, module string) bool {
	name, _, _ := strings.Cut(module, ".")
	_, metadata, _ := strings.Cut(script.Text().Text, "# /// script")
	metadata, _, _ = strings.Cut(metadata, "# ///")
	if MentionsName(metadata, name) {
		return true
	}
	return slices.ContainsFunc(u.Files(), func(file *unit.File) bool {
		base := path.Base(file.Path)
		if base != "pyproject.toml" && (!strings.HasPrefix(base, "requirements") || path.Ext(base) != ".txt") {
			return false
		}
		for line := range strings.Lines(strings.ToLower(Text(u.Tree, u.Repo, file.Path))) {
			line = strings.TrimLeft(strings.TrimPrefix(line, "dependencies = ["), " \t\"'")
			required := line[:nameLength(line)]
			isKey := strings.HasPrefix(line[len(required):], " = ")
			if strings.ReplaceAll(required, "-", "_") == strings.ToLower(name) && !isKey {
				return true
			}
		}
		return false
	})
}
