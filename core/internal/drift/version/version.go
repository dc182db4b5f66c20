// Package version reads versions of skills from folders, archives and git, and pairs old with new.
package version

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The kinds of version.
const (
	Skill  = "skill"
	Plugin = "plugin"
)

// Version is one skill at one time. Its files are hashed at once, and analysed only when something
// has changed. It is safe for concurrent use.
type Version struct {
	// Kind is [Skill] or [Plugin].
	Kind string
	Name string
	// Dir is the FS path of the skill's folder, and Path is that folder as reports show it.
	Dir, Path string
	// Key is the folder from the root of its collection.
	Key string
	// Location is nil for a version that a lock describes.
	Location *unit.Location
	// Records say where the version came from, and Sources is what a lock keeps of them. Sources is nil
	// where they are not known.
	Records []provenance.Record
	Sources []provenance.Source

	// hashes are sorted by path, and have no NormalHash.
	hashes   []profile.File
	contents func() *Contents
}

// Contents is a version's profile before it is condensed.
type Contents struct {
	profile.Profile
	// Sentences are those that could be an old guard in new words.
	Sentences []guard.Restraint
	files     []*analysis
}

// Reader reads versions, and analyses a file that several of them share only once. The zero Reader is ready.
type Reader struct {
	// User leads to the records of what the user has installed.
	User provenance.User

	analyses sync.Map // File to func() *analysis
}

// Read hashes the skill at a location. It fails if a file cannot be read, since a change could hide there.
func (r *Reader) Read(location *unit.Location) (*Version, error) {
	s := unit.Open(location)
	v := &Version{
		Kind: Skill, Name: capability.Excerpt(s.Name()), Dir: location.Dir, Path: location.Path(), Location: location,
	}
	v.Records = provenance.Of(s, r.User)
	v.Sources = provenance.Sources(s.Kind, v.Records)
	for _, file := range s.AllFiles() {
		if isLock(file) {
			continue
		}
		hash, err := hashOf(file, true)
		if err != nil {
			return nil, fmt.Errorf("%s %w", file.Shown(), err)
		}
		v.hashes = append(v.hashes, profile.File{Path: file.Name, Hash: hash})
		file.Release()
	}
	slices.SortFunc(v.hashes, func(a, b profile.File) int { return cmp.Compare(a.Path, b.Path) })
	v.contents = sync.OnceValue(func() *Contents { return r.analyse(v) })
	return v, nil
}

// isLock tells the lock of a repository that is itself a skill, which could never hold its own hash.
func isLock(file *unit.File) bool {
	if path.Ext(file.Name) != ".lock" || strings.Contains(file.Name, "/") || file.Text() == nil {
		return false
	}
	return lock.IsLock(file.Text().Text)
}

func (r *Reader) analyse(v *Version) *Contents {
	c := &Contents{files: unit.Parallel(v.hashes, func(file profile.File) *analysis {
		once, _ := r.analyses.LoadOrStore(file, sync.OnceValue(func() *analysis {
			return analyse(v.Open(file.Path), file.Hash, file.Path == v.Location.MainName)
		}))
		return once.(func() *analysis)()
	})}
	var names []string
	var imports []capability.Report
	var sample profile.Shingles
	for _, a := range c.files {
		c.Files, c.Sentences = append(c.Files, a.File), append(c.Sentences, a.restraints...)
		c.Add(&a.Facts)
		names, imports = append(names, a.Path), append(imports, capability.Report{Dependencies: a.report.Dependencies})
		sample = append(sample, a.shingles.Sketch()...)
	}
	for _, d := range inventory.Merge(names, imports).Dependencies {
		at, _ := slices.BinarySearch(names, d.Path)
		c.Dependencies = append(c.Dependencies, profile.Fact{
			Kind: d.Ecosystem, Detail: d.Name, Path: d.Path, Line: d.Line, Text: c.files[at].importLines[d.Line],
		})
	}
	c.Sketch, c.Restraints = sample.Sorted().Sketch(), guard.HashRestraints(c.Sentences)
	return c
}

// Open returns one of the version's files, which must have a Location.
func (v *Version) Open(name string) *unit.File {
	return unit.NewFile(unit.Spot{Tree: v.Location.Tree, Path: tree.Join(v.Dir, name), Repo: v.Location.Repo}, name)
}

// Profile returns what a lock records of the version.
func (v *Version) Profile() profile.Profile {
	c := v.contents()
	return profile.Profile{Files: c.Files, Facts: c.Condensed(), Restraints: c.Restraints, Sketch: c.Sketch}
}

// Same reports whether two versions have the same files, line endings aside.
func (v *Version) Same(other *Version) bool {
	return slices.EqualFunc(v.hashes, other.hashes, func(a, b profile.File) bool { return a.Path == b.Path && a.Hash == b.Hash })
}

// SharedFiles counts the files that two versions have alike.
func (v *Version) SharedFiles(other *Version) int {
	theirs := profile.SetOf(other.hashes)
	return len(profile.Where(v.hashes, func(file profile.File) bool { return theirs[file] }))
}

// Shingles returns those of every file. A version from a lock has none.
func (v *Version) Shingles() profile.Shingles {
	var all profile.Shingles
	for _, a := range v.contents().files {
		all = append(all, a.shingles...)
	}
	return all.Sorted()
}

// Scope returns the names of the version's capabilities, in the order of reports.
func (v *Version) Scope() []string {
	scope := []string{}
	for _, name := range capability.Names() {
		if len(profile.OfKind(v.contents().Capabilities, name)) > 0 {
			scope = append(scope, string(name))
		}
	}
	return scope
}

// FromProfile returns a version of which only a profile is known.
func FromProfile(name, dir, shown string, p profile.Profile) *Version {
	c := &Contents{Profile: p}
	return &Version{
		Kind: Skill, Name: name, Dir: dir, Path: shown, hashes: p.Files, contents: func() *Contents { return c },
	}
}

// MainShingles returns the shingles of SKILL.md alone, which must have a Location.
func (v *Version) MainShingles() profile.Shingles {
	for _, a := range v.contents().files {
		if a.Path == v.Location.MainName {
			return a.shingles
		}
	}
	return nil
}

// Contents analyses the version's files on first use.
func (v *Version) Contents() *Contents { return v.contents() }
