// Package inventory says what a skill can do, by handing each of its files to the right reader.
package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Inventory is what a collection can do, in the shape of the capabilities command's JSON.
// Its paths are as reports show them.
type Inventory struct {
	Version int       `json:"version"`
	Skills  []Listing `json:"skills"`
	Plugins []Listing `json:"plugins"`
	// Unreadable lists the folders and archives that may hold more skills.
	Unreadable []Unreadable `json:"unreadable"`
	// Unexamined joins those and the lists of every skill and plugin.
	Unexamined []Unreadable `json:"unexamined"`
}

// Listing is what one skill can do.
type Listing struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Uses are in the order of [capability.Names], then of paths and lines.
	Uses     []Use     `json:"capabilities"`
	Packages []Package `json:"dependencies"`
	// Unexamined lists the files that may matter and were not read, or only in part.
	Unexamined []Unreadable `json:"unexamined"`
	Kind       unit.Kind    `json:"-"`
}

// Listings returns the skills and then the plugins.
func (i *Inventory) Listings() []Listing { return slices.Concat(i.Skills, i.Plugins) }

// Use is an [capability.Evidence] in a report.
type Use struct {
	Capability capability.Name `json:"capability"`
	Detail     string          `json:"detail"`
	Light      bool            `json:"light"`
	Path       string          `json:"path"`
	Line       int             `json:"line"`
	Evidence   string          `json:"evidence"`
	// File is Path from the skill's folder.
	File string `json:"-"`
}

// Package is a [capability.Dependency] in a report.
type Package struct {
	Ecosystem string `json:"ecosystem"`
	Name      string `json:"name"`
	Path      string `json:"path"`
	Line      int    `json:"line"`
	Source    string `json:"source,omitempty"`
}

// Unreadable is a place that was not looked into.
type Unreadable struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// List analyses every skill that discovery found.
func List(found *unit.Found) *Inventory {
	inventory := &Inventory{Version: 1, Skills: unit.Each(found.Skills, listing), Unreadable: []Unreadable{}}
	inventory.Plugins = unit.Each(found.OfKind(unit.Plugin), listing)
	for _, stray := range found.Strays {
		if stray.Kind == unit.Unreadable {
			inventory.Unreadable = append(inventory.Unreadable, Unreadable{stray.Tree.Show(stray.Path), stray.Err.Error()})
		}
	}
	inventory.Unexamined = slices.Clone(inventory.Unreadable)
	for _, l := range inventory.Listings() {
		inventory.Unexamined = append(inventory.Unexamined, l.Unexamined...)
	}
	return inventory
}

func listing(s *unit.Unit) Listing {
	names, reports := reportsOf(s)
	report, order := Merge(names, reports), capability.Names()
	shown := func(name string) string { return s.Tree.Show(path.Join(s.Dir, name)) }
	l := Listing{Name: strings.Clone(secret.Redact(s.Name())), Path: s.Path(), Uses: []Use{}, Packages: []Package{}}
	l.Kind = s.Kind
	for _, e := range report.Evidence {
		l.Uses = append(l.Uses, Use{e.Capability, e.Detail, e.Light, shown(e.Path), max(e.Line, 1), e.Text, e.Path})
	}
	slices.SortStableFunc(l.Uses, func(a, b Use) int {
		return slices.Index(order, a.Capability) - slices.Index(order, b.Capability)
	})
	for _, d := range report.Dependencies {
		l.Packages = append(l.Packages, Package{d.Ecosystem, d.Name, shown(d.Path), d.Line, d.Source})
	}
	l.Unexamined = []Unreadable{}
	for i, name := range names {
		isUnread := func(e capability.Evidence) bool { return e.Capability == capability.UnreadCode }
		if reports[i].Coverage == capability.Unexamined {
			l.Unexamined = append(l.Unexamined, Unreadable{shown(name), reports[i].Reason})
		} else if slices.ContainsFunc(reports[i].Mentions, isUnread) {
			l.Unexamined = append(l.Unexamined, Unreadable{shown(name), capability.ReasonFence})
		}
	}
	return l
}
