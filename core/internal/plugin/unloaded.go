package plugin

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// findUnloaded reports components that stand where the loader does not look.
func (l *loader) findUnloaded() {
	if l.Format.isShallow && !l.lists("skills") {
		l.findNestedSkills()
	}
	if l.Format != claudeCode {
		return
	}
	l.findMisplaced()
	l.findReplaced("agents", l.Agents)
	l.findReplaced("commands", l.Commands)
	l.findStraySkills()
}

// lists reports whether a declaration picks paths for a key, other than the usual folder alone.
// What an author leaves out of such a list is taken to be left out on purpose.
func (l *loader) lists(key string) bool {
	for _, d := range l.declarations {
		for _, item := range d.value.Get(key).AsList() {
			if path.Clean(item.Text) != key {
				return true
			}
		}
	}
	return false
}

// isParked reports whether a folder's name says that its skills are not meant to load.
func isParked(dir string) bool {
	name := strings.TrimSuffix(strings.ToLower(path.Base(dir)), ".md")
	word := strings.Trim(strings.NewReplacer("skills", "", "skill", "").Replace(name), "-_.")
	return strings.ContainsAny(path.Base(dir)[:1], "._") || slices.Contains([]string{
		"archive", "archived", "deprecated", "disabled", "draft", "drafts", "examples", "template", "templates",
	}, word)
}

func (l *loader) findNestedSkills() {
	root := l.plugin.resolve("skills")
	if root.Kind != tree.Dir || l.isSkill(root.Path) {
		return
	}
	l.findMisnamedSkills(root.Path)
	loaded := map[string]bool{}
	for _, dir := range l.Skills {
		loaded[dir] = true
	}
	// A skill that a command reads by its path is kept from the loader on purpose.
	prompts := sync.OnceValue(l.promptText)
	for _, group := range l.folders(root.Path) {
		if l.isSkill(group) || isParked(group) || l.isOwnPlugin(group) {
			continue
		}
		lost := slices.DeleteFunc(l.folders(group), func(dir string) bool {
			return !l.isSkill(dir) || loaded[dir] || l.isOwnPlugin(dir)
		})
		folder := tree.Rel(l.plugin.Dir, group)
		if len(lost) == 0 || strings.Contains(prompts(), folder+"/") {
			continue
		}
		suggestion := "move each skill directly into the skills folder"
		if l.Format == claudeCode {
			suggestion += ", or list " + diag.Quote("./"+folder) + ` under "skills" in the manifest`
		}
		l.report(tree.Join(lost[0], "SKILL.md"), Problem{
			Fault: Unloaded, Effect: Effect{Loses, "does not look there"}, Claim: folder, Suggestion: suggestion,
			Message: diag.Quote(folder) + " holds " + diag.Count(len(lost), "skill") + " one level too deep",
		})
	}
}

// maxPromptBytes bounds each file that is searched for the path of a skill, and all of them together.
const maxPromptBytes = 2 << 20

func (l *loader) promptText() string {
	var all strings.Builder
	for _, file := range slices.Concat(l.Commands, l.Agents) {
		if all.Len() < maxPromptBytes {
			text, _ := l.plugin.Tree.Read(file, maxPromptBytes)
			all.WriteString(text)
		}
	}
	return all.String()
}

// isOwnPlugin reports whether a folder inside the plugin is also installed by itself.
func (l *loader) isOwnPlugin(dir string) bool {
	return mayHoldManifest(l.plugin.Tree, dir) || isListed(l.plugin.Tree, l.plugin.Repo, dir)
}

// findStraySkills reports the skills of a plugin that would otherwise load nothing at all.
func (l *loader) findStraySkills() {
	if len(l.Skills)+len(l.Agents)+len(l.Commands)+len(l.Actions)+len(l.problems) > 0 {
		return
	}
	lost := slices.DeleteFunc(l.folders(l.plugin.Dir), func(dir string) bool {
		return !l.isSkill(dir) || isParked(dir) || l.isOwnPlugin(dir)
	})
	if len(lost) > 0 {
		l.report(tree.Join(lost[0], "SKILL.md"), Problem{
			Fault: Unloaded, Effect: Effect{Loses, "loads nothing from it"}, Claim: "skills",
			Message:    "the plugin has " + diag.Count(len(lost), "skill") + " in its root and no skills folder",
			Suggestion: `move each into a skills folder, or list it under "skills"`,
		})
	}
}

// findMisnamedSkills reports the files in a skills folder that have a skill's frontmatter and are no SKILL.md.
func (l *loader) findMisnamedSkills(root string) {
	t := l.plugin.Tree
	entries, _ := t.List(root)
	for _, entry := range entries {
		name, at := strings.TrimSuffix(entry.Name, ".md"), tree.Join(root, entry.Name)
		_, hasFolder := t.Lookup(root, name)
		switch {
		case isParked(at) || l.seen[visit{commands, root}] || l.seen[visit{commands, at}]:
		case entry.Type.IsDir():
			if _, isSkill := t.LookupFolded(at, "SKILL.md"); !isSkill {
				l.reportMisnamed(at, name, name+".md", "SKILLS.md", "README.md")
			}
		case !hasFolder && !IsReadme(at):
			l.reportMisnamed(root, name, entry.Name)
		}
	}
}

// reportMisnamed reports the first of some files in dir that has a skill's frontmatter.
func (l *loader) reportMisnamed(dir, skill string, names ...string) {
	for _, name := range names {
		entry, ok := l.plugin.Tree.LookupFolded(dir, name)
		if !ok || !entry.Type.IsRegular() {
			continue
		}
		file := tree.Join(dir, entry.Name)
		text, _ := l.plugin.Tree.Read(file, maxPromptBytes)
		front := frontmatter.Parse(diag.NewSource(text).Text)
		if front.Text("name") != "" && front.Text("description") != "" {
			l.report(file, Problem{
				Fault: Unloaded, Effect: Effect{Loses, "does not find it"}, Claim: entry.Name,
				Message:    "the skill is not a SKILL.md in a folder of its own",
				Suggestion: "move it to " + diag.Quote("skills/"+skill+"/SKILL.md"),
			})
			return
		}
	}
}
