package plugins

import (
	"path"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/launch"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const handler = `{"type": "command", "command": "date"}`

func unknownEvent() *lint.Rule {
	return reporting(plugin.UnknownEvent, &lint.Rule{
		Summary: "a hook is set for an event that the host does not have",
		Why: "The hook never runs. Names of events are case-sensitive. In a plugin for several hosts, the events " +
			"of the other hosts are left alone.",
		Bad:  withHook("preToolUse", handler),
		Good: withHook("PreToolUse", handler),
	})
}

func invalidHook() *lint.Rule {
	return reporting(plugin.InvalidHook, &lint.Rule{
		Summary: "a hook is malformed, or its matcher can match no tool",
		Why: "Under PreToolUse and PermissionRequest, Claude Code refuses the whole plugin rather than run without " +
			"a guard. Under any other event it drops the hook, which is a warning.",
		Bad:  withHook("PreToolUse", `{"type": "shell", "command": "date"}`),
		Good: withHook("PreToolUse", handler),
	})
}

func invalidServer() *lint.Rule {
	return reporting(plugin.InvalidServer, &lint.Rule{
		Summary: "an MCP server or language server of a plugin is malformed",
		Why: "In a file of its own the server is dropped, which is a warning. An MCP server that is written in " +
			"the manifest makes Claude Code refuse the whole plugin.",
		Bad:  withFiles(".mcp.json", `{"mcpServers": {"crm": {"url": "https://example.com/mcp"}}}`+"\n"),
		Good: withFiles(".mcp.json", `{"mcpServers": {"crm": {"type": "http", "url": "https://example.com/mcp"}}}`+"\n"),
	})
}

func missingScript() *lint.Rule {
	return reporting(plugin.MissingScript, &lint.Rule{
		Summary: "a hook or server runs a script that the plugin does not ship",
		Why: "The plugin loads, and the hook fails each time that it fires. This is a warning where the command " +
			"allows for failure, or where the file is build output.",
		Bad:  withScript(`\"${CLAUDE_PLUGIN_ROOT}/hooks/greeting.sh\"`),
		Good: withScript(rootedScript),
	})
}

func unrunnableScript() *lint.Rule {
	bad := withScript(rootedScript)
	bad.Executable = nil
	rule := reporting(plugin.UnrunnableScript, &lint.Rule{
		Summary: "a script that a plugin runs lacks the execute bit or a shebang, or has CRLF line endings",
		Why: "The command fails on Linux and macOS. A script that is given to an interpreter needs neither the " +
			"bit nor a shebang. In an agent or command, where the model can try again, this is a warning.",
		Bad: bad, Good: withScript(rootedScript), OncePerClaim: true,
	})
	rule.Kinds = append(rule.Kinds, unit.Agent, unit.Command)
	rule.Check = func(p *lint.Pass) {
		if isPrompt(p) {
			eachScript(p, checkRunnable, plugin.RootVariables...)
			return
		}
		if report(p, plugin.UnrunnableScript); problemsOf(p).NeededModes {
			p.Skip(launch.NoModes)
		}
	}
	return rule
}

func unrootedScript() *lint.Rule {
	rule := reporting(plugin.UnrootedScript, &lint.Rule{
		Summary: "a plugin runs its own script by a path that does not start at the plugin's root",
		Why: "Hooks, servers and commands start in the user's project, and the plugin is installed elsewhere. Only " +
			"a path from ${CLAUDE_PLUGIN_ROOT} finds the script. Outside a hook this is a warning.",
		Bad: withScript("./" + scriptFile), Good: withScript(rootedScript), OncePerClaim: true,
	})
	rule.Kinds = append(rule.Kinds, unit.Command)
	rule.Check = func(p *lint.Pass) {
		if !isPrompt(p) {
			report(p, plugin.UnrootedScript)
		} else if starts := ownPathStarts(p.Unit); len(starts) > 0 {
			eachScript(p, checkRooted, starts...)
		}
	}
	return rule
}

func isPrompt(p *lint.Pass) bool { return p.Unit.Kind == unit.Agent || p.Unit.Kind == unit.Command }

// eachScript visits the scripts that a plugin's agent or command tells the model to run, in the code
// that contains one of some mentions.
func eachScript(p *lint.Pass, visit func(*lint.Pass, *command.Command, command.Script), mentions ...string) {
	if p.Unit.Plugin == "" {
		return
	}
	for run := range command.InFile(p.Unit.Main, mentions...) {
		// A code span with a path alone names a file and runs nothing.
		if script, ok := run.Script(); ok && (run.Setting == command.InShellFence || len(run.Words) > 0) {
			visit(p, run, script)
		}
	}
}

func checkRunnable(p *lint.Pass, _ *command.Command, script command.Script) {
	name, isRooted := launch.FromRoot(script.Text)
	target := p.Unit.Tree.Resolve(p.Unit.Repo, p.Unit.Plugin, name)
	if !isRooted || target.Kind != tree.File {
		return
	}
	obstacle, neededModes := launch.ObstacleTo(p.Unit, p.Unit.File(target.Path), script.Interpreter == "", true)
	if neededModes {
		p.Skip(launch.NoModes)
	}
	if obstacle != nil {
		p.Report(lint.Issue{
			Span: script.Span, Claim: script.Text, AtMost: diag.Warning, Fix: obstacle.Fix,
			Message: diag.Quote(script.Text) + " " + obstacle.Message, Suggestion: obstacle.Suggestion,
		})
	}
}

// ownPathStarts returns texts of which a relative path to any of a plugin's scripts contains one.
func ownPathStarts(u *unit.Unit) (starts []string) {
	// With more entries, searching for each takes longer than parsing all the code.
	const most = 32
	if u.Plugin == "" {
		return nil
	}
	entries, _ := u.Tree.List(u.Plugin)
	if len(entries) > most {
		return []string{""}
	}
	for _, entry := range entries {
		switch {
		case entry.Name[0] == '.' || entry.Type.IsRegular() && path.Ext(entry.Name) == ".md":
		case entry.Type.IsDir():
			starts = append(starts, entry.Name+"/")
		default:
			starts = append(starts, entry.Name)
		}
	}
	return starts
}

func checkRooted(p *lint.Pass, run *command.Command, script command.Script) {
	// A command in a host's folder also serves the project that it stands in.
	if folder, _ := unit.PromptFolder(p.Unit.MainPath()); folder != "" {
		return
	}
	name := path.Clean(script.Text)
	if !launch.IsRelative(name) || name[0] == '.' || run.Folder != "" || path.Ext(name) == ".md" ||
		p.Unit.Tree.Resolve(p.Unit.Repo, p.Unit.Plugin, name).Kind != tree.File || !isLoadedByClaude(p) {
		return
	}
	p.Report(lint.Issue{
		Span: script.Span, Claim: script.Text, AtMost: diag.Warning,
		Message:    diag.Quote(script.Text) + " is a file of the plugin, but the command runs in the user's project",
		Suggestion: "write " + diag.Quote("${CLAUDE_PLUGIN_ROOT}/"+name),
	})
}
