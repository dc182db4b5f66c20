package drift

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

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
	if targets := c.newHookTargets(edited); len(targets) > 0 {
		c.gain(Yes, "grant", "a command that the host runs by itself now reaches more", targets)
	} else if len(edited) > 0 {
		c.reason(Watch, "grant", "a command that the host runs by itself has changed", edited...)
		c.tally.light++
	}
}

// newHookTargets returns the hosts, packages, credentials and the like that edited hooks name for
// the first time. Nobody is asked before a hook runs, so each of them calls for an audit.
func (c *comparison) newHookTargets(edited []profile.Fact) []profile.Fact {
	isEdited := map[fileLine]bool{}
	for _, hook := range edited {
		isEdited[fileLine{hook.Path, hook.Line}] = true
	}
	inHooks := profile.Where(c.fresh.Capabilities, func(f profile.Fact) bool {
		return isEdited[fileLine{f.Path, f.Line}] && !f.Light && f.Detail != "" &&
			literal.InList("network install credentials privilege persistence dynamic-code", f.Kind)
	})
	// What the first use of a capability reaches is already in the reason for that.
	return profile.Where(profile.Without(inHooks, c.reviewed.own.Capabilities), func(f profile.Fact) bool {
		return !c.gains(capability.Name(f.Kind))
	})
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
