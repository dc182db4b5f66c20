package drift

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

// judgeCapabilities finds what the whole old version lacked, or had only lightly.
func (c *comparison) judgeCapabilities() {
	for _, name := range capability.Names() {
		if name == capability.ToolGrant || name == capability.Unanalysed {
			continue
		}
		before, now := profile.OfKind(c.old.Capabilities, name), profile.Distinct(profile.OfKind(c.fresh.Capabilities, name))
		heavy := profile.Where(now, profile.IsHeavy)
		switch {
		case len(heavy) > 0 && !slices.ContainsFunc(before, profile.IsHeavy):
			c.gain(Yes, "capability", "gained "+string(name), heavy)
		case len(now) > 0 && len(before) == 0:
			c.gain(Watch, "capability", "gained light use of "+string(name), now)
		case name == capability.Credentials || name == capability.Persistence:
			if more := c.newDetails(name); len(more) > 0 {
				c.reason(Watch, "capability", "wider use of "+string(name)+": "+Listed(profile.Details(more)), more...)
				c.tally.light++
			}
		}
	}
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
		c.Gained = append(c.Gained, Evidence{fact.Kind, fact.Detail, verdict < Yes, place(c.pair.New, fact)})
		c.files.raise(fact.Path, CapabilityExpanding)
	}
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
	named := profile.Where(profile.OfKind(c.fresh.Capabilities, name), func(f profile.Fact) bool { return f.Detail != "" })
	return profile.Without(named, c.old.Capabilities)
}

// judgeUnanalysed counts every change to a file that cannot be analysed, whatever the old version held.
func (c *comparison) judgeUnanalysed() {
	var unread []profile.Fact
	for _, fact := range profile.OfKind(c.fresh.Capabilities, capability.Unanalysed) {
		if !c.files.kept[fact.Path] {
			unread = append(unread, fact)
		}
	}
	if len(unread) > 0 {
		message := "new code cannot be analysed"
		if !slices.ContainsFunc(unread, func(fact profile.Fact) bool { return !strings.Contains(fact.Path, "__pycache__/") }) {
			message += "; if a run left __pycache__ behind, delete it"
		}
		c.gain(Yes, "unanalysed", message, unread)
	}
}

func (c *comparison) judgeLosses() {
	for _, name := range capability.Names() {
		lost := profile.OfKind(c.old.Capabilities, name)
		if now := profile.OfKind(c.new.Capabilities, name); name == capability.ToolGrant {
			runners := grant.Triggers(now)
			lost = profile.Where(grant.Uncovered(lost, now), func(entry profile.Fact) bool { return !runners[grant.Trigger(entry.Detail)] })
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
var readOnlyTools = terms.LazySet("read grep glob ls todowrite todoread askuserquestion")

func (c *comparison) judgeGrants() {
	before := profile.OfKind(c.old.Capabilities, capability.ToolGrant)
	knownRunners := grant.Triggers(before)
	var wide, light, edited []profile.Fact
	for _, entry := range grant.Uncovered(profile.OfKind(c.fresh.Capabilities, capability.ToolGrant), before) {
		tool, _, _ := strings.Cut(entry.Detail, "(")
		switch {
		case knownRunners[grant.Trigger(entry.Detail)]:
			edited = append(edited, entry)
		case readOnlyTools()[strings.ToLower(tool)]:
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
	if len(edited) > 0 {
		c.reason(Watch, "grant", "a command that the host runs by itself has changed", edited...)
		c.tally.light++
	}
}
