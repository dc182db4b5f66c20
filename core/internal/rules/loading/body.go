package loading

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// body returns the text below the frontmatter without the blanks around it, and where the
// frontmatter ends. It is unknown when the file is not text or the frontmatter has no end.
func body(p *lint.Pass) (text string, at diag.Span, known bool) {
	front := p.Unit.Main.Frontmatter()
	if front == nil || front.Fault == frontmatter.Unclosed {
		return "", diag.Span{}, false
	}
	source := p.Unit.Main.Text()
	rest := strings.TrimLeft(source.Text[front.BodyStart:], " \t\n")
	if rest == "" {
		return "", source.LineAt(max(front.BodyStart-1, 0)), true
	}
	return strings.TrimSpace(rest), source.LineAt(len(source.Text) - len(rest)), true
}

// minBody is about one short sentence, in code points.
const minBody = 50

type emptyBodyOptions struct {
	Min int `toml:"min" doc:"the fewest characters that count as a body"`
}

func emptyBody() *lint.Rule {
	return &lint.Rule{
		Name:    "empty-body",
		Summary: "there are almost no instructions below the frontmatter",
		Why: "The skill loads and then tells the agent nothing. A short body that calls a skill beside it, as " +
			"/name, is fine.",
		Bad:     lint.ExampleFile("---\n" + lint.ExampleFrontmatter + "---\n\n# Sales report\n"),
		Good:    validExample(),
		Options: emptyBodyOptions{Min: minBody},
		Check: func(p *lint.Pass) {
			text, at, known := body(p)
			minimum := lint.Options[emptyBodyOptions](p).Min
			isEmptyFile := known && text == "" && p.Unit.Main.Frontmatter().
				Fault == frontmatter.Absent // missing-frontmatter has said so.
			if !known || isEmptyFile || len(text) >= minimum*utf8.UTFMax || utf8.RuneCountInString(text) >= minimum {
				return
			}
			// An audit, and a raised minimum, ask for the length itself.
			if p.Unit.Root == "" && minimum <= minBody && callsSibling(p.Unit, text) {
				return
			}
			message := fmt.Sprintf("body has %s; the minimum is %d", diag.Count(utf8.RuneCountInString(text), "character"),
				minimum)
			if text == "" {
				message = "body is empty"
			}
			p.Report(lint.Issue{
				Span: at, Claim: "body", Message: message, Suggestion: "write the instructions below the frontmatter",
			})
		},
	}
}

// callsSibling reports whether text hands the work to a skill in a neighbouring folder, as "/name".
func callsSibling(s *unit.Unit, text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		name, isCall := strings.CutPrefix(strings.Trim(word, "`*\"'().,:"), "/")
		return isCall && name != "" && name != s.Folder() &&
			s.Tree.Resolve(s.Repo, s.Dir, "../"+name+"/"+unit.SkillFile).Exists()
	})
}

type bodyTooLongOptions struct {
	Max int `toml:"max" doc:"the most lines allowed"`
}

func bodyTooLong() *lint.Rule {
	return &lint.Rule{
		Name:    "body-too-long",
		Summary: "the body is over the limit of lines",
		Why: "The whole body enters the context each time the skill is used. The specification advises " +
			"staying under 500 lines.",
		Bad: lint.ExampleWithText(strings.Repeat("- Check one more region.\n", 500)),
		Good: lint.ExampleWithText("\nThe regions are in [regions](references/regions.md).\n").
			With("references/regions.md", "# Regions\n"),
		Options: bodyTooLongOptions{Max: 500},
		Check: func(p *lint.Pass) {
			text, at, _ := body(p)
			if lines, limit := strings.Count(text, "\n")+1, lint.Options[bodyTooLongOptions](p).
				Max; text != "" && lines > limit {
				p.Report(lint.Issue{
					Span: at, Claim: "body", Message: fmt.Sprintf("body has %d lines; the limit is %d", lines, limit),
					Suggestion: "move detail into files that the body links to",
				})
			}
		},
	}
}

func unclosedFence() *lint.Rule {
	return &lint.Rule{
		Name:    "unclosed-fence",
		Summary: "a code fence is never closed",
		Why: "The instructions after it read as sample code. The usual cause is a fence inside a fence of the " +
			"same length, which ends the outer one early.",
		Bad:  lint.ExampleWithText("\n```sh\nwc -l sales.csv\n\n## Finish\n\nShow the table.\n"),
		Good: lint.ExampleWithText("\n```sh\nwc -l sales.csv\n```\n\n## Finish\n\nShow the table.\n"),
		Check: func(p *lint.Pass) {
			document := p.Unit.Main.Markdown()
			if document == nil || len(document.Blocks) == 0 {
				return
			}
			source, last := p.Unit.Main.Text(), &document.Blocks[len(document.Blocks)-1]
			if !last.Unclosed || strings.TrimSpace(source.Slice(last.Content)) == "" {
				return
			}
			issue := lint.Issue{
				Span: source.LineAt(last.Span.Start), Claim: "fence", Suggestion: "close it",
				Message: "code fence is never closed, so the last " + diag.Count(len(last.Lines),
					"line") + " of the file read as code",
			}
			if len(last.Lines) == 1 {
				issue.Message = "code fence is never closed"
			}
			if inner, found := document.NestedFence(); found {
				issue.Suggestion = fmt.Sprintf("the fence on line %d is inside another; give the outer one more backticks",
					source.LineNumber(inner))
			}
			p.Report(issue)
		},
	}
}
