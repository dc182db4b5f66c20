package plugin

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/near"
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
				l.collectHandlers(file, event, field.Value)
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

// hasOtherManifest reports whether the plugin is also made for another loader than this one.
func (l *loader) hasOtherManifest() bool {
	return len(l.plugin.manifests) > 1 || len(l.plugin.manifests) == 1 && l.Manifest == nil
}

func (l *loader) checkEvents(d declaration, events jsondoc.Value) {
	dialect := l.Format.hooks
	for _, event := range events.Fields {
		switch {
		case !l.Format.knowsEvent(event.Key):
			l.checkUnknownEvent(d.file, events, event)
		case dialect.types != nil:
			effect := dropsHook
			if slices.Contains(dialect.guards, event.Key) {
				effect = d.scoped(refusesPlugin)
			}
			l.checkGroups(d.file, event, effect)
		}
	}
}

func (l *loader) checkUnknownEvent(file string, events jsondoc.Value, event jsondoc.Field) {
	// One file may serve several hosts, each of which passes over the others' events.
	isShared := l.hasOtherManifest() || len(l.plugin.Entries) > 0 && l.Format != claudeCode
	if len(event.Value.Items) == 0 || strings.ContainsAny(event.Key[:min(1, len(event.Key))], "_$/") ||
		isShared && (claudeCode.knowsEvent(event.Key) || gemini.knowsEvent(event.Key)) {
		return
	}
	problem := Problem{
		Fault: UnknownEvent, Effect: Effect{Loses, "drops its hooks"}, Span: event.KeySpan, Claim: event.Key,
		Message: diag.Quote(event.Key) + " is not a hook event",
	}
	meant := misspelt(event.Key, l.Format.hooks.events)
	switch {
	case meant == "":
		problem.Effect.Words = "drops its hooks, unless a newer version has added it"
		if nearest := near.Word(event.Key, l.Format.hooks.events); nearest != "" {
			problem.Suggestion = didYouMean(nearest)
		}
	case !events.Get(meant).Exists():
		problem.Suggestion, problem.Fix = didYouMean(meant), respell(event, meant)
	case isShared:
		return
	default:
		problem.Suggestion = "move its hooks to " + diag.Quote(meant)
	}
	l.report(file, problem)
}

func (l *loader) checkGroups(file string, event jsondoc.Field, effect Effect) {
	dialect := l.Format.hooks
	isWrong := func(found *mismatch, effect Effect, suggestion string) bool {
		if found != nil {
			l.report(file, Problem{
				Fault: InvalidHook, Effect: effect, Span: found.span, Claim: event.Key,
				Message: found.message, Suggestion: suggestion,
			})
		}
		return found != nil
	}
	const layout = `write [{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}]`
	isWrong(list.check(event.Value, diag.Quote(event.Key)), effect, layout)
	for _, group := range event.Value.Items {
		if isWrong(matcherGroup.check(group, "an entry of "+event.Key), effect, layout) {
			continue
		}
		if slices.Contains(dialect.toolEvents, event.Key) {
			found, suggestion := checkMatcher(group.Get("matcher"))
			isWrong(found, Effect{Loses, "never runs its hooks"}, suggestion)
		}
		for _, handler := range group.Get("hooks").Items {
			label := "a " + event.Key + " hook"
			_ = isWrong(dialect.handler.check(handler, label), effect, "") ||
				isWrong(dialect.types[handler.TextOf("type")].check(handler, label), effect, "") ||
				isWrong(checkUserConfig(handler), Effect{Loses, "refuses to run the hook"},
					`pass the value in "args", or read CLAUDE_PLUGIN_OPTION_KEY in the script`)
		}
	}
}

// maxMatcherBytes is far above any real matcher, and bounds the cost of parsing one.
const maxMatcherBytes = 4096

// checkMatcher finds a matcher that no tool's name can match.
func checkMatcher(matcher jsondoc.Value) (found *mismatch, suggestion string) {
	pattern, label := matcher.Text, "the matcher "+diag.Quote(matcher.Text)
	if pattern == "*" || len(pattern) > maxMatcherBytes || strings.Contains(pattern, "[]") ||
		strings.Contains(pattern, "[^]") {
		return nil, ""
	}
	// Go and JavaScript agree on these mistakes. They differ on others, such as a lookahead.
	_, err := syntax.Parse(pattern, syntax.Perl)
	if wrong, ok := errors.AsType[*syntax.Error](err); ok && slices.Contains([]syntax.ErrorCode{
		syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingBracket,
		syntax.ErrMissingRepeatArgument, syntax.ErrTrailingBackslash,
	}, wrong.Code) {
		return &mismatch{matcher.Span, label + " is not a valid regular expression"}, `list tool names, as in "Edit|Write"`
	}
	tool, rule, isCall := strings.Cut(pattern, "(")
	if isCall && tool != "" && isMadeOf(tool, alphanumeric) && strings.ContainsAny(rule, " :/") &&
		!strings.ContainsAny(rule, "|?") {
		return &mismatch{matcher.Span, label + " is a permission rule and fits no tool's name"},
			"match " + diag.Quote(tool) + `, and put the rule in the hook's "if"`
	}
	return nil, ""
}

func checkUserConfig(handler jsondoc.Value) *mismatch {
	if command := handler.Get("command"); strings.Contains(command.Text, "${user_config.") &&
		!handler.Get("args").Exists() {
		return &mismatch{command.Span, "a shell command uses ${user_config.*}"}
	}
	return nil
}
