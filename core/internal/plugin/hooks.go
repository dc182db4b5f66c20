package plugin

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// hookDialect is what a loader asks of hooks. Hosts share the path hooks/hooks.json, but not this.
type hookDialect struct {
	events []string
	// guards are the events at which a malformed hook makes the loader refuse the plugin.
	guards []string
	// toolEvents match on the name of a tool.
	toolEvents []string
	// handler is the shape of every handler, and types has the further shape of each type. Where
	// types is nil, only the names of events are checked.
	handler shape
	types   map[string]shape
}

var matcherGroup = objectOf(required("hooks", list), optional("matcher", text))

func (l *loader) readHooksFile(d *Document) {
	wrapper, dialect := d.Root.Get("hooks"), l.Format.hooks
	if !wrapper.Exists() {
		l.collectHooks(d.Path, d.Root)
	}
	l.collectHooks(d.Path, wrapper)
	// Cursor's and Copilot's files have a version. Beside their manifests, such a file is theirs.
	if dialect == nil || d.Root.Get("version").Exists() && l.hasOtherManifest() {
		return
	}
	report := func(effect Effect, span diag.Span, message string) {
		l.report(d.Path, Problem{
			Fault: InvalidHook, Effect: effect, Span: span, Claim: "hooks", Message: message,
			Suggestion: `write {"hooks": {"EVENT": [...]}}`,
		})
	}
	switch {
	case wrapper.Kind == jsondoc.Object:
		l.checkEvents(declaration{file: d.Path}, wrapper)
	case dialect.types == nil:
	case wrapper.Kind == jsondoc.List:
		report(refusesPlugin, opening(wrapper.Span), `"hooks" is a list, not an object of events`)
	case d.Root.Kind != jsondoc.Object:
		report(ignoresFile, pointAt(d.Root), "the file holds "+d.Root.Kind.String()+", not an object")
	default:
		if i := slices.IndexFunc(d.Root.Fields, func(f jsondoc.Field) bool { return l.Format.knowsEvent(f.Key) }); i >= 0 {
			event := d.Root.Fields[i]
			report(ignoresFile, event.KeySpan, diag.Quote(event.Key)+` stands outside the "hooks" key`)
		}
	}
}

func (l *loader) readInlineHooks(d declaration, events jsondoc.Value) {
	wrapper := events.Field("hooks")
	if wrapper == nil || wrapper.Value.Kind != jsondoc.Object {
		l.collectHooks(d.file, events)
		if l.Format.hooks != nil {
			l.checkEvents(d, events)
		}
		return
	}
	l.collectHooks(d.file, wrapper.Value)
	if l.Format != claudeCode || len(wrapper.Value.Fields) == 0 {
		return
	}
	effect := Effect{Loses, "drops the hooks"}
	if slices.ContainsFunc(claudeHooks.guards, func(event string) bool { return wrapper.Value.Get(event).Exists() }) {
		effect = d.scoped(refusesPlugin)
	}
	l.report(d.file, Problem{
		Fault: InvalidHook, Effect: effect, Span: wrapper.KeySpan, Claim: "hooks",
		Message:    `inline hooks repeat the "hooks" key of a hooks file`,
		Suggestion: `put the events directly under the outer "hooks"`,
	})
}

// collectHooks finds the handlers of every event, in any dialect and whether or not they are well
// formed, since another host or version may run them.
func (l *loader) collectHooks(file string, events jsondoc.Value) {
	for _, event := range events.Fields {
		l.collectHandlers(file, event.Key, event.Value)
	}
	for _, item := range events.Items {
		l.collectHandlers(file, item.TextOf("event"), item)
	}
}

func (l *loader) collectHandlers(file, event string, value jsondoc.Value) {
	add := func(action Action) {
		action.Kind, action.Name, action.File, action.Settings = Hook, event, file, value
		l.Actions = append(l.Actions, action)
	}
	for _, field := range value.Fields {
		switch {
		case field.Value.Kind != jsondoc.String:
			if field.Key == "hooks" {
				first := len(l.Actions)
				l.collectHandlers(file, event, field.Value)
				matcher := value.Get("matcher")
				for i := first; i < len(l.Actions); i++ {
					l.Actions[i].Matcher = matcher
				}
			}
		case field.Key == "command" || field.Key == "bash" || field.Key == "powershell":
			add(Action{
				Command: field.Value, InShell: !value.Get("args").Exists(),
				InPowerShell: field.Key == "powershell" || value.TextOf("shell") == "powershell",
			})
		case field.Key == "url":
			add(Action{URL: field.Value})
		case field.Key == "prompt" || field.Key == "tool":
			add(Action{})
		}
	}
	for _, item := range value.Items {
		l.collectHandlers(file, event, item)
	}
}
