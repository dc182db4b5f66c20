package unit

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// loadedFiles returns the files of a plugin that a host reads or runs, less the agents and commands.
// A plugin is often a whole repository, whose tests and pages for people are nobody's instructions.
func (u *Unit) loadedFiles() []*File {
	files, seen := []*File{u.Main}, map[string]bool{u.Main.Path: true, u.Main.Target.Path: true}
	for _, name := range loadedPaths(u.AsPlugin()) {
		below := []*File{u.File(name)}
		if below[0].Target.Kind == tree.Dir {
			below = u.collect(nil, name, func(folder string) bool { return PassedOver(folder) || isForPeople(folder) })
		}
		for _, file := range below {
			if !seen[file.Path] && u.KindOfFile(file) == Plugin && !plugin.IsReadme(file.Path) {
				seen[file.Path], files = true, append(files, file)
			}
		}
	}
	return files
}

func isForPeople(folder string) bool {
	return slices.Contains([]string{"test", "tests", "__tests__", "testdata", "fixtures", "docs"}, folder)
}

// loadedPaths returns the real files and folders in a plugin that its loaders read, and those that its
// hooks, servers, agents, commands and skills reach. A script's whole folder counts, since it may import
// its neighbours.
func loadedPaths(p *plugin.Plugin) []string {
	type loadedKey *plugin.Plugin
	return tree.Cached(p.Tree, loadedKey(p), func() []string {
		named := map[string]bool{"hooks": true}
		for _, action := range p.Actions() {
			noteRootPaths(named, action.Line())
		}
		if hasMoreToLoad(p) {
			notePromptPaths(named, p)
		}
		paths := slices.Concat(p.Settings(), p.Others())
		for name := range named {
			if target := p.Tree.Resolve(p.Repo, p.Dir, name); target.Exists() {
				paths = append(paths, target.Path)
			}
		}
		paths = slices.DeleteFunc(paths, func(name string) bool {
			if name == p.Dir || !tree.Within(p.Dir, name) {
				return true
			}
			owner := ownerOf(Spot{p.Tree, name, p.Repo})
			return owner != p.Dir && owner != "" && tree.Within(p.Dir, owner) || path.Base(name) == "GEMINI.md"
		})
		slices.Sort(paths)
		return slices.Compact(paths)
	})
}

// hasMoreToLoad reports whether a plugin has any file beyond its prompts, skills and settings.
// Most have none, which spares reading each prompt for the paths in it.
func hasMoreToLoad(p *plugin.Plugin) bool {
	isKnown := map[string]bool{}
	// A loaded folder such as bin is not among these: only a path in a prompt brings in its dist or tests.
	for _, name := range slices.Concat(p.Settings(), p.Agents(), p.Commands(), p.Skills()) {
		isKnown[name] = true
	}
	for folders := []string{p.Dir}; len(folders) > 0; folders = folders[1:] {
		entries, _ := p.Tree.List(folders[0])
		for _, entry := range entries {
			switch name := tree.Join(folders[0], entry.Name); {
			case isKnown[name] || entry.Type.IsRegular() && plugin.IsReadme(name):
			case entry.Type.IsDir() && !PassedOver(entry.Name):
				folders = append(folders, name)
			default:
				return true
			}
		}
	}
	return false
}

func notePromptPaths(named map[string]bool, p *plugin.Plugin) {
	prompts := slices.Concat(p.Agents(), p.Commands())
	for _, skill := range p.Skills() {
		prompts = append(prompts, p.Tree.Resolve(p.Repo, skill, SkillFile).Path)
	}
	for _, file := range prompts {
		text, _ := p.Tree.Read(file, maxMarkdownBytes)
		noteRootPaths(named, text)
	}
}

// noteRootPaths notes each script's folder, and each other file, that text reaches through a variable for
// the plugin's root.
func noteRootPaths(named map[string]bool, text string) {
	for _, variable := range []string{"PLUGIN_ROOT", "extensionPath"} {
		for rest := text; literal.Contains(rest, variable); {
			_, after, _ := strings.Cut(rest, variable)
			rest = strings.TrimLeft(strings.TrimPrefix(after, ":-."), `}"`)
			end := strings.IndexAny(rest, " \t\n`'\"()[]<>*,;:|$\\")
			if end < 0 {
				end = len(rest)
			}
			name, isPath := strings.CutPrefix(strings.TrimRight(rest[:end], "."), "/")
			if rest = rest[end:]; !isPath || name == "" {
				continue
			}
			named[name] = true
			if folder := path.Dir(name); !isMarkdown(name) && path.Ext(name) != "" && !PassedOver(path.Base(folder)) {
				named[folder] = true
			}
		}
	}
}
