package unit

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// marketplacePlugin returns the folder above dir that a marketplace lists as a plugin, which then
// needs no manifest of its own, or "".
func marketplacePlugin(t *tree.Tree, repo, dir string) string {
	for market := dir; ; market = tree.Parent(market) {
		if listing := t.Resolve(repo, market, ".claude-plugin/marketplace.json"); listing.Kind == tree.File {
			sources := pluginSources(t, listing.Path)
			for at := dir; ; at = tree.Parent(at) {
				if sources[tree.Rel(market, at)] {
					return at
				}
				if at == market {
					break
				}
			}
		}
		if market == repo || market == "." {
			return ""
		}
	}
}

// pluginSources returns the local folders that a marketplace.json lists. A damaged one lists none.
func pluginSources(t *tree.Tree, file string) map[string]bool {
	type sourcesKey string
	return tree.Cached(t, sourcesKey(file), func() map[string]bool {
		var marketplace struct {
			Plugins []struct{ Source any }
		}
		text, err := t.Read(file, maxMarkdownBytes)
		if err != nil || json.Unmarshal([]byte(strings.TrimPrefix(text, diag.BOM)), &marketplace) != nil {
			return nil
		}
		sources := map[string]bool{}
		for _, plugin := range marketplace.Plugins {
			if source, isLocal := plugin.Source.(string); isLocal {
				sources[path.Clean(source)] = true
			}
		}
		return sources
	})
}
