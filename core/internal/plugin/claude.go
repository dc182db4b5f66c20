package plugin

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// ForClaude returns what Claude Code makes of a plugin that is made for it, or nil for any other.
func (p *Plugin) ForClaude() *Loading {
	if i := slices.IndexFunc(p.Loadings, func(l *Loading) bool { return l.Format == claudeCode }); i >= 0 {
		return p.Loadings[i]
	}
	return nil
}

// IsForClaude reports whether a file is an agent or command that the plugin offers to Claude Code.
func (p *Plugin) IsForClaude(file string) bool {
	type promptsKey *Plugin
	return tree.Cached(p.Tree, promptsKey(p), func() map[string]bool {
		prompts := map[string]bool{}
		if loading := p.ForClaude(); loading != nil {
			for _, file := range slices.Concat(loading.Agents, loading.Commands) {
				prompts[file] = true
			}
		}
		return prompts
	})[file]
}
