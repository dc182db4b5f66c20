// Package drift compares versions of a skill and says whether the newer needs another audit.
//
// Of the older version, a verdict uses only its [profile.Profile], which is what a lock file holds.
// So comparing with the old files and comparing with the lock agree; the files only add detail.
package drift

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/version"
)

// comparison is the work of one [Compare].
type comparison struct {
	*Skill
	pair version.Pair
	old  profile.Profile
	new  *version.Contents
	// fresh are the new version's facts in files that changed. Only those can be gains.
	fresh    profile.Facts
	reviewed reviewed
	// quoted holds the lines that an older release's lock shows as evidence.
	quoted map[quotation]bool
	files  *fileChanges
	tally  tally
	// mayBeTypos tells that it is worth comparing the old words with the new.
	mayBeTypos bool
}

// maxTypoScore is the highest score that corrected typos can explain: a fifth of the text's points.
const maxTypoScore = 4

// Compare judges the drift of one skill. A score above the threshold is YES.
func Compare(pair version.Pair, threshold int) *Skill {
	if parts := pair.Parts(); parts != nil {
		return compareParts(pair, parts, threshold)
	}
	c := &comparison{Skill: Identify(pair), pair: pair, new: &version.Contents{}}
	defer c.judgeSources(pair)
	// An unchanged skill is analysed only where that could find more than its approval did.
	if c.Status == Unchanged && !pair.Old.IsFromOlderRelease() {
		return c.Skill
	}
	if pair.Old != nil {
		c.old = pair.Old.Profile()
	}
	if pair.New != nil {
		c.new = pair.New.Contents()
		c.old.Files = profile.Where(c.old.Files, func(f profile.File) bool { return !pair.New.Litter[f.Path] })
	}
	c.files = matchFiles(c.old.Files, c.new.Files)
	c.splitFacts()
	if c.isOlderProfile() {
		c.quoted = quotationsIn(&c.old.Facts)
	}
	if pair.Old != nil && pair.Old.Location == nil {
		c.noteNewlyFound()
	}
	if c.Status == Unchanged {
		return c.Skill
	}

	c.judgeLosses()
	if pair.New != nil {
		c.judge(threshold)
	}
	// Typos show only beside the old files, so they may clear a small score but never change a verdict.
	c.mayBeTypos = c.Verdict == No && c.Score <= maxTypoScore
	if c.describeFiles(); c.Class == Cosmetic {
		c.Score, c.Parts = 0, []Part{}
	}
	c.sortReasons()
	return c.Skill
}

// Identify returns the names, paths and status of a pair, with no judgement.
func Identify(pair version.Pair) *Skill {
	named := cmp.Or(pair.New, pair.Old)
	s := &Skill{
		Name: named.Name, Path: named.Path, Status: Changed, Class: Cosmetic,
		Reasons: []Reason{}, Parts: []Part{}, Gained: []Evidence{}, Lost: []Evidence{}, Changes: []Change{},
		NewHosts: []string{}, NewDependencies: []string{}, LostDependencies: []string{},
		Unexamined: []Unexamined{}, IsPlugin: named.Kind == version.Plugin,
	}
	switch {
	case pair.Old == nil:
		s.Status = Added
		return s
	case pair.New == nil:
		s.Status = Removed
	case pair.Old.Same(pair.New):
		s.Status = Unchanged
	}
	if pair.Old.Name != s.Name {
		s.OldName = pair.Old.Name
	}
	if pair.Old.Path != s.Path {
		s.OldPath = pair.Old.Path
	}
	return s
}

func (c *comparison) judge(threshold int) {
	// A plugin that only packs skills adds nothing to them, and they are judged by themselves.
	if c.pair.Old == nil && (!c.IsPlugin || c.hasPrompts()) {
		c.reason(Yes, "added", "new "+c.pair.Kind()+", with no audited version")
	}
	c.judgeCapabilities()
	c.judgeGrants()
	c.judgePrograms()
	c.judgeUnexamined(c.judgeUnanalysed())
	c.judgeGuards()
	c.judgeFindings()
	c.judgeHosts()
	c.judgeDependencies()
	c.judgeMentions()
	c.judgePins()
	if c.files.hasLogic() {
		c.tally.different, c.tally.total = c.old.Sketch.Distance(c.new.Sketch)
		c.tally.leastText = 1
	}
	if percent := c.tally.textPercent(); percent >= rewritePercent && c.pair.Old != nil {
		c.note(fmt.Sprintf("large rewrite: about %d%% of the text differs", percent))
	}
	c.Score, c.Parts = c.tally.score()
	if c.Score > threshold && c.Verdict < Yes {
		c.reason(Yes, "threshold", fmt.Sprintf("the changes add up to %d, past the threshold of %d", c.Score, threshold))
	}
}

// hasPrompts reports whether the new version, a plugin, has agents or commands.
func (c *comparison) hasPrompts() bool {
	p := c.pair.New.Location.AsPlugin()
	return len(p.Agents())+len(p.Commands()) > 0
}

// reason records a ground for a verdict, shown by facts of the new version. Their files have changed
// more than cosmetically.
func (c *comparison) reason(verdict Verdict, kind, message string, facts ...profile.Fact) {
	places := []Place{}
	for _, fact := range facts {
		places = append(places, c.newPlace(fact))
		c.files.raise(fact.Path, Functional)
	}
	c.Verdict = max(c.Verdict, verdict)
	c.Reasons = append(c.Reasons, Reason{verdict, kind, message, slices.Compact(places)})
}

func place(v *version.Version, fact profile.Fact) Place {
	return Place{Path: path.Join(v.Path, fact.Path), Line: fact.Line, Text: fact.Text}
}

// note records something worth knowing that is no ground for a verdict.
func (c *comparison) note(text string) { c.Notes = append(c.Notes, c.Name+": "+text) }

func (c *comparison) newPlace(fact profile.Fact) Place { return place(c.pair.New, fact) }

func (c *comparison) oldPlace(fact profile.Fact) Place {
	at := place(c.pair.Old, fact)
	at.Old = true
	return at
}
