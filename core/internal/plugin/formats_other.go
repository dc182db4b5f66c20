package plugin

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

var textOrNull = is(jsondoc.String, jsondoc.Null)

var codex = &Format{
	Title:  "Codex",
	Source: "Codex 0.177.3, run offline, and codex-rs/core-plugins/src/manifest.rs at 008c3c1",
	json:   jsonDialect{bom: refusesPlugin},
	keys: slices.Concat(
		withEffect(refusesPlugin,
			optional("name", text), optional("version", textOrNull), optional("description", textOrNull),
			optional("keywords", textList), optional("apps", textOrNull),
			optional("interface", shape{
				kinds: []jsondoc.Kind{jsondoc.Object, jsondoc.Null},
				keys: []key{
					optional("displayName", textOrNull), optional("category", textOrNull),
					optional("capabilities", textList), optional("screenshots", textList),
				},
			}),
		),
		withEffect(ignoresKey,
			optional("skills", paths), optional("commands", paths), optional("hooks", pathsOrInline),
			optional("mcpServers", is(jsondoc.String, jsondoc.Object)),
		),
	),
	broken: refusesPlugin,
	bare:   Effect{Loses, "ignores it"},
	components: []component{
		replacing(skills, "skills", "skills"),
		replacing(commands, "commands", "commands"),
		replacing(hooks, "hooks", "hooks/hooks.json"),
		replacing(mcpServers, "mcpServers", ".mcp.json"),
		replacing(otherFiles, "apps", ".app.json"),
	},
}

var copilot = &Format{
	Title:  "Copilot CLI",
	Source: "Copilot CLI 1.0.102, run offline, and its plugin reference in github/docs at 09b7ee6",
	json:   jsonDialect{isLenient: true},
	keys: withEffect(mayRefuse,
		optional("name", text), optional("skills", paths), optional("agents", paths), optional("commands", anything),
		optional("hooks", anything), optional("mcpServers", anything),
	),
	broken: mayRefuse,
	components: []component{
		replacing(skills, "skills", "skills"),
		replacing(agents, "agents", "agents"),
		adding(commands, "commands"),
		replacing(hooks, "hooks", "hooks.json", "hooks/hooks.json"),
		replacing(mcpServers, "mcpServers", ".mcp.json"),
	},
}

// What Cursor does with a faulty manifest is not established.
var cursor = &Format{
	Title:  "Cursor",
	Source: "schemas/plugin.schema.json in cursor/plugins at 195d935, and cursor.com/docs/reference/plugins",
	json:   jsonDialect{isLenient: true},
	keys: withEffect(mayRefuse,
		required("name", text), optional("displayName", text), optional("description", text),
		optional("version", text), optional("author", objectOf(required("name", text))),
		optional("homepage", text), optional("repository", text), optional("license", text),
		optional("keywords", textList), optional("skills", paths), optional("agents", paths),
		optional("commands", paths), optional("rules", paths), optional("hooks", pathsOrInline),
		optional("mcpServers", pathsOrInline),
	),
	broken: mayRefuse,
	name:   nameRule{fault: notLowerCaseName, effect: mayRefuse},
	components: []component{
		replacing(skills, "skills", "skills"),
		replacing(agents, "agents", "agents"),
		replacing(commands, "commands", "commands"),
		replacing(otherFiles, "rules", "rules"),
		replacing(hooks, "hooks", "hooks/hooks.json"),
		replacing(mcpServers, "mcpServers", "mcp.json"),
	},
}

var gemini = &Format{
	Title:  "Gemini CLI",
	Source: "packages/cli/src/config/extension-manager.ts in google-gemini/gemini-cli at 5411f11",
	json:   jsonDialect{bom: mayRefuse},
	keys: slices.Concat(
		withEffect(refusesPlugin, required("name", text), required("version", anything)),
		withEffect(mayRefuse,
			optional("mcpServers", object), optional("contextFileName", paths), optional("excludeTools", textList),
		),
	),
	broken: refusesPlugin,
	name:   nameRule{fault: notAlphanumericName, effect: refusesPlugin},
	components: []component{
		adding(skills, "", "skills"),
		adding(agents, "", "agents"),
		adding(hooks, "", "hooks/hooks.json"),
		adding(mcpServers, "mcpServers"),
		replacing(otherFiles, "contextFileName", "GEMINI.md"),
		adding(otherFiles, "", "commands", "policies"),
	},
	hooks: &hookDialect{events: []string{
		"BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent", "BeforeModel", "AfterModel", "BeforeToolSelection",
		"SessionStart", "SessionEnd", "PreCompress", "Notification",
	}},
}

const (
	standardSite   = "agent-plugins.org"
	standardSchema = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"
)

var standard = &Format{
	Title:  "an Agent Plugins client",
	Source: "spec/1.0.0.md in agentplugins/agent-plugins-spec at bd38355",
	json:   jsonDialect{bom: mayRefuse},
	keys: slices.Concat(
		// Another schema of the same site may be a later version.
		withEffect(mayRefuse, required("$schema", oneOf(standardSchema))),
		withEffect(refusesPlugin,
			required("name", text), optional("version", text), optional("description", text),
			optional("author", objectOf(optional("name", text), optional("email", text), optional("url", text)).closed()),
			optional("homepage", text), optional("repository", text), optional("license", text),
			optional("keywords", textList),
		),
		withEffect(ignoresKey, optional("extensions", object)),
	),
	broken:     refusesPlugin,
	name:       nameRule{fault: notStandardName, effect: refusesPlugin},
	components: []component{adding(skills, "", "skills"), adding(mcpServers, "", "mcp.json")},
	server: &serverDialect{
		file:     objectOf(required("$schema", text), required("mcpServers", object)).closed(),
		types:    map[string]shape{"stdio": localServer, "streamable-http": remoteServer, "sse": remoteServer},
		isStrict: true,
	},
	isShallow: true, StartsInPlugin: true,
}

const codexMarket = ".agents/plugins/marketplace.json"

// markets are the formats of marketplaces. Each has the sources of its plugins' format.
var markets = []*marketFormat{
	claudeMarket,
	{
		path: codexMarket, plugins: codex, broken: refusesMarket,
		keys: withEffect(mayRefuse, required("name", text), required("plugins", list)),
		entryKeys: withEffect(mayRefuse,
			required("name", text), required("source", is(jsondoc.String, jsondoc.Object)),
		),
		bare: Effect{Refuses, "leaves the entry out"}, otherName: refusesEntry, needsManifest: true,
	},
	{
		path: ".github/plugin/marketplace.json", plugins: copilot, broken: mayRefuse,
		keys:      withEffect(mayRefuse, required("name", text), required("owner", object), required("plugins", list)),
		entryKeys: withEffect(mayRefuse, required("name", text), required("source", anything)),
	},
	{
		path: ".cursor-plugin/marketplace.json", plugins: cursor, broken: mayRefuse,
		keys:      withEffect(mayRefuse, required("name", text), required("plugins", list)),
		entryKeys: withEffect(mayRefuse, required("name", text), required("source", anything)),
	},
}
