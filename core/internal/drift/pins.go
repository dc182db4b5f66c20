package drift

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// judgePins finds a checkout of a fixed commit or version that is gone with no other in its place,
// so that the skill now gets whatever a branch holds.
func (c *comparison) judgePins() {
	before, now := profile.OfKind(c.old.Mentions, capability.Pin), profile.OfKind(c.new.Mentions, capability.Pin)
	gone := profile.Where(profile.Without(before, now), func(f profile.Fact) bool {
		return !c.files.IsDropped(f.Path)
	})
	if len(gone) <= len(profile.Without(now, before)) {
		return
	}
	reason := Reason{Verdict: Watch, Kind: "dependency"}
	reason.Message = "no longer checks out the pinned " + Listed(profile.Details(gone))
	for _, pin := range gone {
		reason.Places = append(reason.Places, c.oldPlace(pin))
		c.files.raise(pin.Path, Functional)
	}
	c.Verdict, c.Reasons = max(c.Verdict, Watch), append(c.Reasons, reason)
	c.tally.mentions++
}
