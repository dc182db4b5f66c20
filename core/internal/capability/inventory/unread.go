package inventory

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// WithUnread is [Of] with [capability.Unanalysed] evidence for everything that may matter and was not
// read, even where nothing shows that it is code.
func WithUnread(u *unit.Unit) capability.Report {
	names, reports := reportsOf(u)
	for i, name := range names {
		report := &reports[i]
		unread := capability.Evidence{Capability: capability.Unanalysed, Detail: report.Reason, Path: name}
		if report.Coverage == capability.Unexamined && !slices.ContainsFunc(report.Evidence,
			func(e capability.Evidence) bool { return e.Capability == capability.Unanalysed }) {
			report.Evidence = append(report.Evidence, unread)
		}
		for _, mention := range report.Mentions {
			if mention.Capability == capability.UnreadCode {
				mention.Capability, mention.Detail = capability.Unanalysed, capability.ReasonFence
				report.Evidence = append(report.Evidence, mention)
			}
		}
	}
	return Merge(names, reports)
}
