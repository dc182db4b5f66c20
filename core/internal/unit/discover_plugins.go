package unit

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// OfKind returns the units of one kind other than Skill.
func (f *Found) OfKind(kind Kind) (locations []*Location) {
	for _, location := range f.Others {
		if location.Kind == kind {
			locations = append(locations, location)
		}
	}
	return locations
}

// addPackages adds the marketplaces and the plugin whose root is a folder.
func (d *discovery) addPackages(folder Spot, state walkState) {
	// Inside a skill, a manifest is one of the skill's templates unless a real marketplace lists it.
	if !state.inSkill {
		for _, market := range plugin.Marketplaces(folder.Tree, folder.Repo, folder.Path) {
			d.addMarketplace(folder, market)
		}
	}
	p := plugin.Read(folder.Tree, folder.Repo, folder.Path)
	if p == nil || state.inSkill && !slices.ContainsFunc(p.Entries, func(entry *plugin.Entry) bool {
		return d.others[place{folder.Tree, entry.Market.Path}] != nil
	}) {
		return
	}
	d.addPlugin(p)
	d.addPrompts(p, ".")
}

func (d *discovery) addMarketplace(root Spot, market *plugin.Marketplace) {
	// A marketplace that links to another host's is the same file.
	if tree.Within(market.Dir, market.Path) && !d.hidden(root.Path, market.Path) {
		d.addUnit(&Location{
			Kind: Marketplace, Tree: root.Tree, Dir: market.Dir, MainName: tree.Rel(market.Dir, market.Path), Repo: root.Repo,
		})
	}
}

func (d *discovery) addPlugin(p *plugin.Plugin) {
	location := &Location{Kind: Plugin, Tree: p.Tree, Dir: p.Dir, MainName: p.MainName(), Repo: p.Repo, Plugin: p.Dir}
	if !d.hidden(p.Dir, location.MainPath()) {
		d.addUnit(location)
	}
}

// addPrompts adds a plugin's agents and commands at or below a path, and reports whether it has any there.
func (d *discovery) addPrompts(p *plugin.Plugin, within string) (found bool) {
	add := func(kind Kind, files []string) {
		for _, file := range files {
			if tree.Within(within, file) && isPrompt(file) && !d.hidden(p.Dir, file) {
				found = true
				d.addUnit(&Location{
					Kind: kind, Tree: p.Tree, Dir: tree.Parent(file), MainName: path.Base(file), Repo: p.Repo, Plugin: p.Dir,
				})
			}
		}
	}
	add(Agent, p.Agents())
	add(Command, p.Commands())
	return found
}

// isPrompt leaves out the pages for people and the instruction files that stand among agents and commands.
func isPrompt(file string) bool {
	return !plugin.IsReadme(file) && !slices.Contains([]string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}, path.Base(file))
}

// hidden reports whether the configuration excludes a path, or a folder between it and top.
func (d *discovery) hidden(top, name string) bool {
	for ; name != top && name != "."; name = tree.Parent(name) {
		if d.excluded(name) {
			return true
		}
	}
	return false
}

// addAroundFolder adds what a folder inside a plugin holds of it.
func (d *discovery) addAroundFolder(folder Spot) {
	if d.skills[place{folder.Tree, folder.Path}] == nil {
		d.addAround(folder, folder.Path)
	}
}

// addAroundFile adds the marketplace, plugin, agent or command that a file is part of, if there is one.
func (d *discovery) addAroundFile(file Spot) bool {
	return d.addAround(Spot{file.Tree, tree.Parent(file.Path), file.Repo}, file.Path)
}

// addAround adds the units that start at or above a folder, and that have a file at or below name.
func (d *discovery) addAround(folder Spot, name string) (found bool) {
	t, repo := folder.Tree, folder.Repo
	// Outside git, a named folder is its own boundary, but its manifest may stand above it.
	for !hasGit(t, repo) && repo != "." && strings.HasSuffix(repo, "-plugin") && path.Base(repo)[0] == '.' {
		repo = tree.Parent(repo)
	}
	for dir := folder.Path; ; dir = tree.Parent(dir) {
		for _, market := range plugin.Marketplaces(t, repo, dir) {
			if tree.Within(name, market.Path) && dir != name {
				found = true
				d.addMarketplace(Spot{t, dir, repo}, market)
			}
		}
		if dir == repo || dir == "." {
			break
		}
	}
	p := plugin.Around(t, repo, folder.Path)
	if p == nil || p.Dir == name {
		return found
	}
	if d.addPrompts(p, name) || slices.ContainsFunc(loadedPaths(p), func(loaded string) bool {
		return tree.Within(name, loaded) || tree.Within(loaded, name)
	}) {
		d.addPlugin(p)
		return true
	}
	return found
}

// promptFolders are where hosts look for a project's or a user's own agents and commands.
var promptFolders = map[string]Kind{
	".claude/agents": Agent, ".claude/commands": Command,
	".cursor/agents": Agent, ".cursor/commands": Command,
	".gemini/agents": Agent, ".copilot/agents": Agent,
	".github/agents": Agent, ".github/prompts": Command,
	".opencode/agents": Agent, ".opencode/commands": Command,
	".opencode/agent": Agent, ".opencode/command": Command,
}

// PromptFolder returns the host's folder of agents or commands that holds a file, and its kind.
// The folder is "" when there is none.
func PromptFolder(file string) (string, Kind) {
	for dir := tree.Parent(file); dir != "."; dir = tree.Parent(dir) {
		if home := path.Base(tree.Parent(dir)); home[0] == '.' {
			if kind, ok := promptFolders[home+"/"+path.Base(dir)]; ok {
				return dir, kind
			}
		}
	}
	return "", Document
}

// addProjectPrompt adds a Markdown file if it is an agent or command in a host's folder.
func (d *discovery) addProjectPrompt(file Spot) {
	folder, kind := PromptFolder(file.Path)
	if folder == "" || !tree.Within(file.Repo, file.Path) || !isPrompt(file.Path) {
		return
	}
	// Hosts take a file without frontmatter among agents for documentation.
	if text, err := file.Tree.Read(file.Path, maxMarkdownBytes); kind == Agent && err == nil &&
		!strings.HasPrefix(strings.TrimLeft(text, "\uFEFF \r\n"), "---") {
		return
	}
	d.addUnit(&Location{
		Kind: kind, Tree: file.Tree, Dir: tree.Parent(file.Path), MainName: path.Base(file.Path), Repo: file.Repo,
	})
}

// placePackaged notes what the whole discovery shows about a plugin, marketplace, agent or command.
func (d *discovery) placePackaged(location *Location) {
	if location.Kind == Document || location.Kind == Instructions {
		return
	}
	t := location.Tree
	owner := ownerOf(Spot{t, location.Dir, location.Repo})
	location.InSkill = owner != "" && d.skills[place{t, owner}] != nil
	root := cmp.Or(location.Plugin, location.Dir)
	if folder, _ := PromptFolder(location.MainPath()); folder != "" && location.Plugin == "" {
		root = tree.Parent(tree.Parent(folder))
	}
	isSample := d.isSample(t, root)
	if isSample && location.Plugin != "" {
		isSample = !slices.ContainsFunc(plugin.Read(t, location.Repo, root).Entries, func(entry *plugin.Entry) bool {
			return !d.isSample(t, entry.Market.Dir)
		})
	}
	location.IsFixture = location.IsFixture || isSample
}

// isSample reports whether a folder below the one that the user named holds a template, an example or
// a test, whose manifest may have blanks to fill in.
func (d *discovery) isSample(t *tree.Tree, dir string) bool {
	found := false
	for ; !d.roots[place{t, dir}]; dir = tree.Parent(dir) {
		if dir == "." {
			return false
		}
		name := strings.ToLower(path.Base(dir))
		found = found || strings.Contains(name, "template") || strings.Contains(name, "{{") || slices.Contains([]string{
			"example", "examples", "fixture", "fixtures", "test", "tests", "__tests__", "scaffold", "boilerplate",
		}, name)
	}
	return found
}

// unchecked returns the named files that became no unit which a host loads.
func (d *discovery) unchecked() []Spot {
	files := slices.DeleteFunc(d.named, func(file Spot) bool {
		known := d.others[place{file.Tree, file.Path}]
		_, isStray := d.walked[place{file.Tree, file.Path}]
		return known != nil && known.Kind != Document || isStray ||
			d.skills[place{file.Tree, tree.Parent(file.Path)}] != nil
	})
	slices.SortFunc(files, func(a, b Spot) int { return cmp.Compare(a.Path, b.Path) })
	return slices.Compact(files)
}

// listedPlugin returns the nearest folder at or above dir that is a plugin without a manifest of
// its own, as one that a marketplace lists may be, or "".
func listedPlugin(t *tree.Tree, repo, dir string) string {
	if p := plugin.Around(t, repo, dir); p != nil {
		return p.Dir
	}
	return ""
}
