package instructions

import (
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/resolve"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func brokenInclude() *lint.Rule {
	example := func(name string) lint.Example {
		return lint.Example{Files: map[string]string{
			"CLAUDE.md": "# Working here\n\n@docs/testing.md\n", name: "# Testing\n\nRun the tests before you commit.\n",
		}}
	}
	return &lint.Rule{
		Name:    "broken-include",
		Summary: "an @path import in an instruction file has no target",
		Why: "Claude Code and Gemini CLI put the file's text in place of the import, and go on without it if it " +
			"is missing. A path may start at the file's own folder or at the root. Handles, npm scopes, paths in " +
			"the home folder, ignored files and anything in code are left alone.",
		Bad: example("docs/tests.md"), Good: example("docs/testing.md"),
		Kinds: kinds, OncePerClaim: true,
		CheckFile: func(p *lint.Pass, file *unit.File) {
			if !isInstructions(p, file) {
				return
			}
			for _, include := range resolve.Includes(file) {
				if !include.IsMissing(file.Spot) || !include.IsPlainlyFile ||
					tree.Ignored(file.Tree, file.Repo, include.Candidates[0]) {
					continue
				}
				if context := resolve.Page(p.Unit, file).Around(include.Span); context.IsExample() || context.IsConditional() {
					continue
				}
				p.Report(lint.Issue{
					Span: include.Span, Claim: include.Text, AtMost: diag.Warning,
					Message:    "imported file " + diag.Quote(include.Text) + " does not exist",
					Reason:     "it is neither beside this file nor at the root",
					Suggestion: "add the file, or remove the import",
				})
			}
		},
	}
}
