package plugins

import (
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/plugin"
)

func invalidJSON() *lint.Rule {
	return reporting(plugin.InvalidJSON, &lint.Rule{
		Summary: "a manifest, marketplace, hooks file or file of servers is not valid JSON",
		Why: "One trailing comma or comment in a manifest turns off the whole plugin. In a hooks file or a file " +
			"of servers it loses all that the file holds. So does a broken symlink in the file's place. A symlink " +
			"out of the repository, a pipe or a device is not read, and is a warning.",
		Bad:  withManifest(`{"name": "sales",}`),
		Good: withFiles(),
	})
}

func invalidManifest() *lint.Rule {
	return reporting(plugin.InvalidManifest, &lint.Rule{
		Summary: "a manifest, marketplace or entry lacks a required key, or has a value of the wrong type",
		Why: "This is an error where the host refuses the plugin. It is a warning where the host drops the key, " +
			"or where it is not known what the host does.",
		Bad:  withManifest(`{"name": "sales", "version": 1.1}`),
		Good: withManifest(`{"name": "sales", "version": "1.1"}`),
	})
}

func misspeltKey() *lint.Rule {
	const servers = `{"crm": {"command": "crm-mcp"}}`
	return reporting(plugin.MisspeltKey, &lint.Rule{
		Summary: "a key of a manifest, marketplace or entry is a near miss of a known key",
		Why: "Hosts ignore a key that they do not know, so what it holds is lost. A key that resembles no " +
			"known one is left alone, since it may be new or belong to another tool.",
		Bad:  withManifest(`{"name": "sales", "mcp_servers": ` + servers + `}`),
		Good: withManifest(`{"name": "sales", "mcpServers": ` + servers + `}`),
	})
}

func invalidName() *lint.Rule {
	return reporting(plugin.InvalidName, &lint.Rule{
		Summary: "a plugin or marketplace has a name that its host refuses or reserves, or two entries share one",
		Why: "Claude Code refuses a name with a space, and a marketplace that has or imitates one of Anthropic's " +
			"names. Other hosts allow fewer characters. A name that is merely not in kebab-case is left alone.",
		Bad:  withManifest(`{"name": "sales tools"}`),
		Good: withManifest(`{"name": "sales-tools"}`),
	})
}

func invalidPath() *lint.Rule {
	return reporting(plugin.InvalidPath, &lint.Rule{
		Summary: `a listed path does not start with "./", leaves the plugin, or names the wrong kind of thing`,
		Why: `Claude Code refuses the whole plugin for a path without "./", and for a folder under "agents". It ` +
			"loads nothing from a pattern, or from a SKILL.md that is listed in place of its folder.",
		Bad:  withManifest(`{"name": "sales", "skills": "extra"}`, "extra/"+skillFile, skill),
		Good: withManifest(`{"name": "sales", "skills": "./extra"}`, "extra/"+skillFile, skill),
	})
}

func missingPath() *lint.Rule {
	return reporting(plugin.MissingPath, &lint.Rule{
		Summary: "a manifest or marketplace entry lists a path that does not exist",
		Why:     "The plugin loads without the skills, commands or hooks that were meant to be there.",
		Bad:     withManifest(`{"name": "sales", "skills": "./extras"}`, "extra/"+skillFile, skill),
		Good:    withManifest(`{"name": "sales", "skills": "./extra"}`, "extra/"+skillFile, skill),
	})
}

func unloaded() *lint.Rule {
	return reporting(plugin.Unloaded, &lint.Rule{
		Summary: "a plugin's skills, agents, commands or hooks are where the loader does not look",
		Why: "Claude Code looks one level below the skills folder, and never inside .claude-plugin. Listing " +
			`"agents" or "commands" turns the folder of that name off. The plugin loads without them.`,
		Bad:  withFiles("skills/finance/"+skillFile, skill),
		Good: withFiles("skills/"+skillFile, skill),
	})
}

func brokenSource() *lint.Rule {
	return reporting(plugin.BrokenSource, &lint.Rule{
		Summary: "the source of a marketplace entry leads nowhere, or is malformed",
		Why: "The marketplace can be added, and the fault shows only when someone installs that entry. Remote " +
			"sources are checked for their form and are never fetched.",
		Bad:  withEntry(`{"name": "sales", "source": "./plugins/sale"}`),
		Good: withEntry(`{"name": "sales", "source": "./plugins/sales"}`),
	})
}

func entryMismatch() *lint.Rule {
	return reporting(plugin.EntryMismatch, &lint.Rule{
		Summary: "a marketplace entry and its plugin's manifest disagree",
		Why: "The manifest's version wins, so users get no update if you raise only the entry's. Codex refuses " +
			`an entry with another name. Where "strict" is false and both list components, Claude Code refuses ` +
			"the plugin.",
		Bad:  withEntry(`{"name": "sales", "source": "./plugins/sales", "version": "1.2.0"}`),
		Good: withEntry(`{"name": "sales", "source": "./plugins/sales"}`),
	})
}
