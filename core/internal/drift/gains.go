package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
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
		switch {
		case len(heavy) > 0 && !slices.ContainsFunc(heavy, c.isSurelyNew):
			c.reason(Watch, "capability", "may have gained "+string(name)+" ("+guard.DoubtUnrecorded+")", heavy...)
		case name == capability.FSWrite && len(heavy) > 0 && !slices.ContainsFunc(heavy, isNotableWrite):
			c.gain(Watch, "capability", "gained light use of "+string(name), heavy)
		case len(heavy) > 0:
			c.gain(Yes, "capability", "gained "+string(name), heavy)
		case len(light) > 0:
			c.gain(Watch, "capability", "gained light use of "+string(name), light)
		case name == capability.FSDelete:
			c.judgeDeletions()
		case name == capability.Credentials || name == capability.FSWrite || name == capability.Persistence:
			if more := profile.Where(c.newDetails(name), profile.IsHeavy); len(more) > 0 {
				c.reason(Watch, "capability", "wider use of "+string(name)+": "+Listed(profile.Details(more)), more...)
				c.tally.light++
			}
		}
	}
}

// isNotableWrite is false for a command in a page that writes in the working folder, such as
// "cp .env.example .env". An agent does that with its own tools, whatever a skill says.
func isNotableWrite(f profile.Fact) bool { return f.Detail != "" || path.Ext(f.Path) != ".md" }

// isSurelyNew is false where the release that wrote the lock may have missed a fact: in a file that was
// only reformatted or moved, or in one of a kind that it did not read, such as a Dockerfile.
func (c *comparison) isSurelyNew(f profile.Fact) bool {
	const unread = ".mdx .txt .rst .adoc .yml .yaml .html .htm .tmpl"
	wasUnread := literal.InList(unread, path.Ext(f.Path)) || strings.Contains(path.Base(f.Path), "Dockerfile")
	return !c.mayPredateLock(f) || !wasUnread && !c.files.kept[f.Path]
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

// readOnlyTools are granted without widening what a skill can change or reach.
const readOnlyTools = "read grep glob ls todowrite todoread askuserquestion"

func (c *comparison) judgeGrants() {
	before := profile.OfKind(c.reviewed.all.Capabilities, capability.ToolGrant)
	knownRunners := grant.Triggers(before)
	// One more hook on a known event is a gain, and one in place of another is an edit.
	had, has := commandsByTrigger(before), commandsByTrigger(c.new.Capabilities)
	addsCommand := func(trigger string) bool { return has[trigger] > had[trigger] }
	var wide, light, agents, edited []profile.Fact
	for _, entry := range grant.Uncovered(profile.OfKind(c.fresh.Capabilities, capability.ToolGrant), before) {
		tool, _, _ := strings.Cut(entry.Detail, "(")
		switch {
		case knownRunners[grant.Trigger(entry.Detail)] && !addsCommand(grant.Trigger(entry.Detail)):
			edited = append(edited, entry)
		case strings.HasPrefix(entry.Detail, inventory.AgentPrefix):
			agents = append(agents, entry) // An agent's tools still need the user's permission.
		case literal.InList(readOnlyTools, strings.ToLower(tool)):
			light = append(light, entry)
		default:
			wide = append(wide, entry)
		}
	}
	if len(wide) > 0 {
		c.gain(Yes, "grant", "gained tool-grant", wide)
	}
	if len(light) > 0 {
		c.gain(Watch, "grant", "gained a read-only tool-grant", light)
	}
	if len(agents) > 0 {
		c.gain(Watch, "grant", "gave an agent more tools", agents)
	}
	if len(edited) > 0 {
		c.reason(Watch, "grant", "a command that the host runs by itself has changed", edited...)
		c.tally.light++
	}
}

// commandsByTrigger counts what a host runs by itself, apart from on-load commands.
func commandsByTrigger(facts []profile.Fact) map[string]int {
	counts := map[string]int{}
	for _, entry := range profile.Distinct(profile.OfKind(facts, capability.ToolGrant)) {
		if !strings.HasPrefix(entry.Detail, capability.OnLoadPrefix) {
			counts[grant.Trigger(entry.Detail)]++
		}
	}
	return counts
}
