package guard

import (
	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// isSetting reports a guard that a host enforces, and so finds only in its own place.
func isSetting(f profile.Fact) bool { return f.Kind == Invocation || f.Kind == DeniedTool }

// setting is such a guard, together with its file.
type setting struct {
	identity
	path string
}

func settingOf(f profile.Fact) setting { return setting{identityOf(f), f.Path} }

// ownerOf returns the agent or command that a setting restrains, or "" for the unit itself.
func ownerOf(f profile.Fact) string {
	if IsComponent(f.Path) {
		return f.Path
	}
	return ""
}

// lostSettings returns the old settings that the same skill, agent or command no longer has.
func (c Change) lostSettings() map[setting]bool {
	present := map[string][]profile.Fact{}
	for _, f := range profile.Where(c.New.Guards, isSetting) {
		present[ownerOf(f)] = append(present[ownerOf(f)], f)
	}
	// A setting goes with the agent or command that it restrained.
	old := profile.Where(c.Old.Guards, func(f profile.Fact) bool {
		return isSetting(f) && (!c.Files.IsRemoved(f.Path) || f.Kind == Invocation && ownerOf(f) == "")
	})
	lost := map[setting]bool{}
	for _, before := range profile.GroupBy(old, ownerOf) {
		now := present[ownerOf(before[0])]
		isThere := count(now)
		uncovered := grant.Uncovered(profile.OfKind(before, DeniedTool), profile.OfKind(now, DeniedTool))
		isAllowed := profile.SetOf(profile.Details(uncovered))
		for _, f := range before {
			lost[settingOf(f)] = isThere[identityOf(f)] == 0 && (f.Kind == Invocation || isAllowed[f.Detail])
		}
	}
	return lost
}
