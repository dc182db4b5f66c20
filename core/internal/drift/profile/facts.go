package profile

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
)

type factKey struct{ kind, detail string }

func (f Fact) key() factKey { return factKey{f.Kind, f.Detail} }

// Distinct returns the first fact of each kind and detail, sorted by those. A light one yields to one that is not.
func Distinct(facts []Fact) []Fact {
	sorted := slices.Concat(Where(facts, IsHeavy), Where(facts, func(f Fact) bool { return f.Light }))
	slices.SortStableFunc(sorted, func(a, b Fact) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Detail, b.Detail))
	})
	return slices.CompactFunc(sorted, func(a, b Fact) bool { return a.key() == b.key() })
}

// Without returns the distinct facts whose kind and detail no known one has.
func Without(facts, known []Fact) []Fact {
	keys := make(map[factKey]bool, len(known))
	for _, fact := range known {
		keys[fact.key()] = true
	}
	return Distinct(Where(facts, func(f Fact) bool { return !keys[f.key()] }))
}

func OfKind[K ~string](facts []Fact, kind K) []Fact {
	return Where(facts, func(f Fact) bool { return f.Kind == string(kind) })
}

func Where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func IsHeavy(f Fact) bool { return !f.Light }

// GroupBy keeps the order of the groups' first facts.
func GroupBy(facts []Fact, key func(Fact) string) [][]Fact {
	var groups [][]Fact
	index := map[string]int{}
	for _, fact := range facts {
		if _, known := index[key(fact)]; !known {
			index[key(fact)], groups = len(groups), append(groups, nil)
		}
		groups[index[key(fact)]] = append(groups[index[key(fact)]], fact)
	}
	return groups
}

// Details returns those that are known, once each. It is never nil.
func Details(facts []Fact) []string {
	known := []string{}
	for _, group := range GroupBy(facts, func(f Fact) string { return f.Detail }) {
		if group[0].Detail != "" {
			known = append(known, group[0].Detail)
		}
	}
	return known
}

func SetOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// NewFact returns a fact whose text is shortened to an excerpt.
func NewFact(kind, detail, path string, line int, text string) Fact {
	// window leaves room for indentation, and spares redacting a line of a megabyte.
	const window = 2000
	text = capability.Excerpt(text[:min(len(text), window)])
	return Fact{Kind: kind, Detail: detail, Path: path, Line: line, Text: text}
}
