package house

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// triggerKeys are read together by a host, so a phrase may move from one to the other.
var triggerKeys = []string{"when_to_use", "description"}

var quotedPhrase = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\B"[^"]+"|“[^“”]+”`) })

func droppedTrigger() *lint.Rule {
	example := func(triggers string) lint.Example {
		return lint.ExampleWithFrontmatter(exampleFrontmatter+"when_to_use: The user says "+triggers+".\n").
			Using("--preset", "house")
	}
	bad, good := example(`"sales report"`), example(`"sales report" or "regional totals"`)
	bad.Committed, good.Committed = good.Files, good.Files
	return &lint.Rule{
		Name:    "dropped-trigger",
		Summary: "a quoted phrase that when_to_use or the description had at the git base is gone",
		Why: "Requests in those words may no longer reach the skill, and nothing else shows it. The base is " +
			"--base, else SKILL_VALIDATOR_BASE_REF, else origin/main.",
		Bad:  bad,
		Good: good,
		Check: func(p *lint.Pass) {
			now := p.Unit.Fields()
			if now == nil {
				return
			}
			text, err := p.Plan.Base.Main(p.Unit)
			if err != nil {
				p.Skip(err.Error())
				return
			}
			before, seen := frontmatter.Parse(diag.NewSource(text).Text), map[string]bool{}
			for _, key := range triggerKeys {
				for _, phrase := range phrases(now, key) {
					seen[strings.ToLower(phrase)] = true
				}
			}
			for _, key := range triggerKeys {
				at := now.Open
				if field := now.Field(key); field != nil {
					at = field.KeySpan
				}
				for _, phrase := range phrases(before, key) {
					if !seen[strings.ToLower(phrase)] {
						seen[strings.ToLower(phrase)] = true
						p.Report(lint.Issue{
							Span: at, Claim: phrase,
							Message:    key + " has lost the trigger " + diag.Quote(phrase) + " since " + p.Plan.Base.Ref,
							Suggestion: "put it back, unless such requests should no longer reach this skill",
						})
					}
				}
			}
		},
	}
}

// phrases returns what a value, or a list of them, has in double quotes. Wrapping, and punctuation
// tucked inside the closing quote, are not part of a phrase.
func phrases(front *frontmatter.Frontmatter, key string) []string {
	field := front.Field(key)
	if field == nil {
		return nil
	}
	var found []string
	for _, value := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
		for _, quoted := range quotedPhrase().FindAllString(norm.NFC.String(value.Text), -1) {
			if phrase := strings.TrimRight(strings.Join(strings.Fields(strings.Trim(quoted, `"“”`)), " "), ",."); phrase != "" {
				found = append(found, phrase)
			}
		}
	}
	return found
}
