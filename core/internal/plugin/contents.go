package plugin

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Skills returns the folders of the skills that any loader finds, in order.
func (p *Plugin) Skills() []string { return p.all.Skills }

// Agents returns the agent files that any loader finds, in order.
func (p *Plugin) Agents() []string { return p.all.Agents }

// Commands returns the Markdown command files that any loader finds, in order.
func (p *Plugin) Commands() []string { return p.all.Commands }

// Settings returns the JSON files that any host reads, the manifests among them, in order.
func (p *Plugin) Settings() (files []string) {
	for _, loading := range p.inEveryHost() {
		files = append(files, loading.Settings...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// inEveryHost adds the hosts that read another host's manifest, since they find other files by it.
// Copilot CLI runs a hooks.json that Claude Code passes over.
func (p *Plugin) inEveryHost() []*Loading {
	type everyKey *Plugin
	return tree.Cached(p.Tree, everyKey(p), func() []*Loading {
		loadings := slices.Clone(p.Loadings)
		for _, host := range slices.Sorted(maps.Keys(loaders)) {
			if loading, _ := p.In(host); loading != nil && !slices.Contains(loadings, loading) {
				loadings = append(loadings, loading)
			}
		}
		return loadings
	})
}

// Others returns the other files and folders that any loader reads, such as bin, in order.
func (p *Plugin) Others() []string { return p.all.Others }

// join notes what the loaders find between them.
func (p *Plugin) join() {
	union := func(of func(*Loading) []string) (all []string) {
		for _, loading := range p.Loadings {
			all = append(all, of(loading)...)
		}
		slices.Sort(all)
		return slices.Clip(slices.Compact(all))
	}
	p.all = Loading{
		Skills:   union(func(l *Loading) []string { return l.Skills }),
		Agents:   union(func(l *Loading) []string { return l.Agents }),
		Commands: union(func(l *Loading) []string { return l.Commands }),
		Others:   union(func(l *Loading) []string { return l.Others }),
	}
}

// Actions returns the hooks, servers and monitors that any host starts, each once.
func (p *Plugin) Actions() (all []Action) {
	type place struct {
		file  string
		start int
		kind  ActionKind
	}
	seen := map[place]bool{}
	for _, loading := range p.inEveryHost() {
		for _, action := range loading.Actions {
			if at := (place{action.File, action.Span().Start, action.Kind}); !seen[at] {
				seen[at], all = true, append(all, action)
			}
		}
	}
	return all
}

// Declared is the text of all that marketplace entries add to the plugin's components, or "". It
// changes only when what they add does, so it can stand for them in a comparison.
func (p *Plugin) Declared() string {
	var out strings.Builder
	for _, entry := range p.Entries {
		for _, c := range claudeCode.components {
			if listing := (declaration{value: entry.Value}).listing(c); listing.Exists() {
				out.WriteString(c.key + ": " + entry.Market.text[listing.Span.Start:listing.Span.End] + "\n")
			}
		}
	}
	return out.String()
}
