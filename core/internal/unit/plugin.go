package unit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// AsPlugin returns the plugin that the unit is or belongs to, or nil if it is in none. A location may
// come from another version of the files, in which case the plugin can be empty.
func (l *Location) AsPlugin() *plugin.Plugin {
	if l.Plugin == "" {
		return nil
	}
	return plugin.ReadOrEmpty(l.Tree, l.Repo, l.Plugin)
}

// AsMarketplaces returns what each host makes of a marketplace's file. Hosts may share one by a symlink.
func (l *Location) AsMarketplaces() []*plugin.Marketplace {
	return slices.DeleteFunc(plugin.Marketplaces(l.Tree, l.Repo, l.Dir), func(market *plugin.Marketplace) bool {
		return market.Path != l.MainPath()
	})
}

// KindOfFile says whether one of a plugin's files is an Agent or a Command. For any other it is Plugin.
func (u *Unit) KindOfFile(file *File) Kind {
	type kindsKey struct{}
	kinds := Memo(u, kindsKey{}, func() map[string]Kind {
		kinds := map[string]Kind{}
		for _, name := range u.AsPlugin().Commands() {
			kinds[name] = Command
		}
		for _, name := range u.AsPlugin().Agents() {
			kinds[name] = Agent
		}
		return kinds
	})
	return cmp.Or(kinds[file.Target.Path], Plugin)
}

// shippedFiles returns all that is installed with a plugin, less its skills and the plugins inside
// it, which are units of their own. Where the plugin's folder is itself a skill, that skill has the
// other files.
func (u *Unit) shippedFiles() []*File {
	files := u.collectShipped(nil, u.Dir, "", true)
	if _, isSkill := u.Tree.Lookup(u.Dir, SkillFile); isSkill {
		settings := u.AsPlugin().Settings()
		for _, action := range u.AsPlugin().Actions() {
			settings = append(settings, action.File)
		}
		slices.Sort(settings)
		settings = slices.Compact(settings)
		files = slices.DeleteFunc(files, func(file *File) bool {
			return !slices.Contains(settings, file.Target.Path) && u.KindOfFile(file) == Plugin
		})
	}
	return files
}

func (u *Unit) collectShipped(files []*File, dir, prefix string, followsLinks bool) []*File {
	entries, _ := u.Tree.List(dir)
	for _, entry := range entries {
		at, name := tree.Join(dir, entry.Name), prefix+entry.Name
		target := u.Tree.Resolve(u.Repo, dir, entry.Name)
		switch {
		case entry.Name == ".git" && entry.Type.IsDir() && followsLinks:
			files = u.inGitFolder(files, at)
		case entry.Name == ".git" && (entry.Type.IsDir() || u.isGitLink(at)):
		case entry.Type.IsDir():
			if !u.isOwnUnit(at) {
				files = u.collectShipped(files, at, name+"/", followsLinks)
			}
		// An installer copies the folder that such a link leads to.
		case target.Kind == tree.Dir && followsLinks && !tree.Within(u.Dir, target.Path) &&
			!tree.Within(target.Path, u.Dir):
			if !u.isOwnUnit(target.Path) {
				files = u.collectShipped(files, target.Path, name+"/", false)
			}
		case followsLinks:
			files = append(files, u.File(at))
		default:
			files = append(files, NewFile(Spot{u.Tree, at, u.Repo}, name))
		}
	}
	return files
}

// isOwnUnit reports whether discovery takes a folder for a skill or a plugin.
func (u *Unit) isOwnUnit(dir string) bool {
	return u.isNestedSkill(dir) ||
		fromPassedOver(tree.Rel(u.Dir, dir)+"/") == "" && plugin.Read(u.Tree, u.Repo, dir) != nil
}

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
		paths := slices.Concat(p.Settings(), p.Others())
		if hasMoreToLoad(p, paths) {
			notePromptPaths(named, p)
		}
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

// hasMoreToLoad reports whether a plugin has any file beyond its prompts and what is loaded already.
// Most have none, which spares reading each prompt for the paths in it.
func hasMoreToLoad(p *plugin.Plugin, loaded []string) bool {
	isKnown := map[string]bool{}
	for _, name := range slices.Concat(loaded, p.Agents(), p.Commands(), p.Skills()) {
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
