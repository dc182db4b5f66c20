package plugin

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// ActionKind names a kind of [Action]. Lock files hold these words.
type ActionKind string

// The kinds of action.
const (
	Hook           ActionKind = "hook"
	MCPServer      ActionKind = "mcp"
	LanguageServer ActionKind = "lsp"
	Monitor        ActionKind = "monitor"
)

// Action is something that a host starts or contacts for a plugin without being asked.
type Action struct {
	Kind ActionKind
	// Name is a hook's event, or the name of a server or monitor.
	Name string
	// File is where the action is written. It may be a marketplace above the plugin.
	File string
	// Settings is the whole object that defines it.
	Settings jsondoc.Value
	// Command and URL are text, or absent. A hook that asks the model or calls a tool has neither.
	Command, URL jsondoc.Value
	// Matcher selects the occasions of a hook's event. It may be absent.
	Matcher jsondoc.Value
	// InShell is set where a shell reads Command. Otherwise Command is a program, with Args.
	InShell, InPowerShell bool
}

// Span is the value that says what the action does.
func (a *Action) Span() diag.Span {
	switch {
	case a.Command.Exists():
		return a.Command.Span
	case a.URL.Exists():
		return a.URL.Span
	}
	return opening(a.Settings.Span)
}

// Args are the arguments of a command that no shell reads.
func (a *Action) Args() []jsondoc.Value { return a.Settings.Get("args").Items }

// Line is the command with its arguments as a shell would be given them, or "".
func (a *Action) Line() string {
	if a.InShell || !a.Command.Exists() {
		return a.Command.Text
	}
	words := []string{ShellWord(a.Command.Text)}
	for _, argument := range a.Args() {
		words = append(words, ShellWord(argument.Text))
	}
	return strings.Join(words, " ")
}

// ShellWord quotes text where a shell needs it. Hosts expand ${NAME} in it, so that stays live.
func ShellWord(text string) string {
	if text != "" && !strings.ContainsAny(text, " \t\n\"'\\`|&;<>()*?[]#~") {
		return text
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "`", "\\`", "$(", `\$(`).Replace(text) + `"`
}

// textAt returns the first of some keys whose value is text.
func textAt(object jsondoc.Value, keys ...string) jsondoc.Value {
	for _, key := range keys {
		if value := object.Get(key); value.Kind == jsondoc.String {
			return value
		}
	}
	return jsondoc.Value{}
}
