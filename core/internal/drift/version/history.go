package version

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// CollectAt reads the skills at or below FS paths as they were in a commit, and returns the paths
// that were not there. Keys start at root.
func (r *Reader) CollectAt(
	repo *git.Repo, commit, workDir, root string, paths []string,
) (c *Collection, missing []string, err error) {
	common := paths[0]
	for _, name := range paths {
		for !tree.Within(common, name) {
			common = path.Dir(common)
		}
	}
	snapshots, err := repo.Snapshots([]git.Place{{Commit: commit, Path: tree.Rel(repo.Dir, common)}})
	if err != nil {
		return nil, nil, err
	}
	if err := addMarketplaces(repo, snapshots[0], commit, common); err != nil {
		return nil, nil, err
	}
	t := tree.New(snapshots[0].FS, workDir, true)
	var present []string
	for _, name := range paths {
		if _, err := t.Real(name); err != nil {
			missing = append(missing, name)
		} else {
			present = append(present, name)
		}
	}
	found, err := unit.Discover(t, present, nil)
	if err != nil {
		return nil, nil, err
	}
	if err := repo.Prefetch(inSkills(units(found)), snapshots...); err != nil {
		return nil, nil, err
	}
	if c, err = r.collectFound(found, root, false); err != nil {
		return nil, nil, err
	}
	if slices.Equal(present, []string{root}) {
		if err := c.readOutside(t, root, found); err != nil {
			return nil, nil, err
		}
	}
	for _, v := range c.Versions {
		v.markSubmodules(snapshots[0])
	}
	for _, name := range snapshots[0].Submodules {
		if tree.Within(common, name) {
			c.Notes = append(c.Notes, t.Show(name)+" is a submodule, whose files are not in this repository's history")
		}
	}
	return c, missing, nil
}

// ReadRevisions reads one skill or plugin, whose SKILL.md or manifest is mainName, at each revision of its folder.
func (r *Reader) ReadRevisions(
	repo *git.Repo, revisions []*git.Revision, workDir, mainName string,
) ([]*Version, error) {
	places := make([]git.Place, len(revisions))
	for i, revision := range revisions {
		places[i] = revision.Place
	}
	snapshots, err := repo.Snapshots(places)
	if err != nil {
		return nil, err
	}
	locations := make([]*unit.Location, len(places))
	for i, snapshot := range snapshots {
		dir := path.Join(repo.Dir, places[i].Path)
		locations[i] = &unit.Location{
			Tree: tree.New(snapshot.FS, workDir, true), Dir: dir, MainName: mainName, Repo: repo.Dir,
		}
		if !strings.EqualFold(mainName, unit.SkillFile) {
			locations[i].Kind, locations[i].Plugin = unit.Plugin, dir
			if err := addMarketplaces(repo, snapshot, places[i].Commit, dir); err != nil {
				return nil, err
			}
		}
	}
	if err := repo.Prefetch(inSkills(locations), snapshots...); err != nil {
		return nil, err
	}
	versions, err := r.readAll(locations, false)
	if err != nil {
		return nil, err
	}
	for i, v := range versions {
		inside, err := r.unitsInside(v, false)
		if err != nil {
			return nil, err
		}
		for _, part := range append(inside, v) {
			part.markSubmodules(snapshots[i])
		}
		versions[i] = Join(v, inside)
	}
	return versions, nil
}

// markSubmodules must be called before the version is analysed.
func (v *Version) markSubmodules(snapshot *git.Snapshot) {
	for _, name := range snapshot.Submodules {
		if tree.Within(v.Dir, name) {
			v.submodules = append(v.submodules, tree.Rel(v.Dir, name))
		}
	}
}

func inSkills(skills []*unit.Location) func(name string) bool {
	dirs := map[string]bool{}
	for _, location := range skills {
		dirs[location.Dir] = true
	}
	return func(name string) bool {
		for name != "." && !dirs[name] {
			name = path.Dir(name)
		}
		return dirs[name]
	}
}
