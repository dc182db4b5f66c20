package plugin

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// claudeNames is what Claude Code loads of a plugin that is made for it.
type claudeNames struct {
	// prompts holds the agents' and commands' files, and skills has each skill's folder by its name.
	prompts map[string]bool
	skills  map[string]string
}

func (p *Plugin) claudeNames() claudeNames {
	type namesKey *Plugin
	return tree.Cached(p.Tree, namesKey(p), func() claudeNames {
		names := claudeNames{map[string]bool{}, map[string]string{}}
		for _, loading := range p.Loadings {
			if loading.Format != claudeCode {
				continue
			}
			for _, files := range [][]string{loading.Agents, loading.Commands} {
				for _, file := range files {
					names.prompts[file] = true
				}
			}
			for _, dir := range loading.Skills {
				names.skills[path.Base(dir)] = dir
			}
		}
		return names
	})
}

// IsForClaude reports whether a file is an agent or command that the plugin offers to Claude Code.
func (p *Plugin) IsForClaude(file string) bool { return p.claudeNames().prompts[file] }

// ClaudeSkill returns the folder of the skill that the plugin offers to Claude Code under a name, or "".
func (p *Plugin) ClaudeSkill(name string) string { return p.claudeNames().skills[name] }
