package template

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type onlyTextOptions struct {
	Extensions []string `toml:"extensions" doc:"the endings allowed in references/"`
}

func referencesOnlyText() *lint.Rule {
	return &lint.Rule{
		Name:    "references-only-text",
		Summary: "a file in references/ is not .md or .txt",
		Why:     "That folder is for what the agent reads. Data belongs in assets/ and code in scripts/.",
		Bad:     example(exampleTitle).With("references/regions.json", "[]\n"),
		Good:    example(exampleTitle).With("assets/regions.json", "[]\n"),
		Options: onlyTextOptions{[]string{".md", ".txt"}},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			// A hidden file, such as .gitkeep, is a tool's.
			if !strings.HasPrefix(file.Name, "references/") || strings.Contains(file.Name, "/.") ||
				file.Target.Kind == tree.Dir {
				return
			}
			allowed := lint.Options[onlyTextOptions](p).Extensions
			if !slices.ContainsFunc(allowed, func(ending string) bool {
				return strings.EqualFold(path.Ext(file.Name), "."+strings.TrimPrefix(ending, "."))
			}) {
				p.Report(lint.Issue{
					Claim: file.Name, Message: diag.Quote(file.Name) + " is not " + strings.Join(allowed, " or "),
					Suggestion: "move it to assets/ or scripts/",
				})
			}
		},
	}
}
