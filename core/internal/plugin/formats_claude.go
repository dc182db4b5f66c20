package plugin

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// Claude Code's validator and its loader often disagree. These facts are about the loader.
var claudeCode = &Format{
	Title:  "Claude Code",
	Source: "Claude Code 2.1.358, run offline, and code.claude.com/docs/en/plugins-reference of 2026-08-22",
	keys:   slices.Concat(withEffect(refusesPlugin, required("name", text)), claudeKeys(refusesPlugin)),
	broken: refusesPlugin,
	name:   nameRule{fault: spaceInName, effect: refusesPlugin, reservesVendor: true},
	bare:   refusesPlugin,
	components: []component{
		adding(skills, "skills", "skills"),
		replacing(commands, "commands", "commands"),
		{role: agents, key: "agents", usual: []string{"agents"}, replaces: true, needsFile: true},
		adding(hooks, "hooks", "hooks/hooks.json"),
		adding(mcpServers, "mcpServers", ".mcp.json"),
		adding(languageServers, "lspServers", ".lsp.json"),
		replacing(monitors, "experimental.monitors", "monitors/monitors.json"),
		adding(monitors, "monitors"),
		replacing(otherFiles, "workflows", "workflows"),
		replacing(otherFiles, "outputStyles", "output-styles"),
		replacing(otherFiles, "experimental.themes", "themes"),
		adding(otherFiles, "", "bin", "settings.json"),
	},
	hooks:           claudeHooks,
	server:          claudeServer,
	StartsInProject: true,
	isShallow:       true,
}

// claudeKeys are the keys that a manifest and a marketplace entry share.
func claudeKeys(refuses Effect) []key {
	option := objectOf(
		required("type", oneOf("string", "number", "boolean", "directory", "file")),
		required("title", text), required("description", text),
	)
	return slices.Concat(
		withEffect(refuses,
			optional("version", text), optional("skills", paths), optional("agents", paths),
			optional("commands", pathsOrInline), optional("hooks", pathsOrInline),
			optional("mcpServers", pathsOrInline), optional("lspServers", pathsOrInline),
			optional("workflows", paths), optional("outputStyles", paths), optional("userConfig", mapOf(option)),
		),
		withEffect(Effect{Loses, "drops the key, and its older versions refuse the plugin"},
			optional("description", text), optional("author", objectOf(required("name", text))),
			optional("homepage", webURL), optional("repository", text), optional("keywords", textList),
		),
		withEffect(mayRefuse,
			optional("displayName", text), optional("license", text), optional("defaultEnabled", boolean),
			optional("channels", listOf(objectOf(required("server", text)))), optional("dependencies", list),
		),
		withEffect(ignoresKey, optional("experimental", object)),
	)
}

// The source is code.claude.com/docs/en/hooks. Messages of 2.1.358 add PreSkillShellCommand.
var claudeHooks = &hookDialect{
	events: []string{
		"SessionStart", "Setup", "InstructionsLoaded", "UserPromptSubmit", "UserPromptExpansion", "MessageDisplay",
		"PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "PermissionDenied",
		"Notification", "SubagentStart", "SubagentStop", "TaskCreated", "TaskCompleted", "Stop", "StopFailure",
		"TeammateIdle", "ConfigChange", "CwdChanged", "DirectoryAdded", "FileChanged", "WorktreeCreate",
		"WorktreeRemove", "PreCompact", "PostCompact", "SessionEnd", "Elicitation", "ElicitationResult",
		"PreSkillShellCommand",
	},
	guards:     []string{"PreToolUse", "PermissionRequest"},
	toolEvents: []string{"PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PermissionDenied"},
	handler: objectOf(
		required("type", oneOf("command", "http", "mcp_tool", "prompt", "agent")), optional("timeout", number),
	),
	types: map[string]shape{
		"command":  objectOf(required("command", text), optional("args", textList)),
		"http":     objectOf(required("url", text)),
		"mcp_tool": objectOf(required("server", text), required("tool", text)),
		"prompt":   objectOf(required("prompt", text)),
		"agent":    objectOf(required("prompt", text)),
	},
}

var (
	localServer  = objectOf(required("command", text), optional("args", textList), optional("env", mapOf(text)))
	remoteServer = objectOf(required("url", text), optional("headers", mapOf(text)))

	// The source is code.claude.com/docs/en/mcp.
	claudeServer = &serverDialect{
		types: map[string]shape{
			"": localServer, "stdio": localServer,
			"http": remoteServer, "streamable-http": remoteServer, "sse": remoteServer, "ws": remoteServer,
		},
		inline: refusesPlugin,
	}
	languageServer = objectOf(required("command", text), required("extensionToLanguage", mapOf(text)))
)

var claudeMarket = &marketFormat{
	path: ".claude-plugin/marketplace.json", plugins: claudeCode, broken: refusesMarket,
	keys: withEffect(refusesMarket,
		required("name", text), required("owner", objectOf(required("name", text))), required("plugins", list),
	),
	entryKeys: slices.Concat(
		withEffect(refusesEntry, required("name", text), required("source", is(jsondoc.String, jsondoc.Object))),
		withEffect(mayRefuse, optional("strict", boolean), optional("category", text), optional("tags", textList)),
		claudeKeys(refusesEntry),
	),
	bare: refusesEntry,
	sources: map[string]shape{
		"github":     objectOf(required("repo", text)),
		"url":        objectOf(required("url", text)),
		"git-subdir": objectOf(required("url", text), required("path", text)),
		"npm":        objectOf(required("package", text)),
		"archive":    objectOf(required("url", text)),
		"command":    objectOf(required("command", text)),
	},
	otherName: Effect{Loses, "installs it under the entry's name, and Codex refuses it"},
	reserved: []string{
		"claude-code-marketplace", "claude-code-plugins", "claude-plugins-official", "claude-plugins-community",
		"claude-community", "anthropic-marketplace", "anthropic-plugins", "agent-skills", "anthropic-agent-skills",
		"knowledge-work-plugins", "life-sciences", "claude-for-legal", "claude-for-financial-services",
		"financial-services-plugins", "first-party-plugins", "healthcare",
	},
}
