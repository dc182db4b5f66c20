package engine

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// AllPaths returns the paths at and below which a check may report and fix.
func (s Settings) AllPaths() []string {
	if s.BreaksIn == "" {
		return s.Paths
	}
	return append(slices.Clip(s.Paths), s.BreaksIn)
}

// keepBreaks narrows a check to the units at some paths, the units that have lost a file, and what
// the change under review has broken in the rest.
func (o *Outcome) keepBreaks(paths []string, exclude func(string) bool) error {
	named, err := unit.Discover(o.files, paths, exclude)
	if err != nil {
		return err
	}
	touched := map[string]bool{}
	for _, location := range named.Units() {
		touched[location.Path()] = true
	}
	for _, stray := range named.Strays {
		touched[stray.Tree.Show(stray.Path)] = true
	}
	folders, repos := map[string]*unit.Location{}, map[string]bool{}
	for _, location := range o.Found.Units() {
		if location.Kind.IsFolder() && location.Tree == o.files {
			folders[location.Dir], repos[location.Repo] = location, true
		}
	}
	for repo := range repos {
		for _, name := range o.plan.History.Of(o.files, repo).Removed() {
			for name != repo && name != "." && folders[name] == nil {
				name = tree.Parent(name)
			}
			// A unit at the root holds the whole project, most of which is not its own.
			if name != repo && folders[name] != nil {
				touched[folders[name].Path()] = true
			}
		}
	}
	o.Narrow(o.Found.Units(), touched, func(finding *diag.Finding) bool { return finding.IsNewBreak })
	return nil
}
