package lineage

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/git"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Upstream is a repository that a skill may have been copied from.
type Upstream struct {
	// Name is how the user gave it, without any password.
	Name string
	Repo *git.Repo
}

// Fork is the version in an upstream's history that a copy was made of.
type Fork struct {
	Source string `json:"source"`
	ID     string `json:"id"`
	// Path is the skill's folder in the upstream.
	Path  string `json:"path"`
	Basis Basis  `json:"basis"`
	// Similarity is the share of five-word shingles that it and the copy have in common, in percent.
	Similarity int `json:"similarity"`
	// Later counts the generations that the upstream has had since.
	Later int `json:"later_generations"`
}

// Basis is why a version is taken for a fork point. Greater is surer.
type Basis uint8

// The bases.
const (
	Guess Basis = iota
	Identical
	Recorded
	SharedHistory
)

func (b Basis) String() string {
	return [...]string{"guess", "identical", "recorded", "shared-history"}[b]
}

// MarshalText writes the name of the basis.
func (b Basis) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// Edited forks had a Jaccard index of 0.68 or more, or a containment of 0.8; unrelated skills had
// 0.02 at most. Skills made from one template reach 0.6, but do not share a name.
const (
	forkJaccard     = 0.68
	forkContainment = 0.8
	namesakeJaccard = 0.3
	// minJaccard keeps a stub of a few words from being contained in everything.
	minJaccard = 0.1
)

// candidate is a possible fork point.
type candidate struct {
	*Generation
	// family is the whole history of its folder.
	family      []*Generation
	basis       Basis
	jaccard     float64
	sharedFiles int
	// predates tells that it is no later than the copy.
	predates bool
}

func (c *candidate) compare(other *candidate) int {
	rank := map[bool]int{true: 1}
	return cmp.Or(cmp.Compare(c.basis, other.basis), cmp.Compare(c.jaccard, other.jaccard),
		cmp.Compare(c.sharedFiles, other.sharedFiles), cmp.Compare(rank[c.predates], rank[other.predates]))
}

// AddUpstreams extends the trace back through upstreams, in whatever order they were copied from one another.
func (t *Trace) AddUpstreams(upstreams []Upstream, records []provenance.Record) error {
	for upstreams = slices.Clone(upstreams); len(upstreams) > 0; records = nil {
		var best *candidate
		var from int
		for i, upstream := range upstreams {
			found, err := t.search(upstream, records)
			if err != nil {
				return fmt.Errorf("%s: %w", upstream.Name, err)
			}
			// Of two that are as close, the one that got the skill later stands between the other and us.
			if found != nil && (best == nil || cmp.Or(found.compare(best),
				found.family[0].time().Compare(best.family[0].time())) > 0) {
				best, from = found, i
			}
		}
		if best == nil {
			break
		}
		t.graft(best)
		upstreams = slices.Delete(upstreams, from, from+1)
	}
	for _, upstream := range upstreams {
		note := "no version in the history of " + upstream.Name + " resembles the first generation"
		if upstream.Repo.Shallow {
			note += "; that clone is shallow"
		}
		t.Notes = append(t.Notes, note)
	}
	return nil
}

// time is the zero time for a generation that has no date.
func (g *Generation) time() time.Time {
	parsed, _ := time.Parse(time.RFC3339, g.Date)
	return parsed
}

// graft puts the history of a fork point before the first generation.
func (t *Trace) graft(c *candidate) {
	line := ancestry(c.Generation)
	if c.basis == SharedHistory {
		theirs := idsOf(line)
		for _, g := range t.generations {
			if theirs[g.ID] {
				g.Source = c.Source
			}
		}
	} else {
		ancestry(t.today())[0].Before = c.Generation
		t.generations = append(line, t.generations...)
	}
	later := len(c.family) - 1 - slices.Index(c.family, c.Generation)
	folder := "."
	if c.revision != nil {
		folder = c.revision.Path
	}
	t.forks = slices.Insert(t.forks, 0, Fork{c.Source, c.ID, folder, c.basis, int(100 * c.jaccard), later})
}

// search returns the version in an upstream's history that is closest to the first generation, or nil.
func (t *Trace) search(upstream Upstream, records []provenance.Record) (*candidate, error) {
	head, err := upstream.Repo.Resolve("HEAD")
	if err != nil {
		return nil, err
	}
	first := ancestry(t.today())[0]
	folders, err := likelyFolders(upstream.Repo, head, first.version, records)
	if err != nil {
		return nil, err
	}
	var best *candidate
	for _, folder := range folders {
		family, err := t.history(upstream.Repo, git.Place{Commit: head, Path: folder}, upstream.Name,
			upstream.Repo.Dir, unit.SkillFile)
		if err != nil {
			return nil, err
		}
		best = t.closest(family, first, records, best)
	}
	return best, nil
}

// closest returns the member of a family that is the likeliest original of a copy, unless best is likelier.
func (t *Trace) closest(
	family []*Generation, copied *Generation, records []provenance.Record, best *candidate,
) *candidate {
	for _, c := range unit.Parallel(family, t.matcher(copied, records)) {
		// Among equals, take the last one that predates the copy. If none does, take the first.
		if c != nil && (best == nil || c.compare(best) > 0 || c.compare(best) == 0 && c.predates) {
			best, c.family = c, family
		}
	}
	return best
}

// matcher returns a function that weighs a generation as the original of a copy, and gives nil if they
// are unrelated.
func (t *Trace) matcher(copied *Generation, records []provenance.Record) func(*Generation) *candidate {
	ours := idsOf(ancestry(t.today()))
	all, main := copied.version.Shingles(), copied.version.MainShingles()
	return func(g *Generation) *candidate {
		if ours[g.ID] {
			return &candidate{Generation: g, basis: SharedHistory, jaccard: 1, predates: true}
		}
		c := &candidate{
			Generation: g, sharedFiles: g.version.SharedFiles(copied.version),
			predates: copied.Date == "" || !g.time().After(copied.time()),
		}
		var containment float64
		c.jaccard, containment = all.Overlap(g.version.Shingles())
		mainJaccard, _ := main.Overlap(g.version.MainShingles())
		switch closest := max(c.jaccard, mainJaccard); {
		case slices.ContainsFunc(records, func(r provenance.Record) bool { return identifies(r, g) }):
			c.basis = Recorded
		case g.version.Same(copied.version):
			c.basis = Identical
		case closest >= forkJaccard, containment >= forkContainment && closest >= minJaccard:
		case closest >= namesakeJaccard && g.version.Name == copied.version.Name:
		default:
			return nil
		}
		return c
	}
}

// likelyFolders returns where an upstream may have kept the original: the folder whose SKILL.md
// was ever the most alike, the most alike of the same name, and any that a record names.
func likelyFolders(
	repo *git.Repo, head string, copied *version.Version, records []provenance.Record,
) ([]string, error) {
	writes, err := repo.Writes(head, unit.SkillFile)
	if err != nil {
		return nil, err
	}
	ours := copied.MainShingles()
	likeness := unit.Parallel(writes, func(write git.Write) float64 {
		jaccard, _ := ours.Overlap(normalize.ShinglesOfMarkdown(write.Text))
		return jaccard
	})
	var folders []string
	for _, accepts := range []func(folder string) bool{
		func(string) bool { return true },
		func(folder string) bool { return path.Base(folder) == path.Base(copied.Dir) },
		func(folder string) bool {
			return slices.ContainsFunc(records, func(r provenance.Record) bool { return r.Folder == folder })
		},
	} {
		best := -1
		for i, write := range writes {
			if accepts(write.Path) && (best < 0 || likeness[i] > likeness[best]) {
				best = i
			}
		}
		if best >= 0 && !slices.Contains(folders, writes[best].Path) {
			folders = append(folders, writes[best].Path)
		}
	}
	return folders, nil
}
