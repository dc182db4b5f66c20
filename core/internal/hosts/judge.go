package hosts

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Outcome is what one host does about one problem.
type Outcome struct {
	Problem
	Status Status
	Effect string
	// Source is nil when nothing is known.
	Source *Source
}

// Judge returns the outcomes to report. If the host reaches the skill by several paths, the best counts.
func (p *Profile) Judge(s *unit.Unit) []Outcome {
	var best []Outcome
	for i, place := range p.places(s) {
		if found := p.outcomes(place.problems(s)); i == 0 || worst(found) < worst(best) {
			best = found
		}
	}
	return append(best, p.judgeFiles(s)...)
}

// JudgeAt is [Profile.Judge] for a skill that the host reaches at one known place.
func (p *Profile) JudgeAt(s *unit.Unit, place Place) []Outcome {
	return append(p.outcomes(place.problems(s)), p.judgeFiles(s)...)
}

// judgeFiles returns the outcomes that hold wherever the skill is installed.
func (p *Profile) judgeFiles(s *unit.Unit) []Outcome {
	r := read(s)
	var extra []Problem
	for _, field := range r.fields.Fields {
		if !p.Knows(field.Key) {
			extra = append(extra, Problem{
				Fault: ExtraKey, Span: field.KeySpan, Claim: field.Key,
				Message: "the frontmatter has the key " + diag.Quote(field.Key),
			})
		}
	}
	// These read other files, so they run only for a host that has a fact about them.
	if p.hasFactFor(FileCount) {
		extra = append(extra, contents(s)...)
	}
	if p.hasFactFor(OpenAIFileInvalid) {
		extra = append(extra, ReadOpenAIFile(s).Problems...)
	}
	if p.hasFactFor(BelowRootSkill) {
		extra = append(extra, belowRootSkill(s)...)
	}
	return append(p.outcomes(r.problems), p.outcomes(extra)...)
}

func (p *Profile) hasFactFor(fault *Fault) bool {
	return slices.ContainsFunc(p.Facts, func(fact Fact) bool { return slices.Contains(fact.Faults, fault) })
}

// Knows reports whether the host documents a top-level key.
func (p *Profile) Knows(key string) bool {
	return key == "name" || key == "description" || slices.Contains(p.Keys, key)
}

func (p *Profile) outcomes(problems []Problem) (outcomes []Outcome) {
	for i := range problems {
		problem := problems[i]
		switch fact := p.lookUp(&problem); {
		case fact == nil && !problem.Fault.Harmless:
			outcomes = append(outcomes, Outcome{Problem: problem, Status: Unknown, Effect: noEvidence})
		case fact != nil && fact.Effect != "":
			if fact.Over > 0 {
				problem.Message += fmt.Sprintf("; the limit is %d", fact.Over)
			}
			outcomes = append(outcomes, Outcome{problem, fact.Status, fact.Effect, fact.Source})
		}
	}
	return outcomes
}

const noEvidence = "may or may not load it"

func worst(outcomes []Outcome) (status Status) {
	for i := range outcomes {
		status = max(status, outcomes[i].Status)
	}
	return status
}
