package drift

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Collection is the skills at or below some paths, in the order of their folders.
type Collection struct {
	Versions []*Version
	// IsSkill tells that the path named one skill, rather than a folder that happens to hold one.
	IsSkill bool
	// Notes say what could not be seen.
	Notes []string
}

// Collect reads the skills at or below a real FS path, at which their keys start.
func (r *Reader) Collect(t *tree.Tree, root string) (*Collection, error) {
	found, err := unit.Discover(t, []string{root}, nil)
	if err != nil {
		return nil, err
	}
	return r.collectFound(found, root)
}

// collectFound reads what was discovered. Keys start at root.
func (r *Reader) collectFound(found *unit.Found, root string) (*Collection, error) {
	versions, err := r.readAll(found.Skills)
	if err != nil {
		return nil, err
	}
	c := &Collection{Versions: versions}
	c.IsSkill = len(c.Versions) == 1 && (tree.Within(c.Versions[0].Dir, root) || c.Versions[0].Location.Tree.Archive != "")
	for _, stray := range found.Strays {
		if stray.Kind != unit.Unreadable {
			continue
		}
		target, err := stray.Tree.ReadLink(stray.Path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", stray.Tree.Show(stray.Path), stray.Err)
		}
		c.Versions = append(c.Versions, unfollowedLink(stray.Spot, target))
	}
	for _, v := range c.Versions {
		v.Key = tree.Rel(root, v.Dir)
	}
	slices.SortStableFunc(c.Versions, func(a, b *Version) int { return cmp.Compare(a.Dir, b.Dir) })
	return c, nil
}

func (r *Reader) readAll(locations []*unit.Location) ([]*Version, error) {
	type outcome struct {
		version *Version
		err     error
	}
	versions := make([]*Version, len(locations))
	for i, read := range unit.Parallel(locations, func(location *unit.Location) (o outcome) {
		o.version, o.err = r.Read(location)
		return o
	}) {
		if read.err != nil {
			return nil, read.err
		}
		versions[i] = read.version
	}
	return versions, nil
}

// unfollowedLink stands for a skill that is a symlink to somewhere out of reach. A host may well reach it.
func unfollowedLink(link unit.Spot, target string) *Version {
	hash := digest("\x00link to " + target)
	return described(path.Base(link.Path), link.Path, link.Tree.Show(link.Path), Profile{
		Files: []File{{unit.SkillFile, hash, hash[:shortDigits]}},
		Facts: Facts{Capabilities: []Fact{{
			Kind: string(capability.Unanalysed), Detail: "link that is not followed", Path: unit.SkillFile,
			Text: capability.Excerpt(target),
		}}},
	})
}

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
	unit.Parallel(slices.Concat(m.old, m.new), func(v *Version) *contents { return v.contents() })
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

func (p Pair) similarity() int { return p.Old.contents().Sketch.similarity(p.New.contents().Sketch) }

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
