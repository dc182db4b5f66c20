package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

func (c *comparison) judgeFindings() {
	added := c.unreviewed(func(f *profile.Facts) []profile.Fact { return f.Findings }, profile.Without)
	isSure := func(f profile.Fact) bool { return !f.Light && !c.quoted[quotation{f.Path, f.Text}] }
	for _, findings := range profile.GroupBy(added, func(f profile.Fact) string { return f.Kind }) {
		if !slices.ContainsFunc(findings, isSure) {
			c.reason(Watch, "finding", "possible safety finding: "+findings[0].Kind, findings...)
			c.tally.light++
			continue
		}
		c.reason(Yes, "finding", "new safety finding: "+findings[0].Kind, findings...)
		c.tally.findings++
	}
}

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

func newOnes(noun string, names []string) string {
	if len(names) == 1 {
		return "a new " + noun + ": " + Listed(names)
	}
	return diag.Count(len(names), "new "+noun) + ": " + Listed(names)
}
