package template

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// How much of each sign suggests unrelated jobs.
const (
	minPitchVerbs        = 3
	minDescriptionVerbs  = 4
	minOverviewAdditions = 2
	minConstraints       = 7
)

var (
	pitchAddition = lazyPattern(`\band,? (?:also|additionally|separately|independently)\b` +
		`|\badditionally\b|(?:^|[,;] |\b(?:it|skill|also) )separately,? \w`)
	overviewAddition = lazyPattern(`\b(?:it|skill|and) (?:can |will )?(?:also|additionally` +
		`|separately) (?:be used to )?(\w+)` +
		`|(?:^|; )(?:also|additionally|in addition|separately|alternatively),? (?:(?:it|this skill` +
		`|the skill) )?(?:can |will )?(?:also )?(\w+)`)
)

// sign is one reason to think that a skill has several jobs.
type sign struct {
	span diag.Span
	text string
}

func polyglotSkill() *lint.Rule {
	return &lint.Rule{
		Name:    "polyglot-skill",
		Summary: "the description, pitch, overview or constraints show signs of unrelated jobs",
		Why: "A skill with several jobs is chosen for the wrong requests, and loads instructions that the " +
			"task does not need.",
		Bad:  example(exampleTitle, "Totals a sales export and also translates contracts.\n"),
		Good: example(exampleTitle, examplePitch),
		Check: onOutline(func(p *lint.Pass, o *outline) {
			signs := slices.Concat(descriptionSigns(p), o.pitchSigns(), o.sectionSigns())
			if len(signs) == 0 {
				return
			}
			var texts []string
			for _, s := range signs {
				texts = append(texts, s.text)
			}
			p.Report(lint.Issue{
				Span: signs[0].span, Claim: "skill", Message: "skill may have several jobs: " + strings.Join(texts, "; "),
				Suggestion: "if they are unrelated, give each a skill of its own",
			})
		}),
	}
}

func descriptionSigns(p *lint.Pass) []sign {
	front := p.Unit.Fields()
	if front == nil {
		return nil
	}
	if verbs := jobsIn(sentencesOf(front.Text("description"), 0)); len(verbs) >= minDescriptionVerbs {
		return []sign{{front.Field("description").Value.Span, listActions("description", verbs)}}
	}
	return nil
}

func (o *outline) pitchSigns() []sign {
	pitch := o.pitch()
	if pitch == nil {
		return nil
	}
	sentences := o.sentences(*pitch)
	for _, s := range sentences {
		if pitchAddition().MatchString(s.text) {
			return []sign{{s.span, "the pitch adds a second job"}}
		}
	}
	if verbs := jobsIn(sentences); len(verbs) >= minPitchVerbs {
		return []sign{{pitch.Content, listActions("pitch", verbs)}}
	}
	return nil
}

func listActions(where string, verbs []string) string {
	return fmt.Sprintf("the %s has %d actions (%s)", where, len(verbs), strings.Join(verbs, ", "))
}

// sectionSigns gives at most one sign for the overview and one for the constraints.
func (o *outline) sectionSigns() []sign {
	var signs []sign
	var added []string
	for _, section := range o.withRole(overview) {
		for _, s := range o.sentences(section.body...) {
			for _, match := range overviewAddition().FindAllStringSubmatch(s.text, -1) {
				if verb, _ := jobVerb(match[1] + match[2]); verb != "" && !isStage(verb) && !slices.Contains(added, verb) {
					added = append(added, verb)
				}
			}
		}
		if len(added) >= minOverviewAdditions {
			signs = append(signs, sign{
				o.firstLine(section.Block), "the overview adds further jobs (" + strings.Join(added, ", ") + ")",
			})
			break
		}
	}
	for _, section := range o.withRole(constraints) {
		if count := section.bullets(); count >= minConstraints {
			return append(signs, sign{o.firstLine(section.Block), fmt.Sprintf("there are %d constraints", count)})
		}
	}
	return signs
}
