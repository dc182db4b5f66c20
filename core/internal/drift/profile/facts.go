package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/literal"
)

type factKey struct{ kind, detail string }

func (f Fact) key() factKey { return factKey{f.Kind, f.Detail} }

func compareKeys(a, b Fact) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Detail, b.Detail))
}

// Distinct returns the first fact of each kind and detail, sorted by those. A light one yields
// to one that is not, and then a doubtful one to one that is not.
func Distinct(facts []Fact) []Fact {
	sorted := slices.Concat(
		Where(facts, IsFirm),
		Where(facts, func(f Fact) bool { return f.Doubtful && !f.Light }),
		Where(facts, func(f Fact) bool { return f.Light }),
	)
	slices.SortStableFunc(sorted, compareKeys)
	return slices.CompactFunc(sorted, func(a, b Fact) bool { return a.key() == b.key() })
}

// distinctInFile is [Distinct] for each of the skill's own files, and for all its dependencies together.
func distinctInFile(facts []Fact) []Fact {
	var kept []Fact
	for _, group := range GroupBy(facts, func(f Fact) string {
		if IsDependency(f.Path) {
			return ""
		}
		return f.Path
	}) {
		kept = append(kept, Distinct(group)...)
	}
	slices.SortStableFunc(kept, compareKeys)
	return kept
}

// IsDependency reports whether a path in a skill belongs to an installed or vendored package.
func IsDependency(name string) bool {
	const folders = "node_modules site-packages .venv venv vendor bower_components third_party"
	for {
		folder, rest, isFolder := strings.Cut(name, "/")
		if !isFolder || literal.InList(folders, folder) {
			return isFolder
		}
		name = rest
	}
}

// Without returns the distinct facts whose kind and detail no known one has.
func Without(facts, known []Fact) []Fact {
	keys := make(map[factKey]bool, len(known))
	for _, fact := range known {
		keys[fact.key()] = true
	}
	return Distinct(Where(facts, func(f Fact) bool { return !keys[f.key()] }))
}

// OfKind returns the facts of one kind.
func OfKind[K ~string](facts []Fact, kind K) []Fact {
	return Where(facts, func(f Fact) bool { return f.Kind == string(kind) })
}

// IsHeavy reports a fact that is not light.
func IsHeavy(f Fact) bool { return !f.Light }

// IsFirm reports a fact that is neither light nor doubtful.
func IsFirm(f Fact) bool { return !f.Light && !f.Doubtful }

// GroupBy groups facts by a key, in the order in which each key first appears.
func GroupBy(facts []Fact, key func(Fact) string) [][]Fact {
	var groups [][]Fact
	index := map[string]int{}
	for _, fact := range facts {
		k := key(fact)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], fact)
	}
	return groups
}

// Details returns the facts' details that are not empty, once each. It is never nil.
func Details(facts []Fact) []string {
	known := []string{}
	for _, group := range GroupBy(facts, func(f Fact) string { return f.Detail }) {
		if group[0].Detail != "" {
			known = append(known, group[0].Detail)
		}
	}
	return known
}

// NewFact returns a fact whose text is shortened to an excerpt.
func NewFact(kind, detail, path string, line int, text string) Fact {
	// window leaves room for indentation, and spares redacting a line of a megabyte.
	const window = 2000
	text = capability.Excerpt(text[:min(len(text), window)])
	return Fact{Kind: kind, Detail: detail, Path: path, Line: line, Text: text}
}
