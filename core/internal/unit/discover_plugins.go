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
	t, skill, inGit := folder.Tree, ownerOf(folder), IsRepository(folder.Tree, folder.Repo)
	for root := folder; ; root.Path = tree.Parent(root.Path) {
		// Outside git, what the user named is its own boundary until a plugin is found above it.
		if !tree.Within(root.Repo, root.Path) {
			root.Repo = root.Path
		}
		for _, market := range plugin.Marketplaces(t, root.Repo, root.Path) {
			if root.Path != name && tree.Within(name, market.Path) {
				found = true
				d.addMarketplace(root, market)
			}
		}
		if p := plugin.Read(t, root.Repo, root.Path); p != nil {
			return root.Path != name && d.addPart(p, name) || found
		}
		// A skill's files are not its plugin's.
		if root.Path == skill || root.Path == "." || inGit && root.Path == root.Repo {
			return found
		}
	}
}

// addPart adds a plugin if it loads something at or below name, with its agents and commands there.
func (d *discovery) addPart(p *plugin.Plugin, name string) bool {
	isLoaded := d.addPrompts(p, name) || slices.ContainsFunc(loadedPaths(p), func(loaded string) bool {
		return tree.Within(name, loaded) || tree.Within(loaded, name)
	})
	if isLoaded {
		d.addPlugin(p)
	}
	return isLoaded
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
