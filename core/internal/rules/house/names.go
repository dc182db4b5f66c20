package house

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

type hardcodedNameOptions struct {
	Names       map[string]string `toml:"names" doc:"each banned string, in exact case, and the placeholder to use"`
	Markers     []string          `toml:"markers" doc:"a line that holds one of these, in exact case, is exempt"`
	ExemptPaths []string          `toml:"exempt_paths" glob:"true" doc:"globs, from the repository's root, of exempt files and folders"` //nolint:lll // A tag cannot be broken.
}

func hardcodedName() *lint.Rule {
	example := func(project string) lint.Example {
		e := lint.ExampleFile("---\n" + exampleFrontmatter + "---\n\n" + lint.ExampleBody + "\nSend it to the " +
			project + " sales list.\n")
		e.Files["skillvet.toml"] = "presets = [\"house\"]\n\n[rules.hardcoded-name]\nnames = { Acme = \"<PROJECT>\" }\n"
		return e
	}
	return &lint.Rule{
		Name:    "hardcoded-name",
		Summary: "a Markdown file has a string that the project bans in favour of a placeholder",
		Why: "A skill that is meant for many projects and names one sends the agent to the wrong repository " +
			"or list. Code and frontmatter count too.",
		Bad:     example("Acme"),
		Good:    example("<PROJECT>"),
		Options: hardcodedNameOptions{Markers: []string{"e.g.", "example:"}},
		Kinds:   []unit.Kind{unit.Skill, unit.Agent, unit.Command, unit.Document},
		CheckFile: func(p *lint.Pass, file *unit.File) {
			options := lint.Options[hardcodedNameOptions](p)
			if len(options.Names) == 0 || !file.IsMarkdown() || options.exempts(file) || file.Text() == nil {
				return
			}
			present, offset := options.namesIn(file.Text().Text), 0
			for line := range strings.Lines(file.Text().Text) {
				if !slices.ContainsFunc(options.Markers, func(marker string) bool {
					return marker != "" && strings.Contains(line, marker)
				}) {
					reportNames(p, line, offset, present)
				}
				offset += len(line)
			}
		},
	}
}

func (o hardcodedNameOptions) exempts(file *unit.File) bool {
	return slices.ContainsFunc(o.ExemptPaths, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, norm.NFC.String(tree.Rel(file.Repo, file.Path)))
	})
}

// banned is a name, in the Unicode form that a file has it in.
type banned struct{ name, written, placeholder string }

// namesIn puts the longest first, so that "Acme Cloud" is not also reported as "Acme".
func (o hardcodedNameOptions) namesIn(text string) []banned {
	var present []banned
	for name, placeholder := range o.Names {
		for _, written := range slices.Compact([]string{norm.NFC.String(name), norm.NFD.String(name)}) {
			if written != "" && strings.Contains(text, written) {
				present = append(present, banned{name, written, placeholder})
			}
		}
	}
	slices.SortFunc(present, func(a, b banned) int {
		return cmp.Or(len(b.written)-len(a.written), cmp.Compare(a.name, b.name))
	})
	return present
}

// reportNames reports each name once for a line.
func reportNames(p *lint.Pass, line string, offset int, names []banned) {
	for _, b := range names {
		if at := strings.Index(line, b.written); at >= 0 {
			p.Report(lint.Issue{
				Span: diag.Span{Start: offset + at, End: offset + at + len(b.written)}, Claim: b.name, Expected: b.placeholder,
				Message: diag.Quote(b.name) + " is hard-coded", Suggestion: "use " + cmp.Or(b.placeholder, "a placeholder"),
			})
			line = strings.ReplaceAll(line, b.written, strings.Repeat("\x00", len(b.written)))
		}
	}
}
