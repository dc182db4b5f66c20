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
	// Path is what the user named, as reports show it, and HasFiles tells that it holds a file outside every unit.
	Path     string
	HasFiles bool

	outside []Outside
}

// Collect reads the units at or below a real FS path, at which their keys start. A file must be an
// archive, or lie in a unit.
func (r *Reader) Collect(t *tree.Tree, root string) (*Collection, error) {
	return r.collect(t, root, false)
}

// CollectCheckout is [Reader.Collect] for the user's own working tree, where what git ignores may be litter.
func (r *Reader) CollectCheckout(t *tree.Tree, root string) (*Collection, error) {
	return r.collect(t, root, true)
}

func (r *Reader) collect(t *tree.Tree, root string, isCheckout bool) (*Collection, error) {
	found, err := r.discover(t, root, isCheckout)
	if err != nil {
		return nil, err
	}
	c, err := r.collectFound(found, root, isCheckout)
	if err != nil {
		return nil, err
	}
	return c, c.readOutside(t, root, found)
}

// discover finds the units at or below a path. In a checkout, it leaves out the copies that a build has made.
func (r *Reader) discover(t *tree.Tree, root string, isCheckout bool) (*unit.Found, error) {
	found, err := unit.Discover(t, []string{root}, nil)
	if err == nil && isCheckout {
		found.Skills = slices.DeleteFunc(found.Skills, func(l *unit.Location) bool { return r.isBuildCopy(l, root) })
	}
	return found, err
}

// readOutside lists the files that belong to no unit, in the path that the user named.
func (c *Collection) readOutside(t *tree.Tree, root string, found *unit.Found) error {
	c.Path = t.Show(root)
	target, err := t.Real(root)
	switch {
	case len(found.Archives) > 0:
		c.listOutside(found.Archives[0], found.Archives[0].Archive, root)
	case err == nil && target.Kind != tree.Dir && len(c.Versions) == 0:
		return fmt.Errorf("%s is neither a folder, a file of a skill, nor a zip or tar archive", c.Path)
	case !c.IsSkill:
		c.listOutside(t, root, unit.RepositoryOf(t, root))
	}
	return nil
}

// collectFound reads what was discovered. Keys start at root.
func (r *Reader) collectFound(found *unit.Found, root string, isCheckout bool) (*Collection, error) {
	versions, err := r.readAll(units(found), isCheckout)
	if err != nil {
		return nil, err
	}
	c := &Collection{Versions: versions}
	if len(found.Skills) == 1 {
		c.IsSkill = tree.Within(found.Skills[0].Dir, root) || found.Skills[0].Tree.Archive != ""
	}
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

func (r *Reader) readAll(locations []*unit.Location, isCheckout bool) ([]*Version, error) {
	type outcome struct {
		version *Version
		err     error
	}
	versions := make([]*Version, len(locations))
	for i, read := range unit.Parallel(locations, func(location *unit.Location) (o outcome) {
		o.version, o.err = r.read(location, isCheckout)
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
		Files: []profile.File{profile.OpaqueFile(unit.SkillFile, hash)},
		Facts: profile.Facts{Capabilities: []profile.Fact{{
			Kind: string(capability.Unanalysed), Detail: capability.ReasonLink, Path: unit.SkillFile,
			Text: capability.Excerpt(target),
		}}},
	})
}
