package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/near"
)

// handlerTypes are the kinds of hook that Claude Code documents.
var handlerTypes = []string{"command", "http", "mcp_tool", "prompt", "agent"}

func invalidHostValue() *lint.Rule {
	return &lint.Rule{
		Name:    "invalid-host-value",
		Summary: "a host's own key has a value that the host does not take",
		Why: "Most hosts lose the setting with no message, and Copilot CLI skips the skill. This covers keys with a " +
			"closed list of values or a fixed type, the shape of Claude Code's hooks, and Codex's agents/openai.yaml, " +
			"all of which Codex ignores when one value has the wrong type.",
		Bad:        withKeys("effort: maximum\n").Using("--host", hosts.ClaudeCode),
		Good:       withKeys("effort: max\n").Using("--host", hosts.ClaudeCode),
		SilencedBy: []lint.Silencer{lint.AtSamePlace("wrong-type")},
		Check: func(p *lint.Pass) {
			if isTarget(p, hosts.Codex) {
				checkOpenAIFile(p)
			}
			front := p.Unit.Fields()
			if front == nil || len(targets(p)) == 0 {
				return
			}
			skipping := harms(p, hosts.FlagNotBoolean, hosts.ToolsNotText, hosts.ShortDescriptionNotText)
			for _, h := range skipping {
				p.Report(h.issue())
			}
			for i := range front.Fields {
				if slices.ContainsFunc(skipping, func(h harm) bool { return h.Claim == front.Fields[i].Key }) {
					continue
				}
				checkChoice(p, &front.Fields[i])
				checkKind(p, &front.Fields[i])
			}
			if hooks := front.Field("hooks"); hooks != nil && isTarget(p, hosts.ClaudeCode) {
				checkHooks(p, hooks.Value)
			}
		},
	}
}

func checkChoice(p *lint.Pass, field *frontmatter.Field) {
	value := field.Value
	// "context: inline" asks for what happens anyway.
	if value.Kind == frontmatter.Null || field.Key == "context" && value.Text == "inline" {
		return
	}
	for _, host := range targets(p) {
		if choices := host.Values[field.Key]; choices != nil && !slices.Contains(choices,
			strings.ToLower(strings.TrimSpace(value.Text))) {
			p.Report(badChoice(field, host.Title, choices))
			return
		}
	}
}

// checkKind covers the keys of Claude Code that take any text. wrong-type has those that hosts share.
func checkKind(p *lint.Pass, field *frontmatter.Field) {
	takesList, kind := field.Key == "paths" || field.Key == "arguments", field.Value.Kind
	if !takesList && field.Key != "model" && field.Key != "agent" || !isTarget(p, hosts.ClaudeCode) {
		return
	}
	if kind == frontmatter.Map || kind == frontmatter.List && !takesList {
		p.Report(lint.Issue{
			Span: field.KeySpan, Claim: field.Key, Suggestion: "write it as text",
			Message: "Claude Code does not take " + kind.String() + " for " + field.Key,
		})
	}
}

func badChoice(field *frontmatter.Field, host string, choices []string) lint.Issue {
	issue := lint.Issue{
		Span: field.Value.Span, Claim: field.Key, Suggestion: "use one of " + strings.Join(choices, ", "),
		Message: host + " does not take " + diag.Quote(field.Value.Text) + " for " + field.Key,
	}
	if field.Value.Kind >= frontmatter.List {
		issue.Span, issue.Message = field.KeySpan, host+" does not take "+field.Value.Kind.String()+" for "+field.Key
	}
	if len(choices) == 1 {
		issue.Suggestion = "use " + choices[0] + ", or leave the key out"
	} else if nearest := near.Word(field.Value.Text, choices); len(nearest) > 2 {
		issue.Expected, issue.Suggestion = nearest, "did you mean "+nearest+"?"
	}
	return issue
}

// checkHooks follows Claude Code's shape: each event lists matchers, and each matcher lists handlers.
func checkHooks(p *lint.Pass, hooks frontmatter.Value) {
	for _, event := range hooks.Fields {
		wellFormed := event.Value.Kind == frontmatter.List || event.Value.Kind == frontmatter.Null
		for _, matcher := range event.Value.Items {
			handlers := matcher.Field("hooks")
			if handlers == nil || handlers.Value.Kind != frontmatter.List {
				// An alias shows no fields.
				wellFormed = wellFormed && matcher.Kind == frontmatter.Map && len(matcher.Fields) == 0
				continue
			}
			for _, handler := range handlers.Value.Items {
				if kind := handler.Field("type"); kind != nil && !slices.Contains(handlerTypes, kind.Value.Text) {
					p.Report(badChoice(kind, "Claude Code", handlerTypes))
				}
			}
		}
		if !wellFormed {
			p.Report(lint.Issue{
				Span: event.KeySpan, Claim: event.Key, Suggestion: `put the handlers in a list under "- hooks:"`,
				Message: "Claude Code needs a list of matchers, each with its own hooks, for " + diag.Quote(event.Key),
			})
		}
	}
}
