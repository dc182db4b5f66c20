package plugin

import "slices"

// Format is what one loader asks of a plugin. The formats are data, in the formats_*.go files.
type Format struct {
	// Title names the loader in a sentence.
	Title string
	// Source says where the facts come from.
	Source string
	// These say where a hook or server starts, and so where a relative path leads. Neither is set
	// where that is not established.
	StartsInProject, StartsInPlugin bool

	json jsonDialect
	keys []key
	// broken is what a manifest costs that is not a JSON object.
	broken Effect
	name   nameRule
	// bare is what a listed path costs that does not start with "./".
	bare       Effect
	components []component
	// hooks and server are nil where the dialect is not established, and then nothing is held against it.
	hooks  *hookDialect
	server *serverDialect
	// isShallow is set where a skill must stand directly in a skills folder.
	isShallow bool
}

// role is what a component holds.
type role uint8

const (
	otherFiles role = iota
	skills
	agents
	commands
	hooks
	mcpServers
	languageServers
	monitors
)

// component is one kind of thing that a plugin ships.
type component struct {
	role role
	// key lists its paths in a manifest. A dot leads into a nested object. It is empty where
	// the place is fixed.
	key string
	// usual are the places that are read without being listed.
	usual []string
	// replaces is set where listing any path turns the usual places off.
	replaces bool
	// needsFile is set where a listed folder makes the loader refuse the manifest.
	needsFile bool
}

func adding(role role, key string, usual ...string) component {
	return component{role: role, key: key, usual: usual}
}

func replacing(role role, key string, usual ...string) component {
	return component{role: role, key: key, usual: usual, replaces: true}
}

// The places of manifests, from a plugin's folder.
const (
	claudeManifest = ".claude-plugin/plugin.json"
	codexManifest  = ".codex-plugin/plugin.json"
	cursorManifest = ".cursor-plugin/plugin.json"
	githubManifest = ".github/plugin/plugin.json"
	dotManifest    = ".plugin/plugin.json"
	geminiManifest = "gemini-extension.json"
	// rootManifest is of Agent Plugins when its $schema says so, and otherwise Copilot's.
	rootManifest = "plugin.json"
)

// manifests gives the format in which the file at each place is written.
var manifests = []struct {
	path   string
	format *Format
}{
	{claudeManifest, claudeCode},
	{codexManifest, codex},
	{cursorManifest, cursor},
	{geminiManifest, gemini},
	{githubManifest, copilot},
	{dotManifest, copilot},
	{rootManifest, copilot},
}

// loaders says, by a host's name, how it reads plugins and where it looks, in order.
var loaders = map[string]struct {
	format *Format
	places []string
	// takesStandard is set where the host also loads Agent Plugins.
	takesStandard bool
}{
	"claude-code": {claudeCode, []string{claudeManifest}, false},
	"codex":       {codex, []string{codexManifest, claudeManifest, cursorManifest}, true},
	"copilot":     {copilot, []string{dotManifest, rootManifest, githubManifest, claudeManifest}, true},
	"cursor":      {cursor, []string{cursorManifest}, true},
	"gemini":      {gemini, []string{geminiManifest}, false},
}

// HasLoader reports whether it is known how a host reads plugins.
func HasLoader(host string) bool { return loaders[host].format != nil }

// RootVariables are the names by which commands reach the plugin's folder, in any format.
var RootVariables = []string{claudeRoot, "PLUGIN_ROOT", "CURSOR_PLUGIN_ROOT", "CODEX_PLUGIN_ROOT", "extensionPath"}

const claudeRoot = "CLAUDE_PLUGIN_ROOT"

// knowsEvent reports whether a hook event is one of the format's.
func (f *Format) knowsEvent(event string) bool {
	return f.hooks != nil && slices.Contains(f.hooks.events, event)
}
