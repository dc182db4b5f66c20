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

// Judge returns the outcomes that are worth a mention.
func (p *Profile) Judge(s *unit.Unit) []Outcome {
	r := read(s)
	outcomes := p.outcomes(r.problems)
	var extra []Problem
	for _, field := range r.fields.Fields {
		if !p.Knows(field.Key) {
			extra = append(extra, Problem{
				Fault: ExtraKey, Span: field.KeySpan, Claim: field.Key,
				Message: "the frontmatter has the key " + diag.Quote(field.Key),
			})
		}
	}
	outcomes = append(outcomes, p.outcomes(extra)...)
	if slices.ContainsFunc(p.Facts, func(fact Fact) bool { return slices.Contains(fact.Faults, FileCount) }) {
		outcomes = append(outcomes, p.outcomes(contents(s))...)
	}
	// One way in is enough.
	var best []Outcome
	for i, way := range p.places(s) {
		if found := p.outcomes(way); i == 0 || worst(found) < worst(best) {
			best = found
		}
	}
	return append(best, outcomes...)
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
