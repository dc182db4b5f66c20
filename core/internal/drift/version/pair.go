package version

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// Pair is one skill in two collections. Old is nil for an added skill, and New for a removed one.
type Pair struct{ Old, New *Version }

// pairedSimilarity, in percent, lies between edited copies (68 and more) and strangers (2 at most).
const pairedSimilarity = 50

// maxContentPairs bounds the search for renamed skills. Past it they count as added, which is YES.
const maxContentPairs = 4_000_000

// PairUp matches the skills of two collections: by name, then by content, then by folder.
func PairUp(before, after *Collection) []Pair {
	if before.IsSkill && after.IsSkill {
		return []Pair{{before.Versions[0], after.Versions[0]}}
	}
	m := matching{old: slices.Clone(before.Versions), new: slices.Clone(after.Versions)}
	m.byKey(func(v *Version) string { return v.Name + "\x00" + v.Key })
	m.byKey(func(v *Version) string { return v.Name + "\x00" + fmt.Sprint(pathsAndHashes(v)) })
	m.byKey(func(v *Version) string { return v.Name })
	m.byContent()
	m.byKey(func(v *Version) string { return v.Key })
	for _, v := range m.new {
		m.pairs = append(m.pairs, Pair{New: v})
	}
	slices.SortStableFunc(m.pairs, func(a, b Pair) int { return cmp.Compare(a.New.Dir, b.New.Dir) })
	for _, v := range m.old {
		m.pairs = append(m.pairs, Pair{Old: v})
	}
	return m.pairs
}

func pathsAndHashes(v *Version) []string {
	var all []string
	for _, file := range v.hashes {
		all = append(all, file.Path, file.Hash)
	}
	return all
}

// matching holds the pairs made so far, and the versions that are left.
type matching struct {
	pairs    []Pair
	old, new []*Version
}

func (m *matching) byKey(key func(*Version) string) {
	waiting := map[string][]*Version{}
	for _, v := range m.old {
		waiting[key(v)] = append(waiting[key(v)], v)
	}
	var candidates []Pair
	for _, v := range m.new {
		for _, old := range waiting[key(v)] {
			if len(candidates) < maxContentPairs {
				candidates = append(candidates, Pair{old, v})
			}
		}
	}
	m.take(candidates)
}

func (m *matching) byContent() {
	if len(m.old) == 0 || len(m.old)*len(m.new) > maxContentPairs {
		return
	}
	unit.Parallel(slices.Concat(m.old, m.new), func(v *Version) *Contents { return v.contents() })
	var candidates []Pair
	for _, v := range m.new {
		for _, old := range m.old {
			if pair := (Pair{old, v}); pair.similarity() >= pairedSimilarity {
				candidates = append(candidates, pair)
			}
		}
	}
	m.take(candidates)
}

func (p Pair) similarity() int { return p.Old.contents().Sketch.Similarity(p.New.contents().Sketch) }

// take makes pairs of candidates. Where they compete for a version, the most alike wins.
func (m *matching) take(candidates []Pair) {
	rivals := map[*Version]int{}
	for _, pair := range candidates {
		rivals[pair.Old]++
		rivals[pair.New]++
	}
	rank := map[Pair]int{}
	for _, pair := range candidates {
		if rivals[pair.Old] > 1 || rivals[pair.New] > 1 {
			rank[pair] = pair.similarity()
		}
	}
	slices.SortStableFunc(candidates, func(a, b Pair) int { return cmp.Compare(rank[b], rank[a]) })
	taken := map[*Version]bool{}
	for _, pair := range candidates {
		if !taken[pair.Old] && !taken[pair.New] {
			taken[pair.Old], taken[pair.New], m.pairs = true, true, append(m.pairs, pair)
		}
	}
	isTaken := func(v *Version) bool { return taken[v] }
	m.old, m.new = slices.DeleteFunc(m.old, isTaken), slices.DeleteFunc(m.new, isTaken)
}
