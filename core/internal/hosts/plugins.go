package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/launch"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// The faults of a plugin that are about a host and not about the plugin's files. The others have
// the names of their rules.
const (
	// NoManifest says that the plugin is not made for the host.
	NoManifest = "no-manifest"
	// NoLoader says that it is not known how the host reads plugins.
	NoLoader = "no-known-loader"
)

// pluginStatuses gives the status of a plugin by the outcome of a problem.
var pluginStatuses = [...]Status{
	plugin.Objects: Loads, plugin.Loses: Degraded, plugin.Unknown: Unknown,
	plugin.Breaks: Degraded, plugin.Refuses: Skipped,
}

// Refuses reports whether the host skips the unit for a fault, and not just for lack of a manifest.
func (v Verdict) Refuses() bool {
	return v.Status == Skipped && !slices.ContainsFunc(v.Problems, func(r Reason) bool { return r.Fault == NoManifest })
}

func pluginRow(u *unit.Unit, profiles []*Profile) Row {
	row := Row{Path: u.Path(), Name: strings.Clone(secret.Redact(u.Name())), Hosts: map[string]Verdict{}}
	for _, host := range profiles {
		row.Hosts[host.Name] = host.pluginVerdict(host.pluginReasons(u))
	}
	return row
}

func (p *Profile) pluginReasons(u *unit.Unit) (reasons []Reason) {
	loading, isKnown := u.AsPlugin().In(p.Name)
	if loading == nil {
		reason := Reason{Path: u.Path(), Line: 1, Column: 1}
		reason.Fault, reason.Status, reason.Effect = NoManifest, Skipped, notFound
		reason.Message = "the plugin has no manifest that the host reads"
		if !isKnown {
			reason.Fault, reason.Status, reason.Effect = NoLoader, Unknown, noEvidence
			reason.Message = "it is not known how the host reads plugins"
		}
		return []Reason{reason}
	}
	for _, problem := range launch.ProblemsOf(u, loading) {
		file := u.File(problem.File)
		reason := Reason{
			Fault: string(problem.Fault), Summary: string(problem.Fault), Status: pluginStatuses[problem.Outcome],
			Path: file.Shown(), Line: 1, Column: 1, Message: strings.Clone(secret.Redact(problem.Message)),
			Effect: cmp.Or(problem.Words, noEvidence), Source: loading.Format.Source,
		}
		if source := file.Text(); source != nil {
			reason.Line, reason.Column = source.Position(problem.Span.Start)
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

func (p *Profile) pluginVerdict(reasons []Reason) Verdict {
	verdict := Verdict{Reasons: []string{}, Problems: []Reason{}}
	for i := range reasons {
		verdict.Status = max(verdict.Status, reasons[i].Status)
	}
	for _, reason := range reasons {
		if verdict.Status != Skipped || reason.Status == Skipped {
			verdict.Problems = append(verdict.Problems, reason)
			verdict.Reasons = append(verdict.Reasons,
				fmt.Sprintf("%s:%d: %s, so %s %s", reason.Path, reason.Line, reason.Message, p.Title, reason.Effect))
		}
	}
	return verdict
}
