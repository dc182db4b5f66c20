package version

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Collection is the skills at or below some paths, in the order of their folders.
type Collection struct {
	Versions []*Version
	// IsSkill tells that the path named one skill, rather than a folder that happens to hold one.
	IsSkill bool
	// Notes say what could not be seen.
	Notes []string
}

// Collect reads the skills at or below a real FS path, at which their keys start.
func (r *Reader) Collect(t *tree.Tree, root string) (*Collection, error) {
	found, err := unit.Discover(t, []string{root}, nil)
	if err != nil {
		return nil, err
	}
	return r.collectFound(found, root)
}

// collectFound reads what was discovered. Keys start at root.
func (r *Reader) collectFound(found *unit.Found, root string) (*Collection, error) {
	versions, err := r.readAll(found.Skills)
	if err != nil {
		return nil, err
	}
	c := &Collection{Versions: versions}
	c.IsSkill = len(c.Versions) == 1 && (tree.Within(c.Versions[0].Dir, root) || c.Versions[0].Location.Tree.Archive != "")
	for _, stray := range found.Strays {
		if stray.Kind != unit.Unreadable {
			continue
		}
		target, err := stray.Tree.ReadLink(stray.Path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", stray.Tree.Show(stray.Path), stray.Err)
		}
		c.Versions = append(c.Versions, unfollowedLink(stray.Spot, target))
	}
	for _, v := range c.Versions {
		v.Key = tree.Rel(root, v.Dir)
	}
	slices.SortStableFunc(c.Versions, func(a, b *Version) int { return cmp.Compare(a.Dir, b.Dir) })
	return c, nil
}

func (r *Reader) readAll(locations []*unit.Location) ([]*Version, error) {
	type outcome struct {
		version *Version
		err     error
	}
	versions := make([]*Version, len(locations))
	for i, read := range unit.Parallel(locations, func(location *unit.Location) (o outcome) {
		o.version, o.err = r.Read(location)
		return o
	}) {
		if read.err != nil {
			return nil, read.err
		}
		versions[i] = read.version
	}
	return versions, nil
}

// unfollowedLink stands for a skill that is a symlink to somewhere out of reach. A host may well reach it.
func unfollowedLink(link unit.Spot, target string) *Version {
	hash := profile.Digest("\x00link to " + target)
	return FromProfile(path.Base(link.Path), link.Path, link.Tree.Show(link.Path), profile.Profile{
		Files: []profile.File{{Path: unit.SkillFile, Hash: hash, NormalHash: hash[:profile.ShortDigits]}},
		Facts: profile.Facts{Capabilities: []profile.Fact{{
			Kind: string(capability.Unanalysed), Detail: "link that is not followed", Path: unit.SkillFile,
			Text: capability.Excerpt(target),
		}}},
	})
}
