package plugin

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// marketFormat is what one loader asks of a marketplace.
type marketFormat struct {
	// path leads from the marketplace's root to its file.
	path    string
	plugins *Format
	// broken is what a file costs that is not a JSON object.
	broken          Effect
	keys, entryKeys []key
	// bare is what a local source costs that does not start with "./".
	bare Effect
	// sources has the shape of each kind of remote source, or is nil where they are not established.
	sources map[string]shape
	// otherName is what it costs when an entry and its plugin have different names.
	otherName     Effect
	needsManifest bool
	reserved      []string
}

// Marketplace is a file that lists plugins. It is not changed after [Marketplaces].
type Marketplace struct {
	*Document
	// Dir is the root, from which local sources start.
	Dir     string
	Entries []*Entry

	tree   *tree.Tree
	repo   string
	format *marketFormat
	byDir  map[string][]*Entry
}

// Entry is one plugin of a marketplace.
type Entry struct {
	Market *Marketplace
	Value  jsondoc.Value
	// Dir is the plugin's real folder. It is "" when the source is remote or leads to no folder.
	Dir string
	// Line is where the entry starts in the marketplace's file, from 1.
	Line int

	// local is the text that gives a local source, and path is where that leads from the root.
	local jsondoc.Value
	path  string
}

// Text is the entry as it is written.
func (e *Entry) Text() string { return e.Market.text[e.Value.Span.Start:e.Value.Span.End] }

// Marketplaces returns those whose root is a real folder. Each host has a file of its own.
func Marketplaces(t *tree.Tree, repo, dir string) (found []*Marketplace) {
	type marketKey struct{ repo, dir, path string }
	for _, format := range markets {
		if document := documentAt(t, repo, dir, format.path); document != nil {
			found = append(found, tree.Cached(t, marketKey{repo, dir, format.path}, func() *Marketplace {
				m := &Marketplace{Document: document, Dir: dir, tree: t, repo: repo, format: format}
				m.readEntries()
				return m
			}))
		}
	}
	return found
}

// Name is the name that the marketplace states, or "".
func (m *Marketplace) Name() string { return m.Root.TextOf("name") }

// Plugins returns the local plugins that the marketplace lists, each once.
func (m *Marketplace) Plugins() (plugins []*Plugin) {
	for _, entry := range m.Entries {
		if entry.Dir != "" && m.byDir[entry.Dir][0] == entry {
			plugins = append(plugins, Read(m.tree, m.repo, entry.Dir))
		}
	}
	return plugins
}

func (m *Marketplace) readEntries() {
	m.byDir = map[string][]*Entry{}
	source := diag.Source{Text: m.text}
	for _, value := range m.Root.Get("plugins").Items {
		entry := &Entry{Market: m, Value: value, Line: source.LineNumber(value.Span.Start), local: textAt(value, "source")}
		if source := value.Get("source"); source.TextOf("source") == "local" {
			entry.local = textAt(source, "path")
		}
		m.Entries = append(m.Entries, entry)
		if entry.path = m.pathOf(entry.local.Text); entry.path == "" || path.IsAbs(entry.path) {
			continue
		}
		if target := m.resolve(entry.path); target.Kind == tree.Dir && tree.Within(m.Dir, target.Path) {
			entry.Dir = target.Path
			m.byDir[entry.Dir] = append(m.byDir[entry.Dir], entry)
		}
	}
}

// pathOf applies metadata.pluginRoot. Claude Code puts it before a bare name alone. For the other
// hosts that is not established, so there it applies wherever the source leads nowhere without it.
func (m *Marketplace) pathOf(source string) string {
	root := m.Root.TextOf("metadata", "pluginRoot")
	isName := isBare(source) && !strings.Contains(source, "/")
	if root == "" || source == "" || !isName && (m.format == claudeMarket || m.resolve(source).Exists()) {
		return source
	}
	return "./" + path.Join(root, source)
}

func (m *Marketplace) resolve(relative string) tree.Target {
	return m.tree.Resolve(m.repo, m.Dir, relative)
}

// entriesFor returns the entries that list a folder, in the marketplaces at or above it.
func entriesFor(t *tree.Tree, repo, dir string) (entries []*Entry) {
	for _, market := range append(Marketplaces(t, repo, dir), marketplacesAbove(t, repo, dir)...) {
		entries = append(entries, market.byDir[dir]...)
	}
	return entries
}

func marketplacesAbove(t *tree.Tree, repo, dir string) []*Marketplace {
	if dir == repo || dir == "." {
		return nil
	}
	type aboveKey struct{ repo, dir string }
	parent := tree.Parent(dir)
	return tree.Cached(t, aboveKey{repo, parent}, func() []*Marketplace {
		return append(Marketplaces(t, repo, parent), marketplacesAbove(t, repo, parent)...)
	})
}

// isListed reports whether a marketplace at or above a real folder lists it as a plugin.
func isListed(t *tree.Tree, repo, dir string) bool {
	lists := func(market *Marketplace) bool { return len(market.byDir[dir]) > 0 }
	return slices.ContainsFunc(marketplacesAbove(t, repo, dir), lists) ||
		slices.ContainsFunc(Marketplaces(t, repo, dir), lists)
}
