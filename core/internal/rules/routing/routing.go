// Package routing finds text that an agent does not need in order to choose a skill. The
// description and when_to_use of every installed skill are in its context all the time.
package routing

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	rules := []*lint.Rule{actionInventory()}
	for _, a := range advisories {
		rules = append(rules, a.rule())
	}
	return rules
}

// advisory is a rule that a pattern decides.
type advisory struct {
	name, summary, why string
	pattern            string
	// fault finishes a message that starts with the key.
	fault, suggestion string
	bad               string
}

// bracketed is text inside brackets, which may hold a pair of its own.
const bracketed = `(?:[^()]|\([^()]*\))*`

var advisories = []advisory{
	{
		name: "sibling-contrast", summary: "the description or when_to_use compares the skill with something else",
		why: "A comparison puts the other skill's words into this one's description, where they attract the " +
			"wrong requests.",
		pattern: `\b(?:unlike|distinct from|counterpart to|rather than)\b`,
		fault:   "draws a comparison", suggestion: "say when to skip this skill, or move the comparison into the body",
		bad: "Unlike the forecast skill, totals a sales export by region.",
	},
	{
		name: "chain-handoff", summary: "the description or when_to_use says which skill comes next",
		why:     "What happens afterwards has no bearing on whether to choose this skill.",
		pattern: `\b(?:hand(?:s|ing)? off to|by handing off|ready for (?:[^ .,;]+ ){1,3}to take over)\b`,
		fault:   "describes a hand-off", suggestion: "move it into the body",
		bad: "Totals a sales export by region, and hands off to the forecast skill.",
	},
	{
		name: "parenthetical-rationale", summary: "the description or when_to_use gives a reason in brackets",
		why: "To choose a skill, the agent needs to know when it applies, and not why.",
		pattern: `\(` + bracketed + `\b(?:typically|implies|because|since|is required first|needs to|requires)\b` +
			bracketed + `\)`,
		fault: "gives a reason in brackets", suggestion: "move it into the body",
		bad: "Totals a sales export by region (because managers own regions).",
	},
	{
		name: "criteria-source", summary: "the description or when_to_use points to a document or a numbered step",
		why:     "The agent opens no document while it chooses a skill, so the pointer tells it nothing.",
		pattern: `\b(?:process )?step \d+[a-z]?\b|\b(?:documented in .?)?docs/[\w./-]+\.md\b|\bdocumented in\b`,
		fault:   "points to a source", suggestion: "state the condition itself, and cite the source in the body",
		bad: "Totals a sales export by region, for step 3a of the monthly close.",
	},
}

const soundDescription = "Totals a sales export by region."

func example(description string) lint.Example {
	return lint.ExampleWithFrontmatter("name: sales-report\ndescription: "+description+"\nlicense: MIT\n").
		Using("--preset", "house")
}

func (a advisory) rule() *lint.Rule {
	// A quoted phrase is what a user might say. It is matched only to be stepped over.
	pattern := sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)"[^"]*"|“[^“”]*”|(` + a.pattern + `)`)
	})
	return &lint.Rule{
		Name: a.name, Summary: a.summary, Why: a.why, Bad: example(a.bad), Good: example(soundDescription),
		Check: func(p *lint.Pass) {
			for _, key := range []string{"description", "when_to_use"} {
				value := read(p.Unit, key)
				for _, match := range pattern().FindAllStringSubmatchIndex(value.text, -1) {
					if start, end := match[2], match[3]; start >= 0 {
						p.Report(lint.Issue{
							Span: value.span(start, end), Claim: value.text[start:end],
							Message: key + " " + a.fault + ": " + diag.Quote(value.text[start:end]), Suggestion: a.suggestion,
						})
					}
				}
			}
		},
	}
}

// notListing is a comma that is part of a number or a pattern.
var notListing = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d(?:,\d+)+|\{[^{} ]*\}`) })

type inventoryOptions struct {
	Max int `toml:"max" doc:"the most commas allowed in one sentence"`
}

func actionInventory() *lint.Rule {
	return &lint.Rule{
		Name:    "action-inventory",
		Summary: "one sentence of the description has five or more commas",
		Why:     "A list of everything that the skill does costs context in every session, and hides what the skill is for.",
		Bad:     example("Opens, cleans, sorts, totals, charts, and saves a sales export."),
		Good:    example(soundDescription),
		Options: inventoryOptions{Max: 4},
		Check: func(p *lint.Pass) {
			value, limit := read(p.Unit, "description"), lint.Options[inventoryOptions](p).Max
			for _, span := range prose.Split(value.text) {
				sentence := value.text[span.Start:span.End]
				if commas := strings.Count(notListing().ReplaceAllString(sentence, ""), ","); commas > limit {
					p.Report(lint.Issue{
						Span: value.span(span.Start, span.End), Claim: "description",
						Message: fmt.Sprintf("a sentence of the description has %s; the limit is %d",
							diag.Count(commas, "comma"), limit),
						Suggestion: "say what the skill is for, and move the list into the body",
					})
					return
				}
			}
		},
	}
}
