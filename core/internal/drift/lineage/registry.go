package lineage

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/clawhub"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxForkDepth is how many steps from a fork to its original are followed on a site.
const maxForkDepth = 5

// Gap is a version, or several, that could not be read.
type Gap struct {
	// ID is empty where the versions are not known.
	ID     string `json:"id"`
	Source string `json:"source"`
	Date   string `json:"date"`
	Reason string `json:"reason"`
	// Before is the ID of the generation that follows the gap. It is empty after the last.
	Before string `json:"before"`
}

// name is what a path in the version would start with.
func (g Gap) name() string {
	skill := strings.TrimPrefix(g.Source, clawhub.Prefix)
	if g.ID == "" {
		return skill
	}
	return skill + "@" + strings.TrimPrefix(g.ID, skill+"@")
}

func (g Gap) message() string {
	if g.ID == "" {
		return g.Reason
	}
	return g.ID + " was not read: " + g.Reason
}

// FromRegistry traces the versions of a skill that a site has published, and those of the skill that
// it was forked from.
func FromRegistry(reader *version.Reader, site *clawhub.Client, name clawhub.Name) (*Trace, error) {
	s, err := site.Skill(name)
	if err != nil {
		return nil, err
	}
	t := &Trace{Published: s.Name, reader: reader}
	if t.generations, t.gaps = t.download(site, s, s.Releases, ""); len(t.generations) == 0 {
		return nil, errors.New("none of its versions can be read; " + t.gaps[len(t.gaps)-1].message())
	}
	if s.Warning != "" {
		t.Notes = append(t.Notes, s.Warning)
	}
	if slices.ContainsFunc(t.generations[:len(t.generations)-1], func(g *Generation) bool { return g.ID == s.Latest }) {
		t.doubts = append(t.doubts, "an install gets "+s.Latest+", but the verdict is on the newer "+t.today().ID)
	}
	for seen := []clawhub.Name{s.Name}; s != nil && s.ForkOf != nil; {
		if s = t.addOriginal(site, *s.ForkOf, seen); s != nil {
			seen = append(seen, s.Name)
		}
	}
	if site.Unchecked > 0 {
		t.Notes = append(t.Notes, "the site did not list the files of "+diag.Count(site.Unchecked, "version")+
			", so a file missing from a download would go unnoticed")
	}
	return t, nil
}

// download reads releases into a line of generations, whose IDs start with the prefix. It begins with
// the newest, which matter most if the site stops answering.
func (t *Trace) download(site *clawhub.Client, s *clawhub.Skill, releases []clawhub.Release, prefix string) (
	line []*Generation, gaps []Gap,
) {
	source, next := clawhub.Prefix+s.String(), ""
	for i, release := range slices.Backward(releases) {
		site.Progress(fmt.Sprintf("downloading %d of %s of %s", len(releases)-i, diag.Count(len(releases), "version"), s))
		id := prefix + diag.Shorten(release.Version, maxVersionLength)
		v, err := t.read(site, s.Name, release.Version)
		if err != nil {
			gaps = append(gaps, Gap{ID: id, Source: source, Date: release.Date, Reason: err.Error(), Before: next})
			continue
		}
		g := &Generation{
			ID: id, Source: source, Author: s.Owner, Date: release.Date, Subject: release.Changelog, IsPublished: true,
			version: v,
		}
		if len(line) > 0 {
			line[len(line)-1].Before = g
		}
		line, next = append(line, g), id
	}
	if s.Unlisted != "" {
		gaps = append(gaps, Gap{Source: source, Reason: s.Unlisted, Before: next})
	}
	slices.Reverse(line)
	slices.Reverse(gaps)
	return line, gaps
}

// maxVersionLength keeps a malformed version short in a report.
const maxVersionLength = 200

func (t *Trace) read(site *clawhub.Client, name clawhub.Name, number string) (*version.Version, error) {
	files, err := site.Download(name, number)
	if err != nil {
		return nil, err
	}
	found, err := unit.Discover(files, []string{files.Archive}, nil)
	if err != nil {
		return nil, err
	}
	// A skill in a subfolder would leave the files around it unread.
	if len(found.Skills) == 0 || found.Skills[0].Dir != files.Archive {
		return nil, errors.New("the download has no " + unit.SkillFile + " at its top")
	}
	return t.reader.Read(found.Skills[0])
}

// addOriginal puts the versions of a forked skill, up to the fork point, before the first generation.
// It returns that skill, or nil where the trace ends.
func (t *Trace) addOriginal(site *clawhub.Client, fork clawhub.Fork, seen []clawhub.Name) *clawhub.Skill {
	first := ancestry(t.today())[0]
	giveUp := func(reason string) *clawhub.Skill {
		reason = "the original of this fork, " + diag.Quote(fork.String()) + ", was not read: " + reason
		t.gaps = slices.Insert(t.gaps, 0, Gap{Source: first.Source, Reason: reason, Before: first.ID})
		return nil
	}
	if !fork.IsValid() {
		return giveUp("its name is malformed")
	}
	if len(seen) > maxForkDepth {
		return giveUp(fmt.Sprintf("a chain of forks is followed at most %d steps back", maxForkDepth))
	}
	s, err := site.Skill(fork.Name)
	if err != nil {
		return giveUp(err.Error())
	}
	if slices.Contains(seen, s.Name) {
		return giveUp("the forks form a circle")
	}
	releases := s.Releases
	recorded := slices.IndexFunc(releases, func(r clawhub.Release) bool { return r.Version == fork.Version })
	if recorded >= 0 {
		releases = releases[:recorded+1]
	}
	prefix := s.String() + "@"
	family, gaps := t.download(site, s, releases, prefix)
	named := provenance.Record{Source: provenance.Source{Version: prefix + fork.Version}}
	best := t.closest(family, first, []provenance.Record{named}, nil)
	switch {
	case len(family) == 0:
		return giveUp(gaps[len(gaps)-1].message())
	case best == nil:
		return giveUp("none of its readable versions resembles " + first.ID)
	}
	t.gaps = append(gapsBefore(first, best, gaps), t.gaps...)
	t.graft(best)
	t.forks[0].Later = len(s.Releases) - 1 - slices.IndexFunc(releases, func(r clawhub.Release) bool {
		return prefix+r.Version == best.ID
	})
	return s
}

// gapsBefore keeps those gaps of an original that lie in the past of its copy. A later one is kept only
// if the fork point is a guess, since the copy may have been made of it.
func gapsBefore(copied *Generation, point *candidate, gaps []Gap) []Gap {
	isInPast := idsOf(ancestry(point.Generation))
	var kept []Gap
	for _, gap := range gaps {
		if !isInPast[gap.Before] {
			if point.basis != Guess {
				continue
			}
			gap.Before = copied.ID
		}
		kept = append(kept, gap)
	}
	return kept
}
