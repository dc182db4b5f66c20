// Package approval records versions in a lock, and reads them back.
package approval

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift"
	"github.com/skillvet/skillvet/core/internal/drift/lock"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Report is the result of approve. No list in it is nil.
type Report struct {
	Version int `json:"version"`
	// Lock is the file's path as reports show it.
	Lock string `json:"lock"`
	// Refused tells that a policy kept the lock from being written. The rest then says what would have been.
	Refused bool    `json:"refused"`
	Skills  []Skill `json:"skills"`
	Plugins []Skill `json:"plugins"`
	// SafetyErrors and Breaches are those of every skill and plugin listed, changed or not.
	SafetyErrors []diag.Finding `json:"safety_errors"`
	Breaches     []diag.Finding `json:"breaches"`
	// Clashes are the paths of the entries that a merge conflict has cost, and that must be approved again.
	Clashes []string `json:"clashes"`
	Notes   []string `json:"notes"`
}

// Skill is one skill's or plugin's entry in a lock.
type Skill struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Status says what became of the entry: Added, Changed, Unchanged or Removed.
	Status       string   `json:"status"`
	Capabilities []string `json:"capabilities"`
	// Approved is the entry's signature, and Previous the one that it replaces. Either may be nil.
	Approved *lock.Signature     `json:"approved"`
	Previous *lock.Signature     `json:"previous"`
	Sources  []provenance.Source `json:"sources"`
	// Drift is what is accepted beyond the last approval, as verify reports it.
	Drift *drift.Skill `json:"drift"`
}

// Signer is whoever approves.
type Signer struct {
	lock.Signature
	// IsStated tells that the user gave a name or a reason. Only then is an unchanged entry of format 1
	// signed, so that a migration does not put a name to what that person never read.
	IsStated bool
	// Overrides holds, for a new version, what --force passes over in it.
	Overrides map[*version.Version][]string
}

// Record puts the new version of each pair in place of the old, and leaves other entries alone.
func Record(l *lock.Lock, pairs []version.Pair, signer Signer) *Report {
	r := &Report{
		Version: 1, SafetyErrors: []diag.Finding{}, Breaches: []diag.Finding{}, Clashes: []string{}, Notes: []string{},
	}
	for _, pair := range pairs {
		if pair.Old != nil && pair.Old.Sources == nil && pair.New != nil && len(pair.New.Sources) > 0 {
			r.Notes = append(r.Notes, "the entry of "+pair.New.Path+" had no source, and now has "+
				drift.Listed(provenance.Origins(pair.New.Sources)))
		}
	}
	l.Skills, r.Skills = signer.update(l.Skills, ofKind(pairs, version.Skill))
	l.Plugins, r.Plugins = signer.update(l.Plugins, ofKind(pairs, version.Plugin))
	return r
}

func ofKind(pairs []version.Pair, kind string) []version.Pair {
	return profile.Where(pairs, func(pair version.Pair) bool { return pair.Kind() == kind })
}

func (s Signer) update(entries []lock.Entry, pairs []version.Pair) ([]lock.Entry, []Skill) {
	byPath := map[string]*lock.Entry{}
	for i := range entries {
		byPath[entries[i].Path] = &entries[i]
	}
	type outcome struct {
		Skill
		entry *lock.Entry
	}
	outcomes := unit.Parallel(pairs, func(pair version.Pair) (o outcome) {
		var old *lock.Entry
		if pair.Old != nil {
			old = byPath[pair.Old.Key]
		}
		o.Skill, o.entry = s.approve(pair, old)
		return o
	})
	for _, pair := range pairs {
		if pair.Old != nil {
			delete(byPath, pair.Old.Key)
		}
	}
	skills := []Skill{}
	for _, o := range outcomes {
		if skills = append(skills, o.Skill); o.entry != nil {
			byPath[o.entry.Path] = o.entry
		}
	}
	updated := []lock.Entry{}
	for _, entry := range byPath {
		updated = append(updated, *entry)
	}
	return updated, skills
}

// approve returns the entry that takes the place of old. Either is nil where there is none.
func (s Signer) approve(pair version.Pair, old *lock.Entry) (Skill, *lock.Entry) {
	change := drift.Compare(pair, drift.DefaultThreshold)
	skill := Skill{
		Name: change.Name, Path: change.Path, Status: change.Status, Drift: change,
		Capabilities: []string{}, Sources: []provenance.Source{},
	}
	if pair.New == nil {
		skill.Previous = old.Approved
		return skill, nil
	}
	v, signature := pair.New, s.Signature
	signature.Forced = s.Overrides[v]
	var entry lock.Entry
	if change.Status == drift.Unchanged && s.keepsSignature(old, signature) {
		if entry = *old; entry.Sources == nil {
			entry.Sources = v.Sources
		}
	} else {
		entry = lock.Entry{Name: v.Name, Profile: v.Profile(), Sources: v.Sources}
		if entry.Sign(signature); old != nil {
			skill.Status, skill.Previous = drift.Changed, old.Approved
		}
	}
	if entry.Path = v.Key; old != nil && old.Path != v.Key {
		skill.Status = drift.Changed
	}
	skill.Capabilities, skill.Approved = v.Scope(), entry.Approved
	skill.Sources = append(skill.Sources, entry.Sources...)
	return skill, &entry
}

// keepsSignature reports whether an entry whose files and sources are unchanged keeps its signature.
func (s Signer) keepsSignature(old *lock.Entry, signature lock.Signature) bool {
	if old.Approved == nil {
		return !s.IsStated
	}
	return !slices.ContainsFunc(signature.Forced, func(fault string) bool {
		return !slices.Contains(old.Approved.Forced, fault)
	})
}

// Versions returns the approved versions, given the FS path of the lock's folder, from which their keys start.
func Versions(l *lock.Lock, t *tree.Tree, dir string) *version.Collection {
	c := &version.Collection{}
	add := func(kind string, entries []lock.Entry) {
		for _, entry := range entries {
			folder := path.Join(dir, entry.Path)
			v := version.FromProfile(entry.Name, folder, t.Show(folder), entry.Profile)
			v.Kind, v.Key, v.Sources = kind, entry.Path, entry.Sources
			c.Versions = append(c.Versions, v)
		}
	}
	add(version.Skill, l.Skills)
	add(version.Plugin, l.Plugins)
	return c
}
