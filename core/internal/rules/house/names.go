package house

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/skill"
	"github.com/skillvet/skillvet/core/internal/tree"
)

type hardcodedNameOptions struct {
	Names       map[string]string `toml:"names" doc:"each banned string, in exact case, and the placeholder to use"`
	Markers     []string          `toml:"markers" doc:"a line that holds one of these is exempt"`
	ExemptPaths []string          `toml:"exempt_paths" doc:"globs, from the repository's root, of exempt files and folders"`
}

func hardcodedName() *lint.Rule {
	example := func(project string) lint.Example {
		e := lint.ExampleFile("---\n" + exampleFrontmatter + "---\n\n" + lint.ExampleBody + "\nSend it to the " + project + " sales list.\n")
		e.Files["skillvet.toml"] = "presets = [\"house\"]\n\n[rules.hardcoded-name]\nnames = { Acme = \"<PROJECT>\" }\n"
		return e
	}
	return &lint.Rule{
		Name:    "hardcoded-name",
		Summary: "a Markdown file has a string that the project bans in favour of a placeholder",
		Why:     "A skill that is meant for many projects and names one sends the agent to the wrong repository or list. Code and frontmatter count too.",
		Bad:     example("Acme"),
		Good:    example("<PROJECT>"),
		Options: hardcodedNameOptions{Markers: []string{"e.g.", "example:"}},
		Loose:   true,
		CheckFile: func(p *lint.Pass, file *skill.File) {
			options := lint.Options[hardcodedNameOptions](p)
			if len(options.Names) == 0 || !file.IsMarkdown() || options.exempts(file) || file.Text() == nil {
				return
			}
			// The longest first, so that "Acme Cloud" is not also reported as "Acme".
			names := slices.SortedFunc(maps.Keys(options.Names), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
			offset := 0
			for line := range strings.Lines(file.Text().Text) {
				if !slices.ContainsFunc(options.Markers, func(marker string) bool { return marker != "" && strings.Contains(line, marker) }) {
					reportNames(p, line, offset, names, options.Names)
				}
				offset += len(line)
			}
		},
	}
}

func (o hardcodedNameOptions) exempts(file *skill.File) bool {
	return slices.ContainsFunc(o.ExemptPaths, func(pattern string) bool {
		return doublestar.MatchUnvalidated(path.Join("./"+pattern, "**"), tree.Rel(file.Repo, file.Path))
	})
}

// reportNames reports each name once for a line.
func reportNames(p *lint.Pass, line string, offset int, names []string, placeholders map[string]string) {
	for _, name := range names {
		written := norm.NFC.String(name)
		if !strings.Contains(line, written) {
			written = norm.NFD.String(name)
		}
		if name == "" || !strings.Contains(line, written) {
			continue
		}
		at := offset + strings.Index(line, written)
		issue := lint.Issue{
			Span: diag.Span{Start: at, End: at + len(written)}, Claim: name, Expected: placeholders[name],
			Message: diag.Quote(name) + " is hard-coded", Suggestion: "use " + cmp.Or(placeholders[name], "a placeholder"),
		}
		p.Report(issue)
		line = strings.ReplaceAll(line, written, strings.Repeat("\x00", len(written)))
	}
}
