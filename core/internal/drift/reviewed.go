package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// reviewed is what the audit of the old version covers. It is as wide as what was reviewed and no
// wider: the facts of a dependency, or of a file that is gone, do not cover the skill's own code.
type reviewed struct {
	// own covers the skill's own files, and all covers those of its dependencies.
	own, all profile.Facts
}

// splitFacts fills in what is fresh in the new version, and what the old one covers.
func (c *comparison) splitFacts() {
	old, now := c.old.Lists(), c.new.Lists()
	fresh, own, all := c.fresh.Lists(), c.reviewed.own.Lists(), c.reviewed.all.Lists()
	isPromoted, isSelfInstall := c.promotions(), c.selfInstalls()
	for i := range now {
		var approved []profile.Fact
		for _, fact := range *now[i].Facts {
			// Whatever a later release finds in a file that was reviewed as it is, is no gain.
			if c.files.same[fact.Path] && !isPromoted(fact) {
				approved = append(approved, fact)
			} else if !c.new.ForPeople[fact.Path] && !isSelfInstall(fact) || now[i].Name == "findings" {
				*fresh[i].Facts = append(*fresh[i].Facts, fact)
			}
		}
		hasMoved := c.movedFacts(*fresh[i].Facts)
		*all[i].Facts = slices.Concat(*old[i].Facts, approved)
		*own[i].Facts = profile.Where(*all[i].Facts, func(f profile.Fact) bool {
			return isOwn(f) && (!c.files.IsRemoved(f.Path) || hasMoved(f))
		})
	}
}

// mayPredateLock reports whether a fresh fact may have been there, unrecognised, when an earlier
// release approved its file.
func (c *comparison) mayPredateLock(fact profile.Fact) bool {
	return c.isOlderProfile() && (c.old.Has(fact.Path) || c.files.kept[fact.Path])
}

// fileLine identifies a line of a file by its number.
type fileLine struct {
	path   string
	number int
}

// quotation is a line of a file, as a fact shows it.
type quotation struct{ path, text string }

func quotationsIn(facts *profile.Facts) map[quotation]bool {
	quoted := map[quotation]bool{}
	for _, list := range facts.Lists() {
		for _, f := range *list.Facts {
			// A finding's text describes it, and a text that was cut short may have changed past the cut.
			if list.Name != "findings" && f.Text != "" && !strings.Contains(f.Text, "…") {
				quoted[quotation{f.Path, f.Text}] = true
			}
		}
	}
	return quoted
}

func (c *comparison) isOlderProfile() bool {
	return c.pair.Old != nil && c.old.Analyser < profile.CurrentAnalyser
}

// promotions returns a test for a fact that a change to another file may have brought about: a page
// that the agent is now led to, a file that is now run, or one that a manifest has made a hook of.
func (c *comparison) promotions() func(profile.Fact) bool {
	type use struct{ kind, detail, path string }
	wasLight := map[use]bool{}
	for _, f := range c.old.Capabilities {
		wasLight[use{f.Kind, f.Detail, f.Path}] = f.Light && !c.isOlderProfile()
	}
	return func(f profile.Fact) bool {
		return !f.Light && wasLight[use{f.Kind, f.Detail, f.Path}] || c.new.RunAsCode[f.Path] && !c.isOlderProfile() ||
			c.IsPlugin && grant.Trigger(f.Detail) != ""
	}
}

// movedFacts returns a test for a fact of a removed file that lives on among the fresh ones: in the
// same words, or in a new file of the same name.
func (c *comparison) movedFacts(fresh []profile.Fact) func(profile.Fact) bool {
	type sign struct{ kind, text string }
	texts, stems := map[sign]bool{}, map[sign]bool{}
	for _, f := range fresh {
		texts[sign{f.Kind, f.Text}] = true
		if change := c.files.byPath[f.Path]; change != nil && change.status == Added {
			stems[sign{f.Kind, stemOf(f.Path)}] = true
		}
	}
	return func(f profile.Fact) bool { return texts[sign{f.Kind, f.Text}] || stems[sign{f.Kind, stemOf(f.Path)}] }
}

// stemOf makes one name of "scripts/fetch-data.sh" and "lib/fetch_data.py".
func stemOf(name string) string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return strings.ToLower(strings.ReplaceAll(stem, "_", "-"))
}

// unreviewed returns the fresh facts that pick selects and that the audit does not cover, as told by
// uncovered.
func (c *comparison) unreviewed(
	pick func(*profile.Facts) []profile.Fact, uncovered func(fresh, known []profile.Fact) []profile.Fact,
) []profile.Fact {
	own, dependencies := splitByOwner(pick(&c.fresh))
	return profile.Distinct(slices.Concat(
		uncovered(own, pick(&c.reviewed.own)), uncovered(dependencies, pick(&c.reviewed.all)),
	))
}

func isOwn(f profile.Fact) bool { return !profile.IsDependency(f.Path) }

// splitByOwner parts the facts of the skill's own files from those of its dependencies.
func splitByOwner(facts []profile.Fact) (own, dependencies []profile.Fact) {
	return profile.Where(facts, isOwn), profile.Where(facts, func(f profile.Fact) bool { return !isOwn(f) })
}

func capabilityOf(name capability.Name) func(*profile.Facts) []profile.Fact {
	return func(f *profile.Facts) []profile.Fact { return profile.OfKind(f.Capabilities, name) }
}

// noteNewlyFound tells what this release finds in approved files that the approving one did not.
func (c *comparison) noteNewlyFound() {
	had := map[string]bool{}
	for _, fact := range c.old.Capabilities {
		had[fact.Kind] = true
	}
	var found []string
	for _, fact := range c.reviewed.all.Capabilities {
		if !had[fact.Kind] && !fact.Light {
			had[fact.Kind], found = true, append(found, fact.Kind+" in "+fact.Path)
		}
	}
	if len(found) > 0 {
		c.note("the approved files are now seen to have more than was recorded: " + Listed(found) +
			"; that is no change, but it is worth a look before the next approval")
	}
}
