package drift

import (
	"cmp"

	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

var guardNames = map[string]string{
	guard.Invocation:   "only a person could start the skill",
	guard.DeniedTool:   "a disallowed tool",
	guard.Confirmation: "a confirmation",
	guard.Prohibition:  "a prohibition",
	guard.Prompt:       "a script's prompt",
	guard.SizeCheck:    "a size check",
	guard.Validation:   "a validation",
}

func (c *comparison) judgeGuards() {
	if c.pair.Old == nil {
		return
	}
	change := guard.Change{
		Old: c.old, Guards: c.new.Guards, Restraints: c.new.Sentences,
		IsKept: func(name string) bool { return c.files.kept[name] }, IsDropped: c.files.isDropped,
	}
	for _, guards := range profile.GroupBy(change.Lost(), func(f profile.Fact) string { return f.Kind }) {
		reason := Reason{
			Verdict: Yes, Kind: "guard", Message: "lost a guard: " + cmp.Or(guardNames[guards[0].Kind], guards[0].Kind),
		}
		for _, lost := range guards {
			reason.Places = append(reason.Places, c.oldPlace(lost))
			c.files.raise(lost.Path, SafetyReducing)
		}
		c.Verdict, c.Reasons = Yes, append(c.Reasons, reason)
		c.tally.guards += len(guards)
	}
	for _, waivers := range profile.GroupBy(guard.NewWaivers(c.old.Waivers, c.fresh.Waivers), func(f profile.Fact) string { return f.Detail }) {
		c.reason(Yes, "guard", "lost a guard: now "+cmp.Or(waivers[0].Detail, "acts without asking"), waivers...)
		for _, waiver := range waivers {
			c.files.raise(waiver.Path, SafetyReducing)
		}
		c.tally.guards += len(waivers)
	}
}
