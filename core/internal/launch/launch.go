// Package launch checks the scripts that a plugin's hooks, servers and commands start.
package launch

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxCommands is for one plugin. It bounds the comparison of each command with the others.
const maxCommands = 2000

// Report is what is wrong with the scripts of one loading.
type Report struct {
	Problems []plugin.Problem
	// NeededModes is set when a script is run directly and the target cannot see its execute bit.
	NeededModes bool
}

type checker struct {
	Report
	unit    *unit.Unit
	plugin  *plugin.Plugin
	loading *plugin.Loading
	action  *plugin.Action
}

// Check looks at the scripts of the hooks and servers that a loader starts. It reads files through u.
func Check(u *unit.Unit, p *plugin.Plugin, loading *plugin.Loading) Report {
	c := &checker{unit: u, plugin: p, loading: loading}
	room := maxCommands
	for i := range loading.Actions {
		if c.action = &loading.Actions[i]; !loading.Starts(c.action) || c.action.InPowerShell {
			continue
		}
		commands := commandsOf(c.action)
		if room -= len(commands); room < 0 {
			c.Problems = append(c.Problems, plugin.Problem{
				Fault: plugin.PastLimit, Effect: plugin.Effect{Outcome: plugin.Unknown}, File: c.action.File,
				Message: fmt.Sprintf("hooks and servers run more commands than the limit of %d", maxCommands),
			})
			break
		}
		for _, run := range commands {
			c.checkCommand(run, commands)
		}
	}
	return c.Report
}

func commandsOf(action *plugin.Action) []*command.Command {
	// Gemini CLI writes the path separator as a variable, which no shell can parse.
	plain := strings.NewReplacer("${/}", "/", "${pathSeparator}", "/").Replace
	switch {
	case !action.Command.Exists():
		return nil
	case action.InShell:
		return command.Parse(plain(action.Command.Text))
	}
	words := []command.Word{{Text: plain(action.Command.Text)}}
	for _, argument := range action.Args() {
		words = append(words, command.Word{Text: plain(argument.Text)})
	}
	return []*command.Command{command.New(words)}
}

func (c *checker) checkCommand(run *command.Command, all []*command.Command) {
	script, ok := run.Script()
	if !ok {
		return
	}
	name, isRooted := FromRoot(script.Text)
	if folder, inPlugin := FromRoot(run.Folder); !isRooted && inPlugin && IsRelative(script.Text) {
		name, isRooted = path.Join(folder, script.Text), true
	}
	if !isRooted && c.loading.Format.StartsInPlugin && strings.HasPrefix(script.Text, "./") &&
		!c.action.Settings.Get("cwd").Exists() {
		name, isRooted = script.Text, true
	}
	switch {
	case !isRooted:
		c.checkUnrooted(run, script.Text)
		return
	case c.usesForeignVariable(script.Text):
		c.report(plugin.UnrootedScript, script.Text, plugin.Loses, "starts from a variable of another host",
			"start it with ${CLAUDE_PLUGIN_ROOT}", nil)
	}
	if isTested(name, all) || c.resolve(name).Kind == tree.Missing &&
		(c.isHandled(name, all) || c.isModule(script, name)) {
		return
	}
	outcome := plugin.Breaks
	if run.MayFail {
		outcome = plugin.Loses
	}
	if target := c.checkExists(script.Text, name, outcome); target.Kind == tree.File {
		isDirect := script.Interpreter == "" &&
			!slices.ContainsFunc(all, func(other *command.Command) bool { return other.Program == "chmod" })
		c.checkRunnable(script, c.unit.File(target.Path), isDirect, outcome)
	}
	// A launcher is often given the real script as an argument.
	for _, argument := range script.Arguments {
		if name, ok := FromRoot(argument.Text); ok && command.LanguageNamed(strings.TrimPrefix(path.Ext(name), ".")) != "" {
			c.checkExists(argument.Text, name, plugin.Loses)
		}
	}
}

// isTested reports whether the command line asks if a file is there before it runs it.
func isTested(name string, all []*command.Command) bool {
	return slices.ContainsFunc(all, func(other *command.Command) bool {
		return (other.Program == "[" || other.Program == "test") &&
			slices.ContainsFunc(other.Words, func(word command.Word) bool { return strings.HasSuffix(word.Text, name) })
	})
}

func (c *checker) resolve(name string) tree.Target {
	return c.plugin.Tree.Resolve(c.plugin.Repo, c.plugin.Dir, name)
}

// isHandled reports whether the command line does more with a file than run it or set its mode. It
// may then create the file, or look for it first.
func (c *checker) isHandled(name string, all []*command.Command) bool {
	isIt := func(word command.Word) bool { return strings.HasSuffix(word.Text, "/"+name) }
	others := strings.Count(c.action.Line(), "/"+name)
	for _, other := range all {
		if script, ok := other.Script(); ok && strings.HasSuffix(script.Text, "/"+name) ||
			other.Program == "chmod" && slices.ContainsFunc(other.Words, isIt) {
			others--
		}
	}
	return others > 0
}

// isModule reports whether a JavaScript runtime finds the script by adding an extension.
func (c *checker) isModule(script command.Script, name string) bool {
	return command.LanguageNamed(script.Interpreter) == command.JavaScript &&
		(c.resolve(name+".js").Exists() || script.Interpreter != "node" && c.resolve(name+".ts").Exists())
}

func (c *checker) checkExists(written, name string, outcome plugin.Outcome) tree.Target {
	p, parts := c.plugin, strings.Split(name, "/")
	target := c.resolve(name)
	switch {
	case strings.HasPrefix(path.Clean(name), "../"):
		c.report(plugin.MissingScript, written, plugin.Loses, "is outside the plugin and is not installed with it",
			"move it into the plugin, or link to it from there", nil)
	case target.Kind != tree.Missing || slices.ContainsFunc(parts, isInstalledLater):
	case tree.Ignored(p.Tree, p.Repo, path.Join(p.Dir, name)) || slices.ContainsFunc(parts, isBuilt):
		if !c.hasSetup() {
			c.report(plugin.MissingScript, written, plugin.Loses, "has not been built",
				"commit it, since installing a plugin builds nothing", nil)
		}
	default:
		c.report(plugin.MissingScript, written, outcome, "does not exist",
			plugin.SuggestPath(p.Tree, p.Repo, p.Dir, name, len(c.Problems)), nil)
	}
	return target
}

func isInstalledLater(folder string) bool {
	return folder == "node_modules" || folder == ".venv" || folder == "venv"
}

func isBuilt(folder string) bool { return folder == "dist" || folder == "build" || folder == "target" }

// hasSetup reports whether another hook runs early enough to build or fetch a file.
func (c *checker) hasSetup() bool {
	return slices.ContainsFunc(c.loading.Actions, func(other plugin.Action) bool {
		return (other.Name == "SessionStart" || other.Name == "Setup") && other.Span() != c.action.Span()
	})
}

func (c *checker) checkRunnable(script command.Script, file *unit.File, isDirect bool, outcome plugin.Outcome) {
	obstacle, neededModes := ObstacleTo(c.unit, file, isDirect, c.action.InShell)
	if c.NeededModes = c.NeededModes || neededModes; obstacle != nil {
		c.report(plugin.UnrunnableScript, script.Text, outcome, obstacle.Message, obstacle.Suggestion, obstacle.Fix)
	}
}

// checkUnrooted reports a file of the plugin that is looked for somewhere else.
func (c *checker) checkUnrooted(run *command.Command, written string) {
	if !c.loading.Format.StartsInProject || run.Folder != "" || c.action.Settings.Get("cwd").Exists() ||
		strings.Contains(c.action.Line(), "PLUGIN_ROOT") {
		return
	}
	name, outcome, where := written, plugin.Loses, "is looked for in the user's project"
	inProject, isInProject := afterVariable(written, "CLAUDE_PROJECT_DIR")
	switch {
	case isInProject:
		name = inProject
	case strings.HasPrefix(written, "/Users/") || strings.HasPrefix(written, "/home/"):
		name, where = path.Join(path.Base(path.Dir(written)), path.Base(written)), "is in one person's home folder"
	case !IsRelative(written):
		return
	case c.action.Kind == plugin.Hook && !run.MayFail:
		outcome = plugin.Breaks
	}
	// A plugin may copy scripts into a project's .claude folder, and then run them there.
	if name = path.Clean(name); !strings.HasPrefix(name, ".") &&
		c.resolve(name).Kind == tree.File {
		c.report(plugin.UnrootedScript, written, outcome, where, "write "+diag.Quote("${CLAUDE_PLUGIN_ROOT}/"+name), nil)
	}
}

// usesForeignVariable reports a root variable that is not set by the plugin's only loader.
func (c *checker) usesForeignVariable(written string) bool {
	return c.loading.Format.StartsInProject && len(c.plugin.Loadings) == 1 && strings.HasPrefix(written, "$") &&
		!strings.Contains(c.action.Line(), "CLAUDE_PLUGIN_ROOT") && !strings.Contains(written, ":-")
}

func (c *checker) report(
	fault plugin.Fault, written string, outcome plugin.Outcome, message, suggestion string, fix *diag.Fix,
) {
	words, span := "cannot start the server", c.action.Span()
	if c.action.Kind == plugin.Hook || c.action.Kind == plugin.Monitor {
		words = "cannot run the " + string(c.action.Kind)
	}
	for _, argument := range c.action.Args() {
		if argument.Text == written {
			span = argument.Span
		}
	}
	c.Problems = append(c.Problems, plugin.Problem{
		Fault: fault, Effect: plugin.Effect{Outcome: outcome, Words: words}, Host: c.loading.Format.Title,
		File: c.action.File, Span: span, Claim: written,
		Message: diag.Quote(written) + " " + message, Suggestion: suggestion, Fix: fix,
	})
}
