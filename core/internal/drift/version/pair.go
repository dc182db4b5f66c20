package version

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Pair is one unit in two collections. Old is nil for an added one, and New for a removed one.
type Pair struct{ Old, New *Version }

// Kind returns [Skill] or [Plugin].
func (p Pair) Kind() string { return cmp.Or(p.New, p.Old).Kind }

// pairedSimilarity, in percent, lies between edited copies (68 or more) and unrelated skills (2 at most).
const pairedSimilarity = 50

// PairUp matches the units of two collections: by name, then by content, then by folder. Skills
// come before plugins.
func PairUp(before, after *Collection) []Pair {
	var pairs []Pair
	for _, kind := range []string{Skill, Plugin} {
		isKind := func(v *Version) bool { return v.Kind == kind }
		m := matching{old: profile.Where(before.Versions, isKind), new: profile.Where(after.Versions, isKind)}
		if len(m.old) == 1 && len(m.new) == 1 && before.isNamedUnit(m.old[0]) && after.isNamedUnit(m.new[0]) {
			pairs = append(pairs, Pair{m.old[0], m.new[0]})
		} else {
			pairs = append(pairs, m.pairAll()...)
		}
	}
	return pairs
}

// isNamedUnit reports whether the collection's path named this very unit.
func (c *Collection) isNamedUnit(v *Version) bool {
	return c.IsSkill || v.Kind == Plugin && (v.Key == "." || v.isPacked())
}

func (v *Version) isPacked() bool { return v.Location != nil && v.Location.Tree.Archive != "" }

// matching holds the pairs made so far, and the versions that are left.
type matching struct {
	pairs    []Pair
	old, new []*Version
}

func (m *matching) pairAll() []Pair {
	byIdentity := make(map[string]*Version, len(m.old))
	for _, v := range m.old {
		byIdentity[v.identity()] = v
	}
	m.byKey(func(v *Version) string { return v.Name + "\x00" + v.Key })
	m.byKey(func(v *Version) string { return v.Name + "\x00" + v.identity() })
	m.byKey(func(v *Version) string { return v.Name + "\x00" + v.listing() })
	m.byKey(func(v *Version) string { return v.Name })
	m.byContent(pairedSimilarity)
	m.byKey(func(v *Version) string { return v.Key })
	byDir := make(map[string]*Version, len(m.pairs))
	for _, pair := range m.pairs {
		byDir[pair.New.Dir] = pair.Old
	}
	for _, v := range m.new {
		// An install cache keeps the old version's folder beside the new one for a while.
		pair := Pair{Old: byIdentity[v.identity()], New: v}
		if pair.Old != nil && pair.Old.Dir == v.Dir {
			pair.Old = nil
		}
		pair.Old = cmp.Or(pair.Old, byDir[v.linkedSkill()])
		m.pairs = append(m.pairs, pair)
	}
	slices.SortStableFunc(m.pairs, func(a, b Pair) int { return cmp.Compare(a.New.Dir, b.New.Dir) })
	for _, v := range m.old {
		m.pairs = append(m.pairs, Pair{Old: v})
	}
	return m.pairs
}

// linkedSkill returns the folder of the skill that a version's SKILL.md is a symlink into, or "".
// Such a version is that skill under another path.
func (v *Version) linkedSkill() string {
	if v.Kind != Skill || !v.CanOpen(unit.SkillFile) || !v.Open(unit.SkillFile).IsLink {
		return ""
	}
	return path.Dir(v.Open(unit.SkillFile).Target.Path)
}

// listing returns the path and hash of each file, as one text.
func (v *Version) listing() string {
	var all strings.Builder
	for _, file := range v.hashes {
		all.WriteString(file.Path + "\x00" + file.Hash)
	}
	return all.String()
}

// byKey pairs the versions that share a key. Where several do, the most alike go together.
func (m *matching) byKey(key func(*Version) string) {
	groups := make(map[string]*matching, len(m.old))
	for _, v := range m.old {
		k := key(v)
		if groups[k] == nil {
			groups[k] = &matching{}
		}
		groups[k].old = append(groups[k].old, v)
	}
	var shared []*matching
	for _, v := range m.new {
		if group := groups[key(v)]; group != nil {
			if group.new = append(group.new, v); len(group.new) == 1 {
				shared = append(shared, group)
			}
		}
	}
	var pairs []Pair
	for _, group := range shared {
		if len(group.old)+len(group.new) > 2 {
			group.byContent(0)
		}
		pairs = append(pairs, group.pairs...)
		for i := range min(len(group.old), len(group.new)) {
			pairs = append(pairs, Pair{group.old[i], group.new[i]})
		}
	}
	m.take(pairs)
}

// byContent pairs versions that are alike by at least some percent. Copies of one text compete for
// the same candidates, so those that are left over get further rounds.
func (m *matching) byContent(least int) {
	const maxRounds = 4
	for round, made := 0, -1; round < maxRounds && made < len(m.pairs) && min(len(m.old), len(m.new)) > 0; round++ {
		made = len(m.pairs)
		m.take(m.likelyPairs(least))
	}
}

// likelyPairs returns pairs whose sketches share rare values, the most alike first.
func (m *matching) likelyPairs(least int) []Pair {
	before, after := sketchesOf(m.old), sketchesOf(m.new)
	index := newSketchIndex(before, after)
	var byPercent [101][]Pair
	for i, v := range m.new {
		for _, old := range index.candidates(i) {
			if percent := before[old].Similarity(after[i]); percent >= least {
				byPercent[percent] = append(byPercent[percent], Pair{m.old[old], v})
			}
		}
	}
	slices.Reverse(byPercent[:])
	return slices.Concat(byPercent[:]...)
}

func sketchesOf(versions []*Version) []profile.Sketch {
	return unit.Parallel(versions, func(v *Version) profile.Sketch { return v.Contents().Sketch })
}

// take makes pairs of candidates. Where they compete for a version, the first wins.
func (m *matching) take(candidates []Pair) {
	taken := map[*Version]bool{}
	for _, pair := range candidates {
		if !taken[pair.Old] && !taken[pair.New] {
			taken[pair.Old], taken[pair.New], m.pairs = true, true, append(m.pairs, pair)
		}
	}
	isTaken := func(v *Version) bool { return taken[v] }
	m.old, m.new = slices.DeleteFunc(m.old, isTaken), slices.DeleteFunc(m.new, isTaken)
}
