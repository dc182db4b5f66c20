package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// claudeTools are enough of Claude Code's tools to recognise one in the wrong case. Others may exist.
var claudeTools = []string{
	"Agent", "AskUserQuestion", "Bash", "Edit", "Glob", "Grep", "NotebookEdit", "Read", "Skill", "Task",
	"TodoWrite", "WebFetch", "WebSearch", "Write",
}

func malformedAllowedTools() *lint.Rule {
	return &lint.Rule{
		Name:    "malformed-allowed-tools",
		Summary: "an entry of allowed-tools or disallowed-tools is not Tool or Tool(pattern)",
		Why: "Claude Code then grants nothing, so the user is asked at every step. With a space before the " +
			"parenthesis, it grants the whole tool.",
		Bad:  withKeys("allowed-tools: Read Bash(git status\n").Using("--host", hosts.ClaudeCode),
		Good: withKeys("allowed-tools: Read Bash(git status)\n").Using("--host", hosts.ClaudeCode),
		Check: func(p *lint.Pass) {
			front := p.Unit.Fields()
			if front == nil || !isTarget(p, hosts.ClaudeCode) {
				return
			}
			for _, key := range []string{"allowed-tools", "disallowed-tools"} {
				if field := front.Field(key); field != nil {
					checkTools(p, field)
				}
			}
		},
	}
}

// checkTools reports the first fault of a field, since one stray parenthesis can spoil all that follows.
func checkTools(p *lint.Pass, field *frontmatter.Field) {
	report := func(span diag.Span, entry, fault, suggestion string) {
		if at := strings.Index(p.Unit.Main.Text().Slice(span), entry); at >= 0 && entry != "" {
			span = diag.Span{Start: span.Start + at, End: span.Start + at + len(entry)}
		}
		p.Report(lint.Issue{
			Span: span, Claim: entry, Message: diag.Quote(entry) + " in " + field.Key + " " + fault, Suggestion: suggestion,
		})
	}
	for _, value := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
		if value.Kind == frontmatter.Map && value.Span != field.Value.Span && len(value.Fields) > 0 {
			report(value.Span, value.Fields[0].Key, "reads as a key, because a colon and a space follow",
				"put the entry in quotes")
			return
		}
		for _, entry := range frontmatter.SplitTools(value.Text) {
			if fault, suggestion := toolFault(entry); fault != "" {
				report(value.Span, entry, fault, suggestion)
				return
			}
		}
	}
}

func toolFault(entry string) (fault, suggestion string) {
	tool, pattern, hasPattern := strings.Cut(entry, "(")
	unescaped := strings.NewReplacer(`\(`, "", `\)`, "").Replace(entry)
	before, _, hasColon := strings.Cut(tool, ":")
	proper := slices.IndexFunc(claudeTools, func(known string) bool { return strings.EqualFold(known, before) })
	switch {
	case strings.Count(unescaped, "(") != strings.Count(unescaped, ")"):
		return "has unbalanced parentheses", "close each one, and quote an entry of a [list] that holds a comma"
	case tool == "":
		return "is a pattern without a tool", "leave no space between the tool and the parenthesis"
	case strings.ContainsAny(tool, ";|[]"):
		return "is no tool", "write Tool or Tool(pattern), and separate entries with a space or a comma"
	case hasPattern && !strings.HasSuffix(pattern, ")"):
		return "has text after its closing parenthesis", "separate entries with a space or a comma"
	case pattern == ")":
		return "has an empty pattern", "write " + tool + " alone to mean every use"
	case proper >= 0 && hasColon:
		return "has a colon where parentheses belong", "write " + claudeTools[proper] + "(pattern)"
	case proper >= 0 && tool != claudeTools[proper]:
		return "is no tool, because case matters", "write " + claudeTools[proper]
	case tool == "Bash" && strings.Contains(strings.ReplaceAll(pattern, "*:*", ""), ":* "):
		return `has ":*" before the end, where the colon is literal`, `write " *" there`
	}
	return "", ""
}
