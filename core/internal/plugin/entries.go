package plugin

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

type marketCheck struct {
	*Marketplace
	reporter
}

// Problems returns what is wrong with the marketplace and its entries. The paths, hooks and servers
// that an entry lists are judged with its plugin, in [Loading.Problems].
func (m *Marketplace) Problems() []Problem {
	c := &marketCheck{m, reporter{host: m.format.plugins.Title}}
	if !c.checkSyntax(m.Document, jsonDialect{isLenient: m.format.plugins.json.isLenient}, m.format.broken) ||
		!c.isObject(m.Root, "the marketplace", m.format.broken) {
		return c.problems
	}
	c.checkKeys(m.Path, m.Root, "the marketplace", m.format.keys)
	c.checkMarketName()
	named := map[string]bool{}
	for _, entry := range m.Entries {
		if !c.isObject(entry.Value, "an entry", mayRefuse) {
			continue
		}
		name := entry.Value.Get("name")
		c.checkKeys(m.Path, entry.Value, "the entry", m.format.entryKeys)
		if m.format == claudeMarket {
			c.checkName(m.Path, name, nameRule{fault: notIdentifier, effect: mayRefuse})
		}
		if name.Text != "" && named[name.Text] {
			c.reportName(m.Path, name, "is also that of an earlier entry", Effect{Loses, "installs only one of them"})
		}
		named[name.Text] = true
		c.checkSource(entry)
		if entry.Dir != "" {
			c.compare(entry, Read(m.tree, m.repo, entry.Dir))
		}
	}
	return c.problems
}

// EntryProblems returns why the marketplaces of a loader cannot install the plugin.
func (p *Plugin) EntryProblems(loading *Loading) (problems []Problem) {
	type problemsKey *Marketplace
	for _, entry := range p.Entries {
		if entry.Market.format.plugins != loading.Format {
			continue
		}
		problems = append(problems, tree.Cached(p.Tree, problemsKey(entry.Market), entry.Market.refusals)[entry]...)
	}
	return problems
}

func (m *Marketplace) refusals() map[*Entry][]Problem {
	byEntry := map[*Entry][]Problem{}
	for _, problem := range m.Problems() {
		i := sort.Search(len(m.Entries), func(i int) bool { return m.Entries[i].Value.Span.End > problem.Span.Start })
		if problem.Outcome == Refuses && i < len(m.Entries) && m.Entries[i].Value.Span.Contains(problem.Span.Start) {
			byEntry[m.Entries[i]] = append(byEntry[m.Entries[i]], problem)
		}
	}
	return byEntry
}

func (c *marketCheck) isObject(value jsondoc.Value, label string, effect Effect) bool {
	found := object.check(value, label)
	if found != nil {
		c.report(c.Path, Problem{
			Fault: InvalidManifest, Effect: effect, Span: found.span, Claim: label, Message: found.message,
		})
	}
	return found == nil
}

func (c *marketCheck) checkMarketName() {
	name := c.Root.Get("name")
	if c.format != claudeMarket || !c.checkName(c.Path, name, nameRule{fault: spaceInName, effect: refusesMarket}) ||
		!c.checkName(c.Path, name, nameRule{fault: notIdentifier, effect: mayRefuse}) || isVendor(c.Root.Get("owner")) {
		return
	}
	if slices.Contains(c.format.reserved, strings.ToLower(name.Text)) {
		c.reportName(c.Path, name, "is reserved for Anthropic", refusesMarket)
	} else if imitatesVendor(name.Text) {
		c.reportName(c.Path, name, "passes for one of Anthropic's", refusesMarket)
	}
}

func (c *marketCheck) checkSource(entry *Entry) {
	written := entry.local.Text
	if !entry.local.Exists() {
		c.checkRemote(entry.Value.Get("source"))
		return
	}
	problem := Problem{Fault: BrokenSource, Effect: refusesEntry, Span: entry.local.Span, Claim: written}
	target, needsDot := c.resolve(entry.path), c.format.bare.Outcome != Harmless
	switch {
	case strings.Contains(written, "://") || strings.HasPrefix(written, "git@"):
		problem.Effect, problem.Message = c.format.bare, "is a URL given as text"
		problem.Suggestion = `write {"source": "url", "url": "..."}`
	case needsDot && (climbs(entry.path) || path.IsAbs(entry.path)):
		problem.Message, problem.Suggestion = "does not stay inside the marketplace", "move the plugin below its root"
	case needsDot && isBare(entry.path):
		problem.Effect, problem.Message = c.format.bare, `does not start with "./"`
		problem.Suggestion = `write a path from the marketplace's root that starts with "./"`
		if entry.Dir != "" {
			problem.Suggestion, problem.Fix = "write "+diag.Quote("./"+written), replaceString(entry.local, "./"+written)
		}
	case target.Kind == tree.Missing:
		problem.Message = "does not exist"
		problem.Suggestion = SuggestPath(c.tree, c.repo, c.Dir, entry.path, len(c.problems))
		if root := c.Root.TextOf("metadata", "pluginRoot"); root != "" && c.resolve(path.Join(root, written)).Exists() {
			problem.Suggestion = "pluginRoot applies to a bare name only; write " + diag.Quote("./"+path.Join(root, written))
		}
	case target.Kind == tree.File:
		problem.Message, problem.Suggestion = "is a file and not a folder", "name the plugin's folder"
	default:
		return
	}
	problem.Message = "the source " + diag.Quote(written) + " " + problem.Message
	c.report(c.Path, problem)
}

// commitDigits is the length of a full SHA-1.
const commitDigits = 40

func (c *marketCheck) checkRemote(source jsondoc.Value) {
	if source.Kind != jsondoc.Object || c.format.sources == nil {
		return
	}
	kinds := objectOf(required("source", oneOf(slices.Sorted(maps.Keys(c.format.sources))...)))
	found := kinds.check(source, "the source")
	if found == nil {
		found = c.format.sources[source.TextOf("source")].check(source, "the source")
	}
	sha := source.Get("sha")
	if found == nil && sha.Exists() && (len(sha.Text) != commitDigits || !isMadeOf(sha.Text, "0123456789abcdef")) {
		found = &mismatch{sha.Span, `"sha" is not 40 lower-case hexadecimal digits`}
	}
	if found != nil {
		c.report(c.Path, Problem{
			Fault: BrokenSource, Effect: mayRefuse, Span: found.span, Claim: "source", Message: found.message,
		})
	}
}

// compare holds an entry against the plugin that it lists.
func (c *marketCheck) compare(entry *Entry, p *Plugin) {
	loading, _ := p.In(c.format.host())
	if loading == nil {
		if files, _ := c.tree.List(entry.Dir); c.format.needsManifest && len(files) > 0 {
			c.report(c.Path, Problem{
				Fault: BrokenSource, Effect: refusesEntry, Span: entry.local.Span, Claim: entry.local.Text,
				Message:    "the source " + diag.Quote(entry.local.Text) + " has no manifest",
				Suggestion: "add " + codexManifest + " to it",
			})
		}
		return
	}
	if loading.Manifest == nil {
		return
	}
	manifest := loading.Manifest.Root
	// Entries that share a folder cannot all have its name and version.
	if len(c.byDir[entry.Dir]) == 1 {
		// Claude Code loses nothing by another name, and Codex prefers a marketplace of its own.
		if c.format != claudeMarket || !c.resolve(codexMarket).Exists() {
			c.compareKey(entry, manifest, "name", c.format.otherName)
		}
		if c.format == claudeMarket {
			c.compareKey(entry, manifest, "version", Effect{Loses, "ignores the entry's"})
		}
	}
	strict := entry.Value.Get("strict")
	if c.format == claudeMarket && strict.Text == "false" && listsComponents(entry.Value) && listsComponents(manifest) {
		c.report(c.Path, Problem{
			Fault: EntryMismatch, Effect: refusesPlugin, Span: strict.Span, Claim: entry.Value.TextOf("name"),
			Message:    `"strict" is false, and both the entry and plugin.json list components`,
			Suggestion: `list them in one place, or delete "strict"`,
		})
	}
}

func (c *marketCheck) compareKey(entry *Entry, manifest jsondoc.Value, key string, effect Effect) {
	listed, stated := entry.Value.TextOf(key), manifest.TextOf(key)
	if listed != "" && stated != "" && listed != stated {
		c.report(c.Path, Problem{
			Fault: EntryMismatch, Effect: effect, Span: entry.Value.Get(key).Span,
			Claim: entry.Value.TextOf("name") + " " + key, Suggestion: "make the two agree",
			Message: fmt.Sprintf("the entry has the %s %s and plugin.json has %s", key, diag.Quote(listed), diag.Quote(stated)),
		})
	}
}

func listsComponents(value jsondoc.Value) bool {
	return slices.ContainsFunc([]string{"skills", "commands", "agents", "hooks"}, func(key string) bool {
		return value.Get(key).Exists()
	})
}

// host is the name of the host that reads the marketplace.
func (f *marketFormat) host() string {
	for name, loader := range loaders {
		if loader.format == f.plugins {
			return name
		}
	}
	return ""
}
