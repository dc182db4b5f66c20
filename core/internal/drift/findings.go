package drift

import (
	"slices"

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
