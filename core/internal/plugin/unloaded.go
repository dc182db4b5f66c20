package plugin

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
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
	name := strings.ToLower(path.Base(dir))
	return strings.ContainsAny(name[:1], "._") || slices.Contains([]string{
		"archive", "archived", "deprecated", "disabled", "draft", "drafts", "examples", "template", "templates",
	}, name)
}

func (l *loader) findNestedSkills() {
	root := l.plugin.resolve("skills")
	if root.Kind != tree.Dir || l.isSkill(root.Path) {
		return
	}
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
	return mayHoldManifest(l.plugin.Tree, dir) || IsListed(l.plugin.Tree, l.plugin.Repo, dir)
}

// findMisplaced reports components inside .claude-plugin, which holds the manifests alone.
func (l *loader) findMisplaced() {
	for _, c := range claudeCode.components {
		if len(c.usual) == 0 || c.role == otherFiles || l.lists(c.key) || l.plugin.resolve(c.usual[0]).Exists() &&
			c.role != skills {
			continue
		}
		misplaced := ".claude-plugin/" + c.usual[0]
		target := l.plugin.resolve(misplaced)
		if !target.Exists() || target.Path != tree.Join(l.plugin.Dir, misplaced) {
			continue
		}
		if file := l.firstFile(c.role, target); file != "" {
			l.report(file, Problem{
				Fault: Unloaded, Effect: Effect{Loses, "does not look there"}, Claim: misplaced,
				Message:    diag.Quote(misplaced) + " is inside the manifest's folder",
				Suggestion: "move " + diag.Quote(c.usual[0]) + " to the plugin's root",
			})
		}
	}
}

// firstFile returns a file of a component that the loader has not found by another way, or "".
func (l *loader) firstFile(role role, target tree.Target) string {
	switch {
	case l.seen[visit{role, target.Path}]:
	case target.Kind == tree.File:
		return target.Path
	case role == skills:
		for _, dir := range l.folders(target.Path) {
			if l.isSkill(dir) && !l.plugin.resolve("skills/"+path.Base(dir)).Exists() {
				return tree.Join(dir, "SKILL.md")
			}
		}
	default:
		if files := MarkdownFiles(l.plugin.Tree, l.plugin.Repo, target); len(files) > 0 {
			return files[0]
		}
	}
	return ""
}

// findReplaced reports a usual folder that a key of the manifest turns off. As in Claude Code, a
// listing that reaches into the folder counts as a choice among its files.
func (l *loader) findReplaced(key string, loaded []string) {
	if l.Manifest == nil {
		return
	}
	field, folder := l.Manifest.Root.Field(key), l.plugin.resolve(key)
	if field == nil || len(field.Value.AsList()) == 0 || folder.Kind != tree.Dir {
		return
	}
	for _, item := range field.Value.AsList() {
		// A listing that is itself at fault has been reported, and may be meant for this folder.
		if tree.Within(key, path.Clean(item.Text)) || isBare(item.Text) || !l.plugin.resolve(item.Text).Exists() {
			return
		}
	}
	files := slices.DeleteFunc(MarkdownFiles(l.plugin.Tree, l.plugin.Repo, folder), IsReadme)
	if len(files) > 0 && !slices.Contains(loaded, files[0]) {
		l.report(l.Manifest.Path, Problem{
			Fault: Unloaded, Effect: Effect{Loses, "ignores the " + diag.Count(len(files), "file") + " in it"},
			Span: field.KeySpan, Claim: key, Message: diag.Quote(key) + " replaces the " + key + " folder",
			Suggestion: "list those files too, or delete the key",
		})
	}
}

// IsReadme reports whether a file among agents or commands is a page for people.
func IsReadme(file string) bool { return strings.HasPrefix(strings.ToUpper(path.Base(file)), "README") }
