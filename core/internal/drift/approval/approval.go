// Package approval records versions in a lock, and reads them back.
package approval

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Report is the result of approve.
type Report struct {
	Version int `json:"version"`
	// Lock is the file's path as reports show it.
	Lock   string  `json:"lock"`
	Skills []Skill `json:"skills"`
}

// Skill is one skill's entry in a lock.
type Skill struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Status says what became of the entry: Added, Changed, Unchanged or Removed.
	Status       string   `json:"status"`
	Capabilities []string `json:"capabilities"`
}

// Record puts the new version of each pair in place of the old, and leaves other entries alone.
func Record(l *lock.Lock, pairs []version.Pair, shownPath string) *Report {
	report := &Report{Version: 1, Lock: shownPath, Skills: unit.Parallel(pairs, func(pair version.Pair) Skill {
		s := drift.Identify(pair)
		if pair.New == nil {
			return Skill{s.Name, s.Path, drift.Removed, []string{}}
		}
		if s.Status == drift.Unchanged && s.OldPath != "" {
			s.Status = drift.Changed
		}
		return Skill{s.Name, s.Path, s.Status, pair.New.Scope()}
	})}
	replaced := map[string]bool{}
	var entries []lock.Entry
	for _, pair := range pairs {
		if pair.Old != nil {
			replaced[pair.Old.Key] = true
		}
		if pair.New != nil {
			replaced[pair.New.Key], entries = true, append(entries, lock.Entry{
				Name: pair.New.Name, Path: pair.New.Key, Profile: pair.New.Profile(),
			})
		}
	}
	l.Skills = append(slices.DeleteFunc(l.Skills, func(e lock.Entry) bool { return replaced[e.Path] }), entries...)
	return report
}

// Versions returns the approved versions, given the FS path of the lock's folder, from which their keys start.
func Versions(l *lock.Lock, t *tree.Tree, dir string) *version.Collection {
	c := &version.Collection{}
	for _, entry := range l.Skills {
		folder := path.Join(dir, entry.Path)
		v := version.FromProfile(entry.Name, folder, t.Show(folder), entry.Profile)
		v.Key = entry.Path
		c.Versions = append(c.Versions, v)
	}
	return c
}
