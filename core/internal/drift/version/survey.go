package version

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Survey is the part of a working tree that the user asked about, to be compared with a record of
// the whole: a commit or a lock.
type Survey struct {
	// paths are the FS paths asked about, and missing those of them that are gone.
	paths   pathSet
	missing []string
	tree    *tree.Tree
	skills  *Collection
	// buildCopies are litter unless they were recorded.
	buildCopies map[*Version]bool
}

// Survey reads the skills at or below real FS paths. Their keys start at root.
func (r *Reader) Survey(t *tree.Tree, root string, paths []string) (*Survey, error) {
	s := &Survey{paths: profile.SetOf(paths), tree: t}
	var present []string
	for _, name := range paths {
		if _, err := t.Lstat(name); err != nil {
			s.missing = append(s.missing, name)
		} else {
			present = append(present, name)
		}
	}
	found, err := unit.Discover(t, present, nil)
	if err != nil {
		return nil, err
	}
	s.skills, err = r.collectFound(found, root, true)
	if err != nil {
		return nil, err
	}
	s.buildCopies = map[*Version]bool{}
	for _, v := range s.skills.Versions {
		around := s.paths.around(v.Dir)
		s.buildCopies[v] = v.Location != nil && len(around) > 0 &&
			!slices.ContainsFunc(around, func(name string) bool { return !r.isBuildCopy(v.Location, name) })
	}
	return s, nil
}

// Undiscovered returns the recorded skills and archives below some FS paths that are still there, but
// that discovery finds only when they are named.
func (c *Collection) Undiscovered(t *tree.Tree, paths []string) []string {
	var hidden []string
	asked := pathSet(profile.SetOf(paths))
	for _, v := range c.Versions {
		around := asked.around(v.Dir)
		if len(around) == 0 {
			continue
		}
		root := around[0]
		parts := strings.Split(tree.Rel(root, v.Dir), "/")
		if archive := slices.IndexFunc(parts, tree.IsArchive); archive >= 0 {
			parts = parts[:archive+1]
		} else if !slices.ContainsFunc(parts, unit.PassedOver) {
			continue
		}
		if target := t.Resolve(root, root, path.Join(parts...)); target.Exists() {
			hidden = append(hidden, target.Path)
		}
	}
	return slices.Compact(hidden)
}

// PairWith matches the surveyed skills with recorded ones. A recorded skill outside the paths is
// left out, unless it has moved into them. It fails if a path is in neither.
func (s *Survey) PairWith(recorded *Collection) ([]Pair, error) {
	isRecorded, gone := map[string]bool{}, pathSet{}
	isGone := make(map[*Version]bool, len(recorded.Versions))
	for _, v := range recorded.Versions {
		isRecorded[v.Dir], isGone[v] = true, s.isGone(v)
		gone[v.Dir] = gone[v.Dir] || isGone[v]
	}
	folders := Folders(recorded.Versions)
	for _, name := range s.missing {
		if !folders[name] && len(gone.around(name)) == 0 {
			return nil, &unit.PathError{Path: s.tree.Show(name), Err: fs.ErrNotExist}
		}
	}
	current := profile.Where(s.skills.Versions, func(v *Version) bool { return !s.buildCopies[v] || isRecorded[v.Dir] })
	surveyed, identities := map[string]bool{}, map[string]bool{}
	for _, v := range current {
		surveyed[v.Kind+v.Dir], identities[v.identity()] = true, true
	}
	isAsked := func(v *Version) bool {
		return surveyed[v.Kind+v.Dir] || isGone[v] && len(s.paths.around(v.Dir)) > 0
	}
	candidates := profile.Where(recorded.Versions, func(v *Version) bool {
		return identities[v.identity()] || isGone[v]
	})
	pairs := PairUp(&Collection{Versions: candidates}, &Collection{Versions: current})
	return profile.Where(pairs, func(p Pair) bool { return p.New != nil || isAsked(p.Old) }), nil
}

// isGone reports whether the place of a recorded skill no longer holds one. One in an archive goes with the archive.
func (s *Survey) isGone(v *Version) bool {
	for dir := v.Dir; dir != "." && dir != ".."; dir = path.Dir(dir) {
		if target, err := s.tree.Real(dir); err == nil && target.Kind == tree.File {
			return s.paths[dir]
		}
	}
	if v.Kind == Plugin {
		_, err := s.tree.List(v.Dir)
		return err != nil || plugin.Read(s.tree, unit.RepositoryOf(s.tree, v.Dir), v.Dir) == nil
	}
	_, found := s.tree.LookupFolded(v.Dir, unit.SkillFile)
	return !found
}
