package unit

import (
	"cmp"
	"slices"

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
