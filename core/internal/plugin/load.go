package plugin

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Loading is what one loader makes of a plugin. A faulty manifest does not empty it, because the
// files are still worth checking.
type Loading struct {
	Format *Format
	// Manifest is nil where the loader does without one.
	Manifest *Document
	// Skills are folders. Agents and Commands are Markdown files.
	Skills, Agents, Commands []string
	// Settings are the JSON files read, and Others the remaining files and folders.
	Settings, Others []string
	Actions          []Action
	// Problems include those of the plugin's marketplace entries, but not those of its scripts.
	Problems []Problem
}

// Starts reports whether the loader would start an action. It passes over the hooks of other hosts' events.
func (l *Loading) Starts(action *Action) bool {
	return action.Kind != Hook || l.Format.hooks == nil || l.Format.knowsEvent(action.Name)
}

// declaration is an object that lists components: a manifest or a marketplace entry.
type declaration struct {
	file  string
	value jsondoc.Value
	// isEntry is set for an entry, whose faults cost that entry alone.
	isEntry bool
}

// scoped turns the refusal of a manifest into that of an entry where need be.
func (d declaration) scoped(effect Effect) Effect {
	if d.isEntry && effect == refusesPlugin {
		return refusesEntry
	}
	return effect
}

func (d declaration) listing(c component) jsondoc.Value {
	if c.key == "" {
		return jsondoc.Value{}
	}
	return d.value.Get(strings.Split(c.key, ".")...)
}

type loader struct {
	*Loading
	reporter
	plugin       *Plugin
	declarations []declaration
	// seen holds the paths that were read, so that one that is listed twice counts once.
	seen map[visit]bool
}

type visit struct {
	role role
	path string
}

func (p *Plugin) load(format *Format, manifest *Document) *Loading {
	l := &loader{
		Loading: &Loading{Format: format, Manifest: manifest}, reporter: reporter{host: format.Title},
		plugin: p, seen: map[visit]bool{},
	}
	isSound := manifest == nil || l.readManifest()
	for _, entry := range p.Entries {
		if format == claudeCode && entry.Market.format == claudeMarket {
			l.declarations = append(l.declarations, declaration{entry.Market.Path, entry.Value, true})
		}
	}
	for _, component := range format.components {
		l.readComponent(component)
	}
	// Claude Code does not look at the root if there is a skills folder, even one with no skill.
	if len(l.Skills) == 0 && l.isSkill(p.Dir) && (format != claudeCode || p.resolve("skills").Kind != tree.Dir) {
		l.Skills = append(l.Skills, p.Dir)
	}
	if isSound {
		l.findUnloaded()
	}
	l.Problems = l.problems
	return l.Loading
}

// readManifest reports whether the manifest can be read at all.
func (l *loader) readManifest() bool {
	file, root, format := l.Manifest.Path, l.Manifest.Root, l.Format
	l.Settings = append(l.Settings, file)
	if !l.checkSyntax(l.Manifest, format.json, format.broken) {
		return false
	}
	if found := object.check(root, "the manifest"); found != nil {
		l.report(file, Problem{
			Fault: InvalidManifest, Effect: format.broken, Span: found.span, Claim: "manifest", Message: found.message,
		})
		return false
	}
	l.checkKeys(file, root, "the manifest", format.keys)
	if l.checkName(file, root.Get("name"), format.name) && format.name.reservesVendor {
		l.checkVendorPrefix(root)
	}
	l.declarations = append(l.declarations, declaration{file: file, value: root})
	return true
}

func (l *loader) checkVendorPrefix(manifest jsondoc.Value) {
	if isVendor(manifest.Get("author")) || slices.ContainsFunc(l.plugin.Entries, func(entry *Entry) bool {
		return isVendor(entry.Market.Root.Get("owner"))
	}) {
		return
	}
	name := manifest.Get("name")
	for _, prefix := range vendorPrefixes {
		if strings.HasPrefix(name.Text, prefix) {
			l.reportName(l.Manifest.Path, name, "starts with the reserved "+diag.Quote(prefix),
				Effect{Objects, `loads the plugin but fails it in "claude plugin validate"`})
		}
	}
}

func (l *loader) readComponent(c component) {
	readsUsual := true
	for _, d := range l.declarations {
		listing := d.listing(c)
		if listing.Kind == jsondoc.Object || listing.Kind == jsondoc.List && len(listing.Items) == 0 {
			readsUsual = readsUsual && (d.isEntry || !c.replaces)
		}
		for _, item := range listing.AsList() {
			switch {
			case item.Kind == jsondoc.Object:
				l.readInline(c, d, item)
			case item.Kind == jsondoc.String && l.readListed(c, d, item) && c.replaces && !d.isEntry:
				readsUsual = false
			}
		}
	}
	for _, usual := range c.usual {
		switch target := l.plugin.resolve(usual); {
		case !readsUsual:
		case target.Kind == tree.File || target.Kind == tree.Dir:
			l.read(c.role, target)
		case c.role != otherFiles && strings.HasSuffix(usual, ".json"):
			if unreadable := documentAt(l.plugin.Tree, l.plugin.Repo, l.plugin.Dir, usual); unreadable != nil {
				l.readSettings(c.role, unreadable)
			}
		}
	}
}

func (l *loader) readInline(c component, d declaration, value jsondoc.Value) {
	switch c.role {
	case hooks:
		l.readInlineHooks(d, value)
	case mcpServers:
		l.readServers(d, value, true)
	case languageServers:
		l.readLanguageServers(d.file, value)
	case monitors:
		l.readMonitors(d.file, value)
	case commands:
		for _, command := range value.Fields {
			if source := command.Value.Get("source"); source.Kind == jsondoc.String {
				l.readListed(c, d, source)
			}
		}
	default:
	}
}

// read takes in a file or folder that exists.
func (l *loader) read(role role, target tree.Target) {
	if l.seen[visit{role, target.Path}] {
		return
	}
	l.seen[visit{role, target.Path}] = true
	switch {
	case role == skills:
		l.readSkills(target.Path, 0)
	case role == agents:
		l.Agents = append(l.Agents, markdownFiles(l.plugin.Tree, l.plugin.Repo, target)...)
	case role == commands:
		l.Commands = append(l.Commands, markdownFiles(l.plugin.Tree, l.plugin.Repo, target)...)
	case role == otherFiles || target.Kind != tree.File:
		l.Others = append(l.Others, target.Path)
	default:
		l.readSettings(role, readDocument(l.plugin.Tree, target.Path))
	}
}

func (l *loader) readSettings(role role, d *Document) {
	l.Settings = append(l.Settings, d.Path)
	if !l.checkSyntax(d, jsonDialect{isLenient: l.Format.json.isLenient}, ignoresFile) {
		return
	}
	switch role {
	case hooks:
		l.readHooksFile(d)
	case mcpServers:
		l.readServersFile(d)
	case languageServers:
		l.readLanguageServers(d.Path, d.Root)
	default:
		l.readMonitors(d.Path, d.Root)
	}
}
