package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// judgeCapabilities finds what the whole old version lacked, or had only lightly.
func (c *comparison) judgeCapabilities() {
	for _, name := range capability.Names() {
		if name == capability.ToolGrant || name == capability.Unanalysed {
			continue
		}
		heavy, light := c.unreviewed(capabilityOf(name), firstHeavyUses), c.unreviewed(capabilityOf(name), firstUses)
		everyLine := profile.Where(capabilityOf(name)(&c.fresh), profile.IsHeavy)
		switch {
		case len(heavy) > 0 && !slices.ContainsFunc(everyLine, c.isSurelyNew):
			c.reason(Watch, "capability", "may have gained "+string(name)+" ("+guard.DoubtUnrecorded+")", heavy...)
		case name == capability.FSWrite && len(heavy) > 0 && !slices.ContainsFunc(heavy, isNotableWrite):
			c.gain(Watch, "capability", "gained light use of "+string(name), heavy)
		case len(heavy) > 0 && !slices.ContainsFunc(everyLine, c.certainUses()):
			c.gain(Watch, "capability", "may have gained "+string(name), heavy)
		case len(heavy) > 0:
			c.gain(Yes, "capability", "gained "+string(name), heavy)
		case len(light) > 0:
			c.gain(Watch, "capability", "gained light use of "+string(name), light)
		default:
			c.judgeWiderUse(name)
		}
	}
}

// judgeWiderUse finds what is new about a capability that the old version had.
func (c *comparison) judgeWiderUse(name capability.Name) {
	reasons := len(c.Reasons)
	if name == capability.FSDelete {
		c.judgeDeletions()
	}
	if name == capability.Credentials || name == capability.FSWrite || name == capability.Persistence {
		if more := profile.Where(c.newDetails(name), profile.IsHeavy); len(more) > 0 {
			c.reason(Watch, "capability", "wider use of "+string(name)+": "+Listed(profile.Details(more)), more...)
			c.tally.light++
		}
	}
	// A deletion that only moves from a page into a script is not new.
	firm := profile.Where(c.unreviewed(capabilityOf(name), firstFirmUses), func(f profile.Fact) bool {
		return name != capability.FSDelete ||
			!slices.ContainsFunc(c.old.Capabilities, func(old profile.Fact) bool { return old.Text == f.Text })
	})
	if len(firm) > 0 && len(c.Reasons) == reasons {
		c.reason(Watch, "capability", "plain use of "+string(name)+", which was in doubt before", firm...)
		c.tally.light++
	}
}

// certainUses returns a test that is false for a doubtful use, and for a page's login to a tool that
// the skill already ran.
func (c *comparison) certainUses() func(profile.Fact) bool {
	ran := map[string]bool{}
	for _, use := range slices.Concat(capabilityOf(capability.Network)(&c.reviewed.own), c.reviewed.own.Mentions) {
		program, _, _ := strings.Cut(use.Text, " ")
		ran[program] = program != ""
	}
	return func(f profile.Fact) bool {
		isLogin := f.Kind == string(capability.Credentials) && strings.Contains(f.Text, " login")
		return !f.Doubtful && (!isLogin || path.Ext(f.Path) != ".md" || !ran[f.Detail])
	}
}

// isNotableWrite is false for a command in a page that writes in the working folder, such as
// "cp .env.example .env". An agent does that with its own tools, whatever a skill says.
func isNotableWrite(f profile.Fact) bool { return f.Detail != "" || path.Ext(f.Path) != ".md" }

// isSurelyNew is false where the release that wrote the lock may have missed a fact: in a file that was
// only reformatted or moved, in one of a kind that it did not read, such as a Dockerfile, or on a line
// that the lock quotes for another reason.
func (c *comparison) isSurelyNew(f profile.Fact) bool {
	const unread = ".mdx .txt .rst .adoc .yml .yaml .html .htm .tmpl"
	wasUnread := literal.InList(unread, path.Ext(f.Path)) || strings.Contains(path.Base(f.Path), "Dockerfile")
	return !c.mayPredateLock(f) || !wasUnread && !c.files.kept[f.Path] && !c.quoted[quotation{f.Path, f.Text}]
}

// judgeDeletions finds a deletion that is newly aimed at the user's home or the system's folders.
func (c *comparison) judgeDeletions() {
	targets := profile.Where(c.newDetails(capability.FSDelete), profile.IsHeavy)
	switch {
	case len(targets) == 0:
	case len(profile.Where(targets, c.mayPredateLock)) == len(targets):
		message := "deletes in " + Listed(profile.Details(targets)) + " (" + guard.DoubtUnrecorded + ")"
		c.reason(Watch, "capability", message, targets...)
	default:
		c.gain(Yes, "capability", "now deletes in the home or system folders", targets)
	}
}

func firstUses(fresh, known []profile.Fact) []profile.Fact {
	if len(known) > 0 {
		return nil
	}
	return fresh
}

func firstHeavyUses(fresh, known []profile.Fact) []profile.Fact {
	return firstUses(profile.Where(fresh, profile.IsHeavy), profile.Where(known, profile.IsHeavy))
}

func firstFirmUses(fresh, known []profile.Fact) []profile.Fact {
	return firstUses(profile.Where(fresh, profile.IsFirm), profile.Where(known, profile.IsFirm))
}

// gain records a capability or grant that expands the skill.
func (c *comparison) gain(verdict Verdict, kind, message string, facts []profile.Fact) {
	if named := profile.Details(facts); len(named) > 0 {
		message += ": " + Listed(named)
		// A place that says what is reached is the better evidence.
		facts = profile.Where(facts, func(f profile.Fact) bool { return f.Detail != "" })
	}
	c.reason(verdict, kind, message, facts...)
	for _, fact := range facts {
		c.Gained = append(c.Gained, Evidence{fact.Kind, fact.Detail, verdict < Yes, c.newPlace(fact)})
		c.files.raise(fact.Path, CapabilityExpanding)
	}
	// The gain may lie in a file that is unchanged, which another now runs.
	c.Class = max(c.Class, CapabilityExpanding)
	if verdict == Yes {
		c.tally.capabilities++
	} else {
		c.tally.light++
	}
}

func (c *comparison) gains(name capability.Name) bool {
	return slices.ContainsFunc(c.Gained, func(e Evidence) bool { return e.Capability == string(name) })
}

// newDetails returns the hosts, packages or the like that the old version did not have for a capability.
func (c *comparison) newDetails(name capability.Name) []profile.Fact {
	// A host that a removed file contacted was reviewed for the skill, but not one of a dependency's.
	ofOwn := profile.Where(c.reviewed.all.Capabilities, isOwn)
	added := c.unreviewed(capabilityOf(name), profile.Without)
	return profile.Where(profile.Without(added, ofOwn), func(f profile.Fact) bool { return f.Detail != "" })
}

func (c *comparison) judgeLosses() {
	for _, name := range capability.Names() {
		lost := profile.OfKind(c.old.Capabilities, name)
		if now := profile.OfKind(c.new.Capabilities, name); name == capability.ToolGrant {
			runners := grant.Triggers(now)
			lost = profile.Where(grant.Uncovered(lost, now), func(entry profile.Fact) bool {
				return !runners[grant.Trigger(entry.Detail)]
			})
		} else if len(now) > 0 {
			continue
		}
		for _, fact := range profile.Where(lost, func(f profile.Fact) bool { return !c.files.same[f.Path] }) {
			c.Lost = append(c.Lost, Evidence{fact.Kind, fact.Detail, fact.Light, c.oldPlace(fact)})
			c.files.raise(fact.Path, Functional)
		}
	}
	c.LostDependencies = profile.Details(profile.Without(dependenciesOf(&c.old.Facts), dependenciesOf(&c.new.Facts)))
}
