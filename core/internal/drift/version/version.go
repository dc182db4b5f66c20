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
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The kinds of version.
const (
	Skill  = "skill"
	Plugin = "plugin"
)

// Version is one skill or plugin at one time. Its files are hashed at once, and analysed only when something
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
	// Litter holds the files in its folder that are left out of it.
	Litter map[string]bool
	// submodules are those of its files that stand for a git submodule.
	submodules []string
	// parts is set in a version that [Join] has made.
	parts []*Version

	// hashes are sorted by path, and have no NormalHash.
	hashes   []profile.File
	members  map[string]member
	contents func() *Contents
}

// member is where one of a version's files really is, and what it is to its unit.
type member struct{ path, role string }

// Reader reads versions, and analyses a file that several of them share only once. The zero Reader is ready.
type Reader struct {
	// User leads to the records of what the user has installed.
	User provenance.User

	// Git tells which ignored files are tracked all the same. It may be nil.
	Git git.Runner
	// Lock is the FS path of the lock in use, or "". It is no part of a unit that it lies in.
	Lock string

	analyses sync.Map // analysisKey to func() *analysis
	tracked  sync.Map // a repository's folder to func() (map[string]bool, error)
}

// Read hashes the skill at a location. It fails if a file cannot be read, since a change could hide there.
func (r *Reader) Read(location *unit.Location) (*Version, error) { return r.read(location, false) }

// ReadCheckout is [Reader.Read] for the user's own working tree, where what git ignores may be litter.
func (r *Reader) ReadCheckout(location *unit.Location) (*Version, error) {
	return r.read(location, true)
}

func (r *Reader) read(location *unit.Location, isCheckout bool) (*Version, error) {
	s := unit.Open(location)
	v := &Version{
		Kind: Skill, Name: capability.Excerpt(s.Name()), Dir: location.Dir, Path: location.Path(), Location: location,
	}
	v.Records = provenance.Of(s, r.User)
	v.Sources = provenance.Sources(s.Kind, v.Records)
	if location.Kind == unit.Plugin {
		v.Kind = Plugin
		if declared := s.AsPlugin().Declared(); declared != "" {
			v.hashes = append(v.hashes, profile.File{Path: declaredName, Hash: profile.Digest(declared)})
		}
	}
	files := s.AllFiles()
	v.members = make(map[string]member, len(files))
	v.Litter = r.findLitter(s, files, isCheckout)
	for _, file := range files {
		if v.Litter[file.Name] || file.Path == r.Lock && file.Tree.Archive == "" || isOtherLock(s, file) {
			continue
		}
		var hash, role string
		var err error
		s.With(file, func() {
			hash, err = hashOf(file, true)
			role = inventory.RoleOf(s, file)
		})
		if err != nil {
			return nil, fmt.Errorf("%s %w", file.Shown(), err)
		}
		v.hashes = append(v.hashes, profile.File{Path: file.Name, Hash: hash})
		v.members[file.Name] = member{file.Path, role}
	}
	slices.SortFunc(v.hashes, func(a, b profile.File) int { return cmp.Compare(a.Path, b.Path) })
	v.contents = sync.OnceValue(func() *Contents { return r.analyse(v) })
	return v, nil
}

// isOtherLock reports the lock of a repository that is itself a skill. A lock cannot hold its own hash.
// One under another name that the main file mentions may carry instructions, and so is not left out.
func isOtherLock(s *unit.Unit, file *unit.File) bool {
	if path.Ext(file.Name) != ".lock" || strings.Contains(file.Name, "/") || file.Text() == nil {
		return false
	}
	isMentioned := s.Main.Text() != nil && strings.Contains(s.Main.Text().Text, file.Name)
	return lock.IsLock(file.Text().Text) && (file.Name == lock.FileName || !isMentioned)
}

// CanOpen reports whether a file is at hand, as none of a version from a lock is.
func (v *Version) CanOpen(name string) bool { return v.members[name].path != "" }

// Open returns a file that is at hand.
func (v *Version) Open(name string) *unit.File {
	return unit.NewFile(unit.Spot{Tree: v.Location.Tree, Path: v.members[name].path, Repo: v.Location.Repo}, name)
}

// Profile returns what a lock records of the version.
func (v *Version) Profile() profile.Profile {
	c := v.contents()
	return profile.Profile{
		Analyser: c.Analyser, Files: c.Files, Facts: c.Condensed(), Restraints: c.Restraints, Sketch: c.Sketch,
	}
}

// IsFromOlderRelease reports a version that a lock describes as an earlier analyser saw it.
func (v *Version) IsFromOlderRelease() bool {
	return v.Location == nil && v.contents().Analyser < profile.CurrentAnalyser
}

// Same reports whether a later version has the same files, line endings and litter aside.
func (v *Version) Same(other *Version) bool {
	// An earlier release recorded litter too.
	ours := profile.Where(v.hashes, func(file profile.File) bool { return !other.Litter[file.Path] })
	return slices.EqualFunc(ours, other.hashes, func(a, b profile.File) bool {
		return a.Path == b.Path && a.Hash == b.Hash
	})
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
		if slices.ContainsFunc(v.contents().Capabilities, func(f profile.Fact) bool { return f.Kind == string(name) }) {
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
