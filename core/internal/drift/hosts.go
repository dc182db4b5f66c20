package drift

import (
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

func (c *comparison) judgeHosts() {
	hosts := profile.Where(c.newDetails(capability.Network), profile.IsHeavy)
	c.NewHosts, c.tally.hosts = profile.Details(hosts), len(hosts)
	switch {
	case len(hosts) == 0 || c.gains(capability.Network):
	case c.mayGetCredentials(hosts):
		c.reason(Yes, "host", "holds credentials and contacts "+newOnes("host", c.NewHosts), hosts...)
	default:
		c.reason(Watch, "host", "contacts "+newOnes("host", c.NewHosts), hosts...)
	}
}

// mayGetCredentials reports whether a new host is surely contacted, by a script of a skill that holds
// credentials or by a page that uses them itself.
func (c *comparison) mayGetCredentials(hosts []profile.Fact) bool {
	holders := map[string]bool{}
	for _, f := range profile.Where(profile.OfKind(c.new.Capabilities, capability.Credentials), profile.IsHeavy) {
		holders[f.Path] = true
	}
	isNew := profile.SetOf(profile.Details(hosts))
	return slices.ContainsFunc(capabilityOf(capability.Network)(&c.fresh), func(f profile.Fact) bool {
		return isNew[f.Detail] && profile.IsFirm(f) && c.isSurelyNew(f) &&
			(holders[f.Path] || len(holders) > 0 && path.Ext(f.Path) != ".md")
	})
}
