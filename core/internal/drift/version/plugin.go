package version

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// declaredName stands for what marketplace entries above a plugin add to it, as if that were one of its files.
const declaredName = "(marketplace entry)"

// units returns the skills and plugins that discovery found.
func units(found *unit.Found) []*unit.Location {
	return slices.Concat(found.Skills, found.OfKind(unit.Plugin))
}

// analyseDeclared returns what a plugin can do because a marketplace says so.
func analyseDeclared(u *unit.Unit, file profile.File) *analysis {
	a := &analysis{File: profile.OpaqueFile(file.Path, file.Hash)}
	declared := inventory.OfEntries(u)
	for _, e := range declared.Mentions {
		e.Path, e.Line = declaredName, 0
		a.report.Mentions = append(a.report.Mentions, e)
	}
	for _, e := range declared.Evidence {
		e.Path, e.Line = declaredName, 0
		a.report.Evidence = append(a.report.Evidence, e)
	}
	return a
}

// identity is a version's folder without the version folder of an install cache, which changes with each update.
func (v *Version) identity() string {
	for dir := v.Dir; dir != "." && dir != ".." && dir != "/"; dir = path.Dir(dir) {
		if stable := plugin.Identity(dir); stable != dir {
			return v.Kind + " " + stable + strings.TrimPrefix(v.Dir, dir)
		}
	}
	return v.Kind + " " + v.Dir
}

// addMarketplaces puts into the snapshot of a folder the marketplaces above it, which may define a
// plugin there or add to it.
func addMarketplaces(repo *git.Repo, snapshot *git.Snapshot, commit, folder string) error {
	var names []string
	for dir := tree.Rel(repo.Dir, folder); dir != "."; {
		dir = path.Dir(dir)
		for _, name := range plugin.MarketplacePaths() {
			names = append(names, tree.Join(dir, name))
		}
	}
	if len(names) == 0 {
		return nil
	}
	texts, err := repo.ReadFiles(commit, names...)
	for name, text := range texts {
		_ = snapshot.FS.Add(tree.Join(repo.Dir, name), 0o644, []byte(text)) // The snapshot may have it already.
	}
	return err
}
