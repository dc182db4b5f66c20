package loading

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

func missingFrontmatter() *lint.Rule {
	return &lint.Rule{
		Name:    "missing-frontmatter",
		Summary: "the frontmatter is absent, is not closed, or has something before it",
		Why: "Hosts take the name and description from YAML between two --- lines at the very top. Without it " +
			"they skip the skill or never choose it.",
		Bad:  lint.ExampleFile(lint.ExampleBody),
		Good: validExample(),
		Check: func(p *lint.Pass) {
			front := p.Unit.Main.Frontmatter()
			if front == nil {
				return
			}
			source := p.Unit.Main.Text()
			issue := lint.Issue{Claim: "frontmatter", Span: source.LineAt(0)}
			switch lead := source.Text[:front.Open.Start]; {
			case front.Fault == frontmatter.Absent && strings.HasPrefix(source.Text, "---\r"):
				issue.Message = "lines end in a bare CR, so hosts see no frontmatter"
				issue.Suggestion = "save the file with LF line endings"
			case front.Fault == frontmatter.Absent && startsWithKey(source.Text):
				issue.Message = `the keys at the top have no "---" above them, so hosts read them as the body`
				issue.Suggestion = `put a line with "---" before the first key, and one after the last`
			case front.Fault == frontmatter.Absent:
				issue.Message = "file has no frontmatter"
				issue.Suggestion = `start it with "---", a name, a description and "---", each on its own line`
			case front.Fault == frontmatter.Unclosed:
				issue.Message = "frontmatter is never closed"
				issue.Suggestion = `end it with a line that holds only "---"`
			case front.Fault != frontmatter.Preceded:
				return
			case strings.TrimSpace(lead) == "":
				issue.Message = "blank space stands before the frontmatter, so hosts do not see it"
				issue.Suggestion = `make "---" the first line`
				issue.Fix = diag.Replace(diag.Span{End: len(lead)}, "")
			default:
				issue.Message = "text stands before the frontmatter, so hosts do not see it"
				issue.Suggestion = fmt.Sprintf(`make the "---" of line %d the first line`, source.LineNumber(front.Open.Start))
			}
			p.Report(issue)
		},
	}
}

func startsWithKey(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "name:") || strings.HasPrefix(text, "description:")
}

func invalidYAML() *lint.Rule {
	return &lint.Rule{
		Name:    "invalid-yaml",
		Summary: "the frontmatter is not valid YAML",
		Why: "Some hosts repair it and others skip the skill, so it works for its author and vanishes " +
			"elsewhere. The usual cause is a colon in an unquoted description.",
		Bad:  lint.ExampleWithFrontmatter(exampleName + "description: Totals sales. Use when: a report is due.\n"),
		Good: lint.ExampleWithFrontmatter(exampleName + "description: \"Totals sales. Use when: a report is due.\"\n"),
		Check: func(p *lint.Pass) {
			front := p.Unit.Main.Frontmatter()
			if front == nil || front.Fault != frontmatter.None {
				return
			}
			for _, syntax := range front.Errors {
				issue := lint.Issue{Span: syntax.Span, Claim: "frontmatter", Message: syntax.Message, Suggestion: syntax.Advice}
				if syntax.Entry != nil {
					issue.Claim, issue.Fix = syntax.Entry.Key, quoteBroken(p.Unit.Main.Text().Text, syntax)
					if syntax.Cause == frontmatter.UnquotedColon && swallowsKey(p.Unit.Main.Text().Slice(syntax.Holder.Value)) {
						issue.Suggestion = "if this is a key, start a line with it; otherwise " + syntax.Advice
					}
				}
				p.Report(issue)
			}
		},
	}
}

func duplicateKey() *lint.Rule {
	return &lint.Rule{
		Name:    "duplicate-key",
		Summary: "a frontmatter key is given twice",
		Why:     "Hosts take the first value, take the last, or skip the skill. skillvet goes on with the first.",
		Bad:     lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + exampleDescription),
		Good:    validExample(),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			for _, repeat := range front.Repeats {
				p.Report(lint.Issue{
					Span: repeat.KeySpan, Claim: repeat.Key, Suggestion: "keep one of the two",
					Message: fmt.Sprintf("%s was already given on line %d", diag.Quote(repeat.Key),
						p.Unit.Main.Text().LineNumber(repeat.First.Start)),
				})
			}
		}),
	}
}

func truncatedValue() *lint.Rule {
	return &lint.Rule{
		Name:    "truncated-value",
		Summary: `" #" cuts an unquoted description short`,
		Why: "YAML reads the rest of the line as a comment, so no host ever sees it. A comment after a " +
			"finished sentence is left alone.",
		Bad:  lint.ExampleWithFrontmatter(exampleName + "description: Posts totals to the #sales channel.\n"),
		Good: lint.ExampleWithFrontmatter(exampleName + "description: \"Posts totals to the #sales channel.\"\n"),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			text := p.Unit.Main.Text().Text
			for i := range front.Fields {
				field := &front.Fields[i]
				lost, found := front.Lost(text, field)
				// When nothing is left of a description, missing-description reports it.
				if !found || field.Key == "description" && field.Value.Text == "" {
					continue
				}
				words := diag.Quote(text[lost.Start:lost.End])
				issue := lint.Issue{
					Span: lost, Claim: field.Key, Suggestion: "put the value in quotes", Fix: quote(text, field.Entry()),
					Message: fmt.Sprintf(`%s ends at " #", because YAML reads %s as a comment`, field.Key, words),
				}
				if text[lost.Start] != '#' {
					issue.Message = fmt.Sprintf("%s loses its first word, because YAML reads %s as an anchor or a tag",
						field.Key, words)
				}
				p.Report(issue)
			}
		}),
	}
}
