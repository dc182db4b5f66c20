package version

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// WithParts returns a plugin together with the skills and plugins in its folder as one version, as a
// lineage traces it. Any other version is returned as it is.
func (r *Reader) WithParts(v *Version, isCheckout bool) (*Version, error) {
	inside, err := r.unitsInside(v, isCheckout)
	if err != nil {
		return nil, err
	}
	return Join(v, inside), nil
}

// unitsInside reads the other units in a plugin's folder. A skill has none.
func (r *Reader) unitsInside(v *Version, isCheckout bool) ([]*Version, error) {
	if v.Kind != Plugin {
		return nil, nil
	}
	found, err := r.discover(v.Location.Tree, v.Dir, isCheckout)
	if err != nil {
		return nil, err
	}
	found.Others = slices.DeleteFunc(found.Others, func(l *unit.Location) bool { return l.Dir == v.Dir })
	c, err := r.collectFound(found, v.Dir, isCheckout)
	if err != nil {
		return nil, err
	}
	return c.Versions, nil
}

// Join returns one version whose parts are a plugin and those of the other units that lie in its folder.
// A skill is returned as it is.
func Join(root *Version, others []*Version) *Version {
	if root.Kind != Plugin {
		return root
	}
	whole := *root
	whole.hashes, whole.members, whole.Litter = nil, nil, map[string]bool{}
	for _, v := range slices.Concat([]*Version{root}, others) {
		if !tree.Within(root.Dir, v.Dir) {
			continue
		}
		part := *v
		part.Key = tree.Rel(root.Dir, v.Dir)
		whole.parts = append(whole.parts, &part)
		for _, file := range part.hashes {
			file.Path = tree.Join(part.Key, file.Path)
			whole.hashes = append(whole.hashes, file)
		}
		for name := range part.Litter {
			whole.Litter[tree.Join(part.Key, name)] = true
		}
	}
	// A plugin whose folder is itself a skill shares files with it.
	slices.SortStableFunc(whole.hashes, func(a, b profile.File) int { return cmp.Compare(a.Path, b.Path) })
	whole.hashes = slices.CompactFunc(whole.hashes, func(a, b profile.File) bool { return a.Path == b.Path })
	// Parts are compared one by one, so the whole needs only what its scope and shingles are made of.
	whole.contents = sync.OnceValue(func() *Contents {
		all := newContents()
		for _, part := range whole.parts {
			c := part.contents()
			all.Capabilities, all.files = append(all.Capabilities, c.Capabilities...), append(all.files, c.files...)
		}
		return all
	})
	return &whole
}

// Parts pairs the units of which the versions are made, whose keys start at the plugin's folder. It
// is nil unless one of the versions comes from [Join].
func (p Pair) Parts() []Pair {
	if p.Old == nil || p.New == nil || p.Old.parts == nil && p.New.parts == nil {
		return nil
	}
	return PairUp(p.Old.asCollection(), p.New.asCollection())
}

func (v *Version) asCollection() *Collection {
	if v.parts != nil {
		return &Collection{Versions: v.parts}
	}
	only := *v
	only.Key = "."
	return &Collection{Versions: []*Version{&only}}
}

// IsMoreThanOneSkill reports whether a plugin holds anything but a single skill.
func IsMoreThanOneSkill(location *unit.Location) bool {
	p := location.AsPlugin()
	if len(p.Skills()) != 1 || len(p.Agents())+len(p.Commands())+len(p.Actions()) > 0 {
		return true
	}
	// A skill in the plugin's own folder has all the other files. Any other skill lacks those that a
	// host loads from around it, such as bin.
	u, settings := unit.Open(location), p.Settings()
	return p.Skills()[0] != p.Dir && slices.ContainsFunc(u.Files(), func(file *unit.File) bool {
		return file != u.Main && !slices.Contains(settings, file.Target.Path)
	})
}
