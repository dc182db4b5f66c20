package drift

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
)

// dependenciesOf returns what is imported, declared or installed, by name alone.
func dependenciesOf(facts *profile.Facts) []profile.Fact {
	installed := profile.Where(profile.OfKind(facts.Capabilities, capability.Install), profile.IsHeavy)
	all := slices.Concat(facts.Dependencies, installed)
	for i := range all {
		all[i].Kind = ""
	}
	// A name that ends in "*" stands for a registry's setting, which is judged as a source.
	return profile.Where(all, func(f profile.Fact) bool { return f.Detail != "" && !strings.HasSuffix(f.Detail, "*") })
}

// judgeDependencies goes by all that was reviewed: a package is the same wherever it is used.
func (c *comparison) judgeDependencies() {
	added := profile.Without(dependenciesOf(&c.fresh), dependenciesOf(&c.reviewed.all))
	c.NewDependencies, c.tally.dependencies = profile.Details(added), len(added)
	if c.gains(capability.Install) {
		installed := profile.SetOf(profile.Details(profile.OfKind(c.fresh.Capabilities, capability.Install)))
		added = profile.Where(added, func(f profile.Fact) bool { return !installed[f.Detail] })
	}
	if len(added) > 0 {
		c.reason(Watch, "dependency", "depends on "+newOnes("package", profile.Details(added)), added...)
	}
}

// selfInstalls returns a test for a manual's instruction to install the very skill or plugin that it is
// part of, which names no new package. Only the audited version is believed about where that comes from.
// A script or a main file that installs it still counts, since it fetches code that nobody has audited.
func (c *comparison) selfInstalls() func(profile.Fact) bool {
	var isOwnOrigin map[string]bool
	if c.pair.Old != nil {
		isOwnOrigin = profile.SetOf(provenance.Origins(c.pair.Old.Sources))
	}
	// In "npm install NAME@git+URL", the package is NAME and the URL is a mention on the same line.
	fromOwnOrigin := map[fileLine]bool{}
	for _, source := range profile.OfKind(c.new.Mentions, capability.Source) {
		if isOwnOrigin[source.Detail] {
			fromOwnOrigin[fileLine{source.Path, source.Line}] = true
		}
	}
	return func(f profile.Fact) bool {
		return f.Kind == string(capability.Install) && f.Doubtful &&
			(isOwnOrigin[provenance.Normal(f.Detail)] || f.Detail == c.Name && fromOwnOrigin[fileLine{f.Path, f.Line}])
	}
}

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
