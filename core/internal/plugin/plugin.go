// Package plugin reads plugins and marketplaces as each host's loader does. The result says what a
// plugin ships, and what stops any of it from loading. All paths are FS paths.
package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
)

// Plugin is a folder that hosts install as a whole. It is not changed after [Read].
type Plugin struct {
	Tree      *tree.Tree
	Repo, Dir string
	// Entries are the marketplace entries that list the plugin.
	Entries []*Entry
	// Loadings holds one for each manifest, and one for each marketplace whose format has none here.
	Loadings []*Loading

	// manifests holds the manifests that are there, by their place.
	manifests map[string]*Document
	// all has the files of every loading.
	all Loading
}

// Read returns the plugin whose root is a real folder, or nil when the folder is none.
func Read(t *tree.Tree, repo, dir string) *Plugin {
	_, _, isInstalled := cachePlace(dir)
	if !isListed(t, repo, dir) && !isInstalled && !mayHoldManifest(t, dir) {
		return nil
	}
	type pluginKey struct{ repo, dir string }
	return tree.Cached(t, pluginKey{repo, dir}, func() *Plugin {
		entries := entriesFor(t, repo, dir)
		p := &Plugin{Tree: t, Repo: repo, Dir: dir, Entries: entries, manifests: map[string]*Document{}}
		p.findManifests()
		for _, place := range manifests {
			if manifest := p.manifests[place.path]; manifest != nil {
				p.Loadings = append(p.Loadings, p.load(formatOf(manifest, place.path, place.format), manifest))
			}
		}
		for _, entry := range entries {
			// Only Claude Code lets an entry stand for a manifest beside those of other hosts.
			if format := entry.Market.format.plugins; len(p.Loadings) == 0 || format == claudeCode && !p.has(format) {
				p.Loadings = append(p.Loadings, p.load(format, nil))
			}
		}
		if len(p.Loadings) == 0 && isInstalled {
			p.Loadings = append(p.Loadings, p.load(claudeCode, nil))
		}
		if len(p.Loadings) == 0 {
			return nil
		}
		p.join()
		return p
	})
}

// ReadAhead makes a later [Read] of a folder quick. It does next to nothing for a folder with no manifest.
func ReadAhead(t *tree.Tree, repo, dir string) {
	if mayHoldManifest(t, dir) {
		Read(t, repo, dir)
	}
}

// ReadOrEmpty is [Read] for a folder that is taken for a plugin even if nothing marks it as one, as in
// an old commit or while its manifest is being edited. The plugin then has no loadings.
func ReadOrEmpty(t *tree.Tree, repo, dir string) *Plugin {
	if p := Read(t, repo, dir); p != nil {
		return p
	}
	type emptyKey struct{ repo, dir string }
	return tree.Cached(t, emptyKey{repo, dir}, func() *Plugin { return &Plugin{Tree: t, Repo: repo, Dir: dir} })
}

// Around returns the nearest plugin at or above a real folder, or nil.
func Around(t *tree.Tree, repo, dir string) *Plugin {
	for ; ; dir = tree.Parent(dir) {
		if p := Read(t, repo, dir); p != nil || dir == repo || dir == "." {
			return p
		}
	}
}

// mayHoldManifest is a quick test for the many folders that are no plugin.
func mayHoldManifest(t *tree.Tree, dir string) bool {
	entries, _ := t.List(dir)
	for _, place := range manifests {
		first, _, _ := strings.Cut(place.path, "/")
		if _, ok := tree.Find(entries, first); ok {
			return true
		}
	}
	return false
}

func (p *Plugin) findManifests() {
	for _, place := range manifests {
		manifest := documentAt(p.Tree, p.Repo, p.Dir, place.path)
		if manifest != nil && (place.path != rootManifest || p.isForAgents(manifest)) {
			p.manifests[place.path] = manifest
		}
	}
}

// isForAgents tells a plugin.json of an agent host from those of Grafana and many other programs.
func (p *Plugin) isForAgents(manifest *Document) bool {
	for _, place := range manifests {
		if place.path != rootManifest && strings.HasSuffix("/"+p.Dir+"/"+rootManifest, "/"+place.path) {
			return false // It is the manifest of a plugin further up.
		}
	}
	if isStandard(manifest) {
		return true
	}
	return !manifest.Root.Get("$schema").Exists() && (manifest.Err != nil || manifest.Root.Get("name").Exists()) &&
		slices.ContainsFunc([]string{"skills", "agents", "hooks.json", "hooks/hooks.json", ".mcp.json"},
			func(name string) bool { return p.resolve(name).Exists() })
}

func isStandard(manifest *Document) bool {
	if manifest.Err != nil {
		return strings.Contains(manifest.text, standardSite+"/schemas")
	}
	return strings.Contains(manifest.Root.TextOf("$schema"), standardSite)
}

func formatOf(manifest *Document, place string, usual *Format) *Format {
	if place == rootManifest && isStandard(manifest) {
		return standard
	}
	return usual
}

func (p *Plugin) has(format *Format) bool {
	return slices.ContainsFunc(p.Loadings, func(l *Loading) bool { return l.Format == format })
}

func (p *Plugin) resolve(relative string) tree.Target { return p.Tree.Resolve(p.Repo, p.Dir, relative) }

// In returns what a host makes of the plugin, which is nil when the host finds no manifest that it
// reads. isKnown is false for a host whose way with plugins is not known.
func (p *Plugin) In(host string) (loading *Loading, isKnown bool) {
	loader, isKnown := loaders[host]
	if !isKnown {
		return nil, false
	}
	if manifest := p.manifests[rootManifest]; manifest != nil && loader.takesStandard && isStandard(manifest) {
		return p.loadOnce(standard, manifest), true
	}
	for _, place := range loader.places {
		if manifest := p.manifests[place]; manifest != nil {
			return p.loadOnce(loader.format, manifest), true
		}
	}
	// Claude Code needs no manifest, but then there must be something to load.
	if loader.format == claudeCode {
		l := p.loadOnce(claudeCode, nil)
		if p.has(claudeCode) || len(l.Skills)+len(l.Agents)+len(l.Commands)+len(l.Settings) > 0 {
			return l, true
		}
	}
	return nil, true
}

func (p *Plugin) loadOnce(format *Format, manifest *Document) *Loading {
	for _, loading := range p.Loadings {
		if loading.Format == format && loading.Manifest == manifest {
			return loading
		}
	}
	return p.load(format, manifest)
}

// Name is what hosts call the plugin. It is the same in each version folder of an install cache.
func (p *Plugin) Name() string {
	if name := p.declared("name"); name != "" {
		return name
	}
	if _, name, isInstalled := cachePlace(p.Dir); isInstalled {
		return name
	}
	if p.Dir == "." || p.Dir == p.Tree.Archive {
		return ""
	}
	return path.Base(p.Dir)
}

// Version is the version that the plugin states, or "".
func (p *Plugin) Version() string { return p.declared("version") }

func (p *Plugin) declared(key string) string {
	for _, loading := range p.Loadings {
		if loading.Manifest != nil && loading.Manifest.Root.TextOf(key) != "" {
			return loading.Manifest.Root.TextOf(key)
		}
	}
	if len(p.Entries) > 0 {
		return p.Entries[0].Value.TextOf(key)
	}
	return ""
}

// MainName is the path of the first manifest from the plugin's folder. For a plugin that has none,
// it is where one would stand.
func (p *Plugin) MainName() string {
	for _, place := range manifests {
		if p.manifests[place.path] != nil {
			return place.path
		}
	}
	// A symlink in the way might lead out of the repository.
	if folder, _ := p.Tree.Lookup(p.Dir, path.Dir(claudeManifest)); folder.IsLink() {
		return rootManifest
	}
	return claudeManifest
}

// cachePlace reports whether a folder is one installed version of a plugin, which Claude Code and
// Codex keep at plugins/cache/MARKETPLACE/PLUGIN/VERSION.
func cachePlace(dir string) (marketplace, name string, ok bool) {
	versions := tree.Parent(dir)
	market := tree.Parent(versions)
	if cache := tree.Parent(market); cache != "plugins/cache" && !strings.HasSuffix(cache, "/plugins/cache") {
		return "", "", false
	}
	home := path.Base(tree.Parent(tree.Parent(tree.Parent(market))))
	isHost := strings.Contains(home, "claude") || strings.Contains(home, "codex")
	// A clone that the host has not yet moved into place has the same depth.
	return path.Base(market), path.Base(versions), isHost && !strings.HasPrefix(path.Base(market), "temp_")
}

// Identity is the path by which a plugin is recognised after an update. In an install cache it
// leaves out the version folder, and elsewhere it is the folder itself.
func Identity(dir string) string {
	if _, _, isInstalled := cachePlace(dir); isInstalled {
		return tree.Parent(dir)
	}
	return dir
}

// IsStandard reports whether the plugin has an Agent Plugins manifest.
func (p *Plugin) IsStandard() bool { return p.has(standard) }
