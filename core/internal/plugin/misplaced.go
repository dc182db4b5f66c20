package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// wrongPlaces are where authors put what Claude Code reads at another place, by its key and that place.
var wrongPlaces = []struct {
	role       role
	key, right string
	wrong      []string
}{
	{skills, "skills", "skills", []string{".claude-plugin/skills", "skill"}},
	{commands, "commands", "commands", []string{".claude-plugin/commands"}},
	{agents, "agents", "agents", []string{".claude-plugin/agents"}},
	{hooks, "hooks", "hooks/hooks.json", []string{
		".claude-plugin/hooks/hooks.json", ".claude-plugin/hooks.json", "hooks.json",
	}},
	{mcpServers, "mcpServers", ".mcp.json", []string{".claude-plugin/.mcp.json", ".claude-plugin/mcp.json", "mcp.json"}},
}

func (l *loader) findMisplaced() {
	for _, place := range wrongPlaces {
		if l.lists(place.key) || place.role != skills && l.plugin.resolve(place.right).Exists() {
			continue
		}
		for _, wrong := range place.wrong {
			// Outside .claude-plugin, the place may be right for another host or an installer.
			if !strings.HasPrefix(wrong, ".claude-plugin/") && (l.hasOtherManifest() || l.isSkill(l.plugin.Dir)) {
				continue
			}
			if target := l.plugin.resolve(wrong); target.Path == tree.Join(l.plugin.Dir, wrong) {
				l.reportMisplaced(l.firstFile(place.role, target), wrong, "move it to "+diag.Quote(place.right))
			}
		}
	}
}

func (l *loader) reportMisplaced(file, place, suggestion string) {
	if file != "" {
		l.report(file, Problem{
			Fault: Unloaded, Effect: Effect{Loses, "does not find it"}, Claim: place, Suggestion: suggestion,
			Message: diag.Quote(place) + " is neither a usual place in a plugin nor listed in the manifest",
		})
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
		if files := markdownFiles(l.plugin.Tree, l.plugin.Repo, target); len(files) > 0 {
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
	files := slices.DeleteFunc(markdownFiles(l.plugin.Tree, l.plugin.Repo, folder), IsReadme)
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
