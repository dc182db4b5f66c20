package plugin

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// hasOtherManifest reports whether the plugin is also made for another loader than this one.
func (l *loader) hasOtherManifest() bool {
	return len(l.plugin.manifests) > 1 || len(l.plugin.manifests) == 1 && l.Manifest == nil
}

func (l *loader) checkEvents(d declaration, events jsondoc.Value) {
	dialect := l.Format.hooks
	present := slices.DeleteFunc(slices.Clone(dialect.events), func(event string) bool {
		return !events.Get(event).Exists()
	})
	for _, event := range events.Fields {
		switch {
		case !l.Format.knowsEvent(event.Key):
			l.checkUnknownEvent(d.file, event, present)
		case dialect.types != nil:
			effect := dropsHook
			if slices.Contains(dialect.guards, event.Key) {
				effect = d.scoped(refusesPlugin)
			}
			l.checkGroups(d.file, event, effect)
		}
	}
}

// checkUnknownEvent is given the known events that stand beside the unknown one.
func (l *loader) checkUnknownEvent(file string, event jsondoc.Field, present []string) {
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
	meant := misspelt(event.Key, l.Format.hooks.events, 2)
	switch {
	case meant == "":
		problem.Words = "drops its hooks, unless a newer version has added it"
	case !slices.Contains(present, meant):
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
