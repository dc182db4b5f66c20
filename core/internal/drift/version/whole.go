package version

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// WithSkills returns a plugin together with its skills as one version, as a lineage traces it. Any
// other version is returned as it is.
func (r *Reader) WithSkills(v *Version, isCheckout bool) (*Version, error) {
	if v.Kind != Plugin {
		return v, nil
	}
	found, err := unit.Discover(v.Location.Tree, []string{v.Dir}, nil)
	if err != nil {
		return nil, err
	}
	skills, err := r.readAll(found.Skills, isCheckout)
	if err != nil {
		return nil, err
	}
	return Join(v, skills), nil
}

// Join returns a plugin with the files and facts of the skills in its folder added to its own.
func Join(plugin *Version, skills []*Version) *Version {
	whole := *plugin
	whole.hashes, whole.members, whole.Litter = nil, map[string]member{}, map[string]bool{}
	parts := append([]*Version{plugin}, profile.Where(skills, func(v *Version) bool {
		return tree.Within(plugin.Dir, v.Dir)
	})...)
	for _, part := range parts {
		folder := tree.Rel(plugin.Dir, part.Dir)
		whole.hashes = append(whole.hashes, filesBelow(folder, part.hashes)...)
		copyBelow(whole.members, folder, part.members)
		copyBelow(whole.Litter, folder, part.Litter)
	}
	whole.hashes = sortedFiles(whole.hashes)
	whole.contents = sync.OnceValue(func() *Contents { return joinContents(plugin.Dir, parts) })
	return &whole
}

func joinContents(root string, parts []*Version) *Contents {
	all := newContents()
	var sample, restraints profile.Shingles
	for _, part := range parts {
		c, folder := part.contents(), tree.Rel(root, part.Dir)
		all.Analyser, all.Files = min(all.Analyser, c.Analyser), append(all.Files, filesBelow(folder, c.Files)...)
		all.Sentences, all.files = append(all.Sentences, c.Sentences...), append(all.files, c.files...)
		sample, restraints = append(sample, c.Sketch...), append(restraints, c.Restraints...)
		into := all.Lists()
		for i, list := range c.Lists() {
			for _, fact := range *list.Facts {
				fact.Path = path.Join(folder, fact.Path)
				*into[i].Facts = append(*into[i].Facts, fact)
			}
		}
		copyBelow(all.Unexamined, folder, c.Unexamined)
		copyBelow(all.Languages, folder, c.Languages)
		copyBelow(all.ForPeople, folder, c.ForPeople)
		copyBelow(all.RunAsCode, folder, c.RunAsCode)
	}
	all.Files = sortedFiles(all.Files)
	all.Sketch, all.Restraints = sample.Sorted().Sketch(), profile.Sketch(restraints.Sorted())
	return all
}

func copyBelow[T any](into map[string]T, folder string, byPath map[string]T) {
	for name, value := range byPath {
		into[path.Join(folder, name)] = value
	}
}

func filesBelow(folder string, files []profile.File) []profile.File {
	files = slices.Clone(files)
	for i := range files {
		files[i].Path = path.Join(folder, files[i].Path)
	}
	return files
}

// sortedFiles keeps each path once: a plugin whose folder is itself a skill shares files with it.
func sortedFiles(files []profile.File) []profile.File {
	slices.SortStableFunc(files, func(a, b profile.File) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b profile.File) bool { return a.Path == b.Path })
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
