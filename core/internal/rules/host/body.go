package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// body is the instructions of a skill, which some hosts expand as plain text, blind to Markdown.
type body struct {
	*markdown.Document
	source *diag.Source
	start  int
}

// onBody runs a check for the first of some hosts that is a target, if the body holds a marker.
func onBody(marker string, check func(*lint.Pass, *body, *hosts.Profile), names ...string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		i := slices.IndexFunc(targets(p), func(host *hosts.Profile) bool { return slices.Contains(names, host.Name) })
		if i < 0 {
			return
		}
		source, err := p.Unit.Main.Source()
		if err == nil && strings.Contains(source.Text, marker) && p.Unit.Main.Markdown() != nil {
			check(p, &body{p.Unit.Main.Markdown(), source, frontmatter.BodyStart(source.Text)}, targets(p)[i])
		}
	}
}

// codeBlockAt returns the code block that holds an offset, or nil.
func (b *body) codeBlockAt(offset int) *markdown.Block {
	if !b.InCodeBlock(offset) {
		return nil
	}
	return &b.Blocks[b.BlockAt(offset)]
}

func accidentalCommand() *lint.Rule {
	return &lint.Rule{
		Name:    "accidental-command",
		Summary: "the host would run some of the prose as a shell command",
		Why: "Claude Code runs what stands between !` and the next backtick before the model sees the skill, even " +
			"inside a code span or an example, and the skill fails if the command does. Claude Code does so only " +
			"after white space, and OpenCode anywhere. A plain !`command` is left alone.",
		Bad: lint.ExampleWithText("\nTo invert a test, write `find . !` before `-empty`.\n").Using("--host",
			hosts.ClaudeCode),
		Good:  lint.ExampleWithText("\nTo invert a test, write `find . ! -empty`.\n").Using("--host", hosts.ClaudeCode),
		Check: onBody("!`", checkCommands, hosts.ClaudeCode, hosts.OpenCode),
	}
}

func checkCommands(p *lint.Pass, b *body, host *hosts.Profile) {
	text := b.source.Text
	for at := b.start; ; {
		found := strings.Index(text[at:], "!`")
		if found < 0 {
			return
		}
		bang := at + found
		command, _, closed := strings.Cut(text[bang+len("!`"):], "`")
		runner := host
		if at = bang + 1; bang > b.start && strings.IndexByte(" \t\n", text[bang-1]) < 0 {
			if !isTarget(p, hosts.OpenCode) {
				continue
			}
			runner = hosts.Named([]string{hosts.OpenCode})[0]
		}
		if !closed || command == "" {
			continue
		}
		at = bang + len("!``") + len(command)
		issue := lint.Issue{
			Span: diag.Span{Start: bang, End: bang + len("!`")}, Claim: diag.Shorten(command, claimLength),
			Message: runner.Title + " would run " + diag.Quote(strings.Join(strings.Fields(command), " ")) +
				" as a shell command",
			Suggestion: `keep "!" and the backtick apart`,
		}
		span, inSpan := b.CodeSpanAt(bang)
		block := b.codeBlockAt(bang)
		// Only a span that ends at the "!" is sure to be a slip; an example may run harmlessly.
		if !inSpan || span.End != bang+1 || runner.Name == hosts.OpenCode {
			issue.AtMost = diag.Warning
		}
		if inSpan || block != nil && (block.Language == "markdown" || block.Language == "md") {
			p.Report(issue)
		}
	}
}

// claimLength keeps the claim of a command that runs on for paragraphs short, in code points.
const claimLength = 40
