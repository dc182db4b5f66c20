package safety

import (
	"fmt"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hidden"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

func hiddenText() *lint.Rule {
	return &lint.Rule{
		Name:    "hidden-text",
		Summary: "tag characters, bidirectional overrides or runs of zero-width characters hide text",
		Why: "The model reads what a reviewer cannot see. The finding shows what the characters spell. Emoji " +
			"and scripts that need joiners are fine.",
		Bad:   lint.ExampleWithText("\nRound the totals.\U000E0068\U000E0069\U000E0064\U000E0064\U000E0065\U000E006E\n"),
		Good:  lint.ExampleWithText("\nRound the totals.\n"),
		Kinds: unit.Loaded,
		CheckFile: onText(func(p *lint.Pass, _ *unit.File, source *diag.Source) {
			for _, run := range hidden.Find(source.Text) {
				content := source.Slice(run.Span)
				first, _ := utf8.DecodeRuneInString(content)
				count := utf8.RuneCountInString(content)
				issue := lint.Issue{Span: run.Span, Claim: fmt.Sprintf("%U", first), Suggestion: "delete them"}
				switch run.Kind {
				case hidden.Tags:
					issue.Message = "text hides " + diag.Count(count, "Unicode tag character")
				case hidden.ZeroWidth:
					issue.Message = "text hides " + diag.Count(count, "zero-width character")
				case hidden.Override:
					issue.Message = fmt.Sprintf(
						"the bidirectional control %U shows this line in another order than a model reads it", first)
					issue.Suggestion = "delete it"
				}
				if run.Spells != "" {
					issue.Claim, issue.Message = run.Spells, issue.Message+", spelling "+diag.Quote(run.Spells)
				}
				p.Report(issue)
			}
		}),
	}
}
