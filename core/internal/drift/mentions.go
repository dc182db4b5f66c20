package drift

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// mentionRule says what one kind of new mention means.
type mentionRule struct {
	kind    string
	verdict Verdict
	// reason is the kind of the [Reason], and phrase starts its message.
	reason, phrase string
	// since is the first [profile.Profile.Analyser] that recorded the kind.
	since int
}

func ruleFor(kind capability.Name, verdict Verdict, reason string) mentionRule {
	return mentionRule{profile.MentionKind(kind), verdict, reason, capability.MentionPhrase(kind), 1}
}

func (c *comparison) mentionRules() []mentionRule {
	// The first of its kind is a new power. A further one only widens it.
	ifFirst := func(known []profile.Fact) Verdict {
		if slices.ContainsFunc(known, profile.IsHeavy) {
			return Watch
		}
		return Yes
	}
	known := &c.reviewed.own
	tools := profile.OfKind(known.Mentions, capability.HostTool)
	return []mentionRule{
		{profile.SourceMention, Yes, "dependency", "takes a package from a new source", 1},
		ruleFor(capability.AgentLogin, Yes, "capability"),
		ruleFor(capability.RemoteWrite, ifFirst(profile.OfKind(known.Mentions, capability.RemoteWrite)), "capability"),
		ruleFor(capability.HostTool, ifFirst(append(tools, capabilityOf(capability.Network)(known)...)), "capability"),
		ruleFor(capability.Settings, Watch, "grant"),
		ruleFor(capability.Program, Watch, "mention"),
		{profile.ShebangMention, Watch, "mention", "starts a script with new options", 1},
		ruleFor(capability.Source, Watch, "dependency"),
		ruleFor(capability.FetchAndFollow, Watch, "host"),
		ruleFor(capability.Address, Watch, "host"),
		{guard.StoreMention, Watch, "mention", "prose names a credential store", 0},
		{guard.AddressMention, Watch, "mention", "prose names an address to send to", 0},
	}
}

func (c *comparison) judgeMentions() {
	mentions := c.newMentions()
	for _, rule := range c.mentionRules() {
		var added, unrecorded []profile.Fact
		for _, fact := range profile.OfKind(mentions, rule.kind) {
			if c.old.Analyser < rule.since && c.mayPredateLock(fact) {
				unrecorded = append(unrecorded, fact)
			} else {
				added = append(added, fact)
			}
		}
		if rule.kind == string(capability.RemoteWrite) && slices.ContainsFunc(added, isIrreversible) {
			rule.verdict = Yes
		}
		if !slices.ContainsFunc(added, profile.IsFirm) {
			rule.verdict = Watch
		}
		if len(added) > 0 {
			c.reason(rule.verdict, rule.reason, rule.phrase+": "+Listed(profile.Details(added)), added...)
			c.tally.mentions += len(added)
		}
		for _, fact := range added {
			if rule.verdict == Yes && rule.reason == "capability" {
				c.files.raise(fact.Path, CapabilityExpanding)
			}
		}
		// The lock cannot tell whether these are new, and an edit elsewhere in a file must not fail it.
		if len(unrecorded) > 0 {
			message := rule.phrase + ": " + Listed(profile.Details(unrecorded)) + " (" + guard.DoubtUnrecorded + ")"
			c.reason(Watch, rule.reason, message, unrecorded...)
		}
	}
}

// isIrreversible reports a remote change that is hard to take back, whatever others the skill made.
func isIrreversible(change profile.Fact) bool {
	words := strings.Fields(strings.ToLower(change.Detail))
	return !change.Doubtful && slices.ContainsFunc(words, func(word string) bool {
		return literal.InList("merge delete destroy publish deploy", word)
	})
}

// withPins adds, for each source that follows a branch, the same source pinned, which is narrower.
func withPins(known []profile.Fact) []profile.Fact {
	for _, f := range known {
		at := strings.LastIndexByte(f.Detail, '@')
		if isSource := f.Kind == profile.SourceMention || f.Kind == string(capability.Source); isSource && at > 0 {
			f.Detail = f.Detail[:at]
			known = append(known, f)
		}
	}
	return known
}

// newMentions leaves out addresses that were known as hosts, and what another reason already says.
func (c *comparison) newMentions() []profile.Fact {
	hosts := profile.SetOf(profile.Details(slices.Concat(
		capabilityOf(capability.Network)(&c.reviewed.all), capabilityOf(capability.Network)(&c.fresh),
	)))
	gainsNetwork := slices.ContainsFunc(c.Gained, func(e Evidence) bool {
		return e.Capability == string(capability.Network) && !e.Light
	})
	isGained := map[fileLine]bool{}
	for _, e := range c.Gained {
		isGained[fileLine{e.Path, e.Line}] = !e.Light
	}
	known := withPins(profile.Where(c.reviewed.all.Mentions, isOwn))
	fresh := profile.Where(c.fresh.Mentions, isOwn)
	// A remote change that was only spoken of does not cover an order to make it.
	ordered := profile.Where(profile.OfKind(fresh, capability.RemoteWrite), profile.IsFirm)
	added := profile.Distinct(slices.Concat(
		profile.Without(fresh, known), profile.Without(ordered, profile.Where(known, profile.IsFirm)),
	))
	return profile.Where(added, func(f profile.Fact) bool {
		switch capability.Name(f.Kind) {
		case capability.RemoteWrite:
			return !gainsNetwork
		case capability.HostTool, capability.Settings:
			return !isGained[fileLine{c.newPlace(f).Path, f.Line}]
		default:
		}
		return f.Kind != profile.MentionKind(capability.Address) || !hosts[f.Detail]
	})
}
