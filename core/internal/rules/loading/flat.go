package loading

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

func nonFlatFrontmatter() *lint.Rule {
	return &lint.Rule{
		Name:    "non-flat-frontmatter",
		Summary: `a line of the frontmatter is not "key: value"`,
		Why: "A loader that splits each line at its colon, with no YAML parser, misreads a nested map, a list of dashes " +
			"or a value on several lines. Comments and blank lines are fine.",
		Bad: lint.ExampleWithFrontmatter(exampleName+"description: >\n  Totals a sales export by region.\n").
			Using("--preset", "compact"),
		Good: validExample().Using("--preset", "compact"),
		Check: onFields(func(p *lint.Pass, front *frontmatter.Frontmatter) {
			keyAt := map[int]string{}
			for _, field := range front.Fields {
				keyAt[field.KeySpan.Start] = field.Key
			}
			for _, repeat := range front.Repeats {
				keyAt[repeat.KeySpan.Start] = repeat.Key
			}
			key, reported, at := "frontmatter", false, front.YAML.Start
			for line := range strings.Lines(p.Unit.Main.Text().Slice(front.YAML)) {
				content := strings.TrimSpace(line)
				if opened, opens := keyAt[at]; opens {
					key, reported = opened, false
				} else if content != "" && content[0] != '#' && !reported {
					start := at + strings.Index(line, content)
					reported = true
					p.Report(lint.Issue{
						Span: diag.Span{Start: start, End: start + len(content)}, Claim: key,
						Message: diag.Quote(key) + " takes more than one line", Suggestion: `write it as one "key: value" line`,
					})
				}
				at += len(line)
			}
		}),
	}
}
