package plugins

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The facts in this file are from code.claude.com/docs/en/sub-agents, skills and plugins-reference.

func prompt(yaml string) string { return "---\n" + yaml + "---\n\nTotal the export by region.\n" }

// claudeFolder returns the .claude/agents or .claude/commands folder that holds the unit, or "".
func claudeFolder(u *unit.Unit) string {
	if folder, _ := unit.PromptFolder(u.MainPath()); u.Plugin == "" && path.Base(tree.Parent(folder)) == ".claude" {
		return folder
	}
	return ""
}

// isLoadedByClaude reports whether Claude Code reads an agent or command.
func isLoadedByClaude(p *lint.Pass) bool {
	type claudeKey struct{}
	return unit.Memo(p.Unit, claudeKey{}, func() bool {
		return claudeFolder(p.Unit) != "" || p.Unit.Plugin != "" && p.Unit.AsPlugin().IsForClaude(p.Unit.MainPath())
	})
}

// checkFrontmatter reports frontmatter that a host cannot read, and whether it can.
func checkFrontmatter(p *lint.Pass, effect string, atMost diag.Severity) bool {
	front, source := p.Unit.Main.Frontmatter(), p.Unit.Main.Text()
	if front == nil || front.Fault == frontmatter.Absent || front.Limit != nil {
		return false
	}
	issue := lint.Issue{Span: front.Open, Claim: "frontmatter", AtMost: atMost}
	broken := front.Unrepaired(source.Text)
	switch {
	case front.Fault == frontmatter.Unclosed && len(front.Entries) > 0:
		issue.Message, issue.Suggestion = "frontmatter is never closed", `end it with a line that holds only "---"`
	case front.Fault == frontmatter.Preceded && strings.TrimSpace(source.Text[:front.Open.Start]) == "":
		issue.Message, issue.Suggestion = "blank space stands before the frontmatter", `make "---" the first line`
		issue.Fix = diag.Replace(diag.Span{End: front.Open.Start}, "")
	case front.Fault != frontmatter.None:
		return false
	case broken < 0:
		return true
	default:
		syntax := front.Errors[broken]
		issue.Span, issue.Message, issue.Suggestion = syntax.Span, syntax.Message, syntax.Advice
	}
	if isLoadedByClaude(p) {
		issue.Message += ", so Claude Code " + effect
	}
	p.Report(issue)
	return false
}

func invalidAgent() *lint.Rule {
	const file = ".claude/agents/analyst.md"
	return &lint.Rule{
		Name:    "invalid-agent",
		Summary: "an agent's frontmatter does not parse, lacks a required key, or has a key that is ignored",
		Why: "Claude Code skips a project's agent that has broken YAML, no name or no description. A plugin's " +
			"agent still loads, but loses its settings and any limit on its tools; that is a warning. An unquoted " +
			"colon in a value of one line is left alone, because the host repairs it.",
		Bad:   lint.Example{Files: map[string]string{file: prompt("name: analyst\n")}},
		Good:  lint.Example{Files: map[string]string{file: prompt("name: analyst\ndescription: Totals sales.\n")}},
		Kinds: []unit.Kind{unit.Agent},
		Check: func(p *lint.Pass) {
			switch {
			case claudeFolder(p.Unit) != "":
				if checkFrontmatter(p, "skips the agent", diag.Error) {
					checkProjectAgent(p)
				}
			case checkFrontmatter(p, "loads the agent without its description and tools", diag.Warning) &&
				isLoadedByClaude(p):
				checkPluginAgent(p)
			}
		},
	}
}

func fieldsOf(p *lint.Pass) frontmatter.Value {
	return frontmatter.Value{Fields: p.Unit.Main.Frontmatter().Intended(p.Unit.Main.Text().Text)}
}

func checkProjectAgent(p *lint.Pass) {
	fields := fieldsOf(p)
	name, description := fields.Field("name"), fields.Field("description")
	issue := lint.Issue{Span: p.Unit.Main.Frontmatter().Open, Claim: "name"}
	switch {
	case name == nil && description == nil:
		return
	case name == nil:
		// It may be documentation that is kept beside the agents.
		issue.Message, issue.Suggestion, issue.AtMost = "the agent has no name", "add one", diag.Warning
	case strings.HasPrefix(name.Value.Text, "-") || strings.Contains(name.Value.Text, ":"):
		issue.Span, issue.Suggestion = name.Value.Span, "use lower-case letters and hyphens"
		issue.Message = "the name " + diag.Quote(name.Value.Text) + ` starts with "-" or holds ":"`
	case description == nil || description.Value.Kind == frontmatter.Null:
		issue.Claim, issue.Message = "description", "the agent has no description"
		issue.Suggestion = "say when to hand a task to it"
	default:
		return
	}
	issue.Message += ", so Claude Code skips it"
	p.Report(issue)
}

func checkPluginAgent(p *lint.Pass) {
	for _, field := range fieldsOf(p).Fields {
		isSet := len(field.Value.Fields)+len(field.Value.Items) > 0 || field.Value.Text != "" && field.Value.Text != "default"
		if isSet && (field.Key == "hooks" || field.Key == "mcpServers" || field.Key == "permissionMode") {
			p.Report(lint.Issue{
				Span: field.KeySpan, Claim: field.Key, AtMost: diag.Warning,
				Message:    "Claude Code ignores " + diag.Quote(field.Key) + " in a plugin's agent",
				Suggestion: "delete it, or move the agent to .claude/agents",
			})
		}
	}
}

func invalidCommand() *lint.Rule {
	const file = ".claude/commands/totals.md"
	return &lint.Rule{
		Name:    "invalid-command",
		Summary: "a slash command's frontmatter does not parse",
		Why: "The command loads without its description and allowed tools. A command may have no frontmatter at " +
			"all, and a value of one line that only lacks quotes is left alone.",
		Bad:   lint.Example{Files: map[string]string{file: prompt("description: \"Totals sales.\n")}},
		Good:  lint.Example{Files: map[string]string{file: prompt("description: \"Totals sales.\"\n")}},
		Kinds: []unit.Kind{unit.Command},
		Check: func(p *lint.Pass) { checkFrontmatter(p, "loads the command without its metadata", diag.Off) },
	}
}
