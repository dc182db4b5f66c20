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
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/version"
)

// comparison is the work of one [Compare].
type comparison struct {
	*Skill
	pair version.Pair
	old  profile.Profile
	new  *version.Contents
	// fresh are the new version's facts in files that changed. Only those can be gains, so a later
	// release that recognises more in an approved file raises no alarm.
	fresh profile.Facts
	files *fileChanges
	tally tally
	// mayBeTypos tells that it is worth comparing the old words with the new.
	mayBeTypos bool
}

// maxTypoScore is a fifth of the text's points. More than that is no matter of spelling.
const maxTypoScore = 4

// Compare judges the drift of one skill. A score above the threshold is YES.
func Compare(pair version.Pair, threshold int) *Skill {
	c := &comparison{Skill: Identify(pair), pair: pair, new: &version.Contents{}}
	defer c.judgeSources(pair)
	if c.Status == Unchanged {
		return c.Skill
	}
	if pair.Old != nil {
		c.old = pair.Old.Profile()
	}
	if pair.New != nil {
		c.new = pair.New.Contents()
	}
	c.files = matchFiles(c.old.Files, c.new.Files)
	all := c.new.Lists()
	for i, list := range c.fresh.Lists() {
		*list.Facts = profile.Where(*all[i].Facts, func(f profile.Fact) bool { return !c.files.same[f.Path] })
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
	slices.SortStableFunc(c.Reasons, func(a, b Reason) int { return cmp.Compare(b.Verdict, a.Verdict) })
	return c.Skill
}

// Identify returns the names, paths and status of a pair, with no judgement.
func Identify(pair version.Pair) *Skill {
	named := cmp.Or(pair.New, pair.Old)
	s := &Skill{
		Name: named.Name, Path: named.Path, Status: Changed, Class: Cosmetic,
		Reasons: []Reason{}, Parts: []Part{}, Gained: []Evidence{}, Lost: []Evidence{}, Changes: []Change{},
		NewHosts: []string{}, NewDependencies: []string{}, LostDependencies: []string{},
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
	if c.pair.Old == nil {
		c.reason(Yes, "added", "new skill, with no audited version")
	}
	c.judgeCapabilities()
	c.judgeGrants()
	c.judgeUnanalysed()
	c.judgeGuards()
	c.judgeFindings()
	c.judgeHosts()
	c.judgeDependencies()
	c.judgeMentions()
	if c.files.hasLogic() {
		c.tally.different, c.tally.total = c.old.Sketch.Distance(c.new.Sketch)
		c.tally.leastText = 1
	}
	if percent := c.tally.textPercent(); percent >= rewritePercent && c.pair.Old != nil {
		c.reason(Watch, "rewrite", fmt.Sprintf("large rewrite: about %d%% of the text differs", percent))
	}
	c.Score, c.Parts = c.tally.score()
	if c.Score > threshold && c.Verdict < Yes {
		c.reason(Yes, "threshold", fmt.Sprintf("the changes add up to %d, past the threshold of %d", c.Score, threshold))
	}
}

// reason records a ground for a verdict, shown by facts of the new version. Their files have changed
// more than cosmetically.
func (c *comparison) reason(verdict Verdict, kind, message string, facts ...profile.Fact) {
	places := []Place{}
	for _, fact := range facts {
		places = append(places, place(c.pair.New, fact))
		c.files.raise(fact.Path, Functional)
	}
	c.Verdict, c.Reasons = max(c.Verdict, verdict), append(c.Reasons,
		Reason{verdict, kind, message, slices.Compact(places)})
}

func place(v *version.Version, fact profile.Fact) Place {
	return Place{Path: path.Join(v.Path, fact.Path), Line: fact.Line, Text: fact.Text}
}

func (c *comparison) oldPlace(fact profile.Fact) Place {
	at := place(c.pair.Old, fact)
	at.Old = true
	return at
}

func (c *comparison) judgeFindings() {
	for _, findings := range profile.GroupBy(profile.Without(c.fresh.Findings, c.old.Findings), func(f profile.Fact) string { return f.Kind }) {
		c.reason(Yes, "finding", "new safety finding: "+findings[0].Kind, findings...)
		c.tally.findings++
	}
}

func (c *comparison) judgeHosts() {
	hosts := profile.Where(c.newDetails(capability.Network), profile.IsHeavy)
	c.NewHosts, c.tally.hosts = profile.Details(hosts), len(hosts)
	switch {
	case len(hosts) == 0 || c.gains(capability.Network):
	case len(profile.OfKind(c.new.Capabilities, capability.Credentials)) > 0:
		c.reason(Yes, "host", "holds credentials and contacts "+newOnes("host", c.NewHosts), hosts...)
	default:
		c.reason(Watch, "host", "contacts "+newOnes("host", c.NewHosts), hosts...)
	}
}

// dependenciesOf returns what is imported, declared or installed, by name alone.
func dependenciesOf(facts *profile.Facts) []profile.Fact {
	all := slices.Concat(facts.Dependencies, profile.OfKind(facts.Capabilities, capability.Install))
	for i := range all {
		all[i].Kind = ""
	}
	return profile.Where(all, func(f profile.Fact) bool { return f.Detail != "" })
}

func (c *comparison) judgeDependencies() {
	added := profile.Without(dependenciesOf(&c.fresh), dependenciesOf(&c.old.Facts))
	c.NewDependencies, c.tally.dependencies = profile.Details(added), len(added)
	if c.gains(capability.Install) {
		installed := profile.SetOf(profile.Details(profile.OfKind(c.fresh.Capabilities, capability.Install)))
		added = profile.Where(added, func(f profile.Fact) bool { return !installed[f.Detail] })
	}
	if len(added) > 0 {
		c.reason(Watch, "dependency", "depends on "+newOnes("package", profile.Details(added)), added...)
	}
}

func (c *comparison) judgeMentions() {
	mentions := profile.Without(c.fresh.Mentions, c.old.Mentions)
	for _, about := range []struct{ kind, message string }{
		{guard.StoreMention, "prose names a credential store: "},
		{guard.AddressMention, "prose names an address to send to: "},
	} {
		if named := profile.OfKind(mentions, about.kind); len(named) > 0 {
			c.reason(Watch, "mention", about.message+Listed(profile.Details(named)), named...)
		}
	}
	c.tally.mentions = len(mentions)
}

func newOnes(noun string, names []string) string {
	if len(names) == 1 {
		return "a new " + noun + ": " + Listed(names)
	}
	return diag.Count(len(names), "new "+noun) + ": " + Listed(names)
}

// Listed joins as many names as are taken in at a glance, and counts the rest.
func Listed(names []string) string {
	const most, longest = 4, 60
	shown := make([]string, min(len(names), most))
	for i := range shown {
		shown[i] = diag.Shorten(names[i], longest)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}
