package launch

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// ProblemsOf returns what one loader meets in a plugin, in its scripts and in the entries that list it.
func ProblemsOf(u *unit.Unit, loading *plugin.Loading) []plugin.Problem {
	p := u.AsPlugin()
	return plugin.Distinct(slices.Concat(p.EntryProblems(loading), loading.Problems, Check(u, p, loading).Problems))
}

// Problems returns all that is wrong with a plugin or marketplace, in the formats that it is written in
// and for some named hosts. What a marketplace's entries say belongs to the marketplace.
func Problems(u *unit.Unit, hosts []string) Report {
	var all Report
	add := func(p *plugin.Plugin, loading *plugin.Loading, isOwn func(file string) bool) {
		scripts := Check(u, p, loading)
		all.NeededModes = all.NeededModes || scripts.NeededModes
		for _, problem := range slices.Concat(loading.Problems, scripts.Problems) {
			if isOwn(problem.File) {
				all.Problems = append(all.Problems, problem)
			}
		}
	}
	if u.Kind == unit.Plugin {
		p := u.AsPlugin()
		loadings := slices.Clone(p.Loadings)
		for _, host := range hosts {
			if loading, _ := p.In(host); loading != nil && !slices.Contains(loadings, loading) {
				loadings = append(loadings, loading)
			}
		}
		isMarketplace := map[string]bool{}
		for _, entry := range p.Entries {
			isMarketplace[entry.Market.Path] = true
		}
		for _, loading := range loadings {
			add(p, loading, func(file string) bool { return !isMarketplace[file] })
		}
	} else {
		for _, market := range u.AsMarketplaces() {
			all.Problems = append(all.Problems, market.Problems()...)
			for _, p := range market.Plugins() {
				if loading := p.ForClaude(); loading != nil && p.Declared() != "" {
					add(p, loading, func(file string) bool { return file == market.Path })
				}
			}
		}
	}
	all.Problems = plugin.Distinct(all.Problems)
	return all
}
