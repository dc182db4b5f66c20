package lint

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Silencer names a rule whose finding makes another rule's needless, and says how near it must be.
type Silencer struct {
	Rule  string
	scope scope
}

type scope uint8

const (
	sameUnit scope = iota
	samePlace
	sameClaim
)

// Anywhere silences all of a unit's findings once the rule has found something in that unit.
func Anywhere(rule string) Silencer { return Silencer{rule, sameUnit} }

// AtSamePlace silences a finding that overlaps one of the rule's.
func AtSamePlace(rule string) Silencer { return Silencer{rule, samePlace} }

// WithSameClaim silences a finding when the rule has one with the same claim in the same file.
func WithSameClaim(rule string) Silencer { return Silencer{rule, sameClaim} }

// scopeKey is shared by the findings that may silence each other.
type scopeKey struct {
	Silencer
	unit, path, claim string
}

func (s Silencer) keyOf(finding *diag.Finding) scopeKey {
	switch s.scope {
	case samePlace:
		return scopeKey{s, finding.Unit, finding.Path, ""}
	case sameClaim:
		return scopeKey{s, finding.Unit, finding.Path, finding.Claim}
	default:
		return scopeKey{s, finding.Unit, "", ""}
	}
}

// dropSilenced removes the findings whose cause another rule has given.
func dropSilenced(sinks []*sink, plan *Plan) {
	silencedBy, silences := map[string][]Silencer{}, map[string][]Silencer{}
	for _, rule := range plan.Rules {
		silencedBy[rule.Name] = rule.SilencedBy
		for _, silencer := range rule.SilencedBy {
			if !slices.Contains(silences[silencer.Rule], silencer) {
				silences[silencer.Rule] = append(silences[silencer.Rule], silencer)
			}
		}
	}
	places := map[scopeKey][]diag.Place{}
	for _, from := range sinks {
		for i := range from.findings {
			for _, silencer := range silences[from.findings[i].Rule] {
				key := silencer.keyOf(&from.findings[i])
				places[key] = append(places[key], from.findings[i].Place)
			}
		}
	}
	for _, from := range sinks {
		from.findings = slices.DeleteFunc(from.findings, func(finding diag.Finding) bool {
			return slices.ContainsFunc(silencedBy[finding.Rule], func(silencer Silencer) bool {
				return slices.ContainsFunc(places[silencer.keyOf(&finding)], func(other diag.Place) bool {
					return silencer.scope != samePlace || overlap(finding.Place, other)
				})
			})
		})
	}
}

func overlap(a, b diag.Place) bool {
	startsByEndOf := func(a, b diag.Place) bool { return cmp.Or(a.Line-b.EndLine, a.Column-b.EndColumn) <= 0 }
	return startsByEndOf(a, b) && startsByEndOf(b, a)
}
