package hosts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Report is the outcome of a survey, in the shape of the hosts command's JSON.
type Report struct {
	Version int        `json:"version"`
	Hosts   []*Profile `json:"hosts"`
	Skills  []Row      `json:"skills"`
	Plugins []Row      `json:"plugins"`
	Budgets []Budget   `json:"budgets"`
}

// Row is what each host makes of one skill.
type Row struct {
	Path  string             `json:"path"`
	Name  string             `json:"name"`
	Hosts map[string]Verdict `json:"hosts"`

	// entries are what the skill takes of each host's listing.
	entries map[string]Entry
}

// Verdict is what one host makes of one skill.
type Verdict struct {
	Status Status `json:"status"`
	// AsIfInstalled says that the skill is in no folder that the host reads, so Status is what would happen.
	AsIfInstalled bool `json:"as_if_installed,omitempty"`
	// Reasons are the Problems, each as one sentence.
	Reasons  []string `json:"reasons"`
	Problems []Reason `json:"problems"`
}

// Reason is an [Outcome] as it is shown.
type Reason struct {
	Fault   string `json:"fault"`
	Status  Status `json:"status"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Effect  string `json:"effect"`
	Source  string `json:"source,omitempty"`
	// Summary is the fault's.
	Summary string `json:"-"`
}

// Survey judges what discovery found for some hosts. contextTokens is the size of the context that
// the budgets assume.
func Survey(found *unit.Found, profiles []*Profile, contextTokens int) *Report {
	rows := unit.Each(found.Skills, func(s *unit.Unit) Row { return row(s, profiles) })
	for _, stray := range found.Strays {
		if stray.Kind == unit.Unreadable {
			rows = append(rows, unreadableRow(stray, profiles))
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return strings.Compare(a.Path, b.Path) })
	report := &Report{Version: 1, Hosts: profiles, Skills: rows, Budgets: []Budget{}}
	report.Plugins = unit.Each(found.OfKind(unit.Plugin), func(u *unit.Unit) Row { return pluginRow(u, profiles) })
	for _, host := range profiles {
		if host.Listing != nil && len(rows) > 0 {
			report.Budgets = append(report.Budgets, host.budget(rows, contextTokens))
		}
	}
	return report
}

func row(s *unit.Unit, profiles []*Profile) Row {
	r := read(s)
	name := cmp.Or(r.textOf("name"), s.Folder())
	row := Row{
		Path: s.Path(), Name: strings.Clone(secret.Redact(name)), Hosts: map[string]Verdict{}, entries: map[string]Entry{},
	}
	for _, host := range profiles {
		verdict := host.verdict(host.Judge(s), s.Main.Shown(), r.source)
		verdict.AsIfInstalled = host.isOutsideItsFolders(s)
		row.Hosts[host.Name] = verdict
		if host.Listing != nil && verdict.Status != Skipped {
			row.entries[host.Name] = host.Entry(s, name)
		}
	}
	return row
}

func unreadableRow(stray unit.Stray, profiles []*Profile) Row {
	row := Row{Path: stray.Tree.Show(stray.Path), Hosts: map[string]Verdict{}}
	for _, host := range profiles {
		row.Hosts[host.Name] = host.verdict(host.outcomes([]Problem{unreadableProblem("", stray.Err)}), row.Path, nil)
	}
	return row
}

// verdict puts outcomes in words. For a skill that the host skips, it keeps only the outcomes that
// cause that.
func (p *Profile) verdict(outcomes []Outcome, file string, source *diag.Source) Verdict {
	verdict := Verdict{Status: worst(outcomes), Reasons: []string{}, Problems: []Reason{}}
	for i := range outcomes {
		outcome := &outcomes[i]
		if verdict.Status == Skipped && outcome.Status != Skipped {
			continue
		}
		reason := Reason{
			Fault: outcome.Fault.Name, Summary: outcome.Fault.Summary, Status: outcome.Status, Path: file, Line: 1, Column: 1,
			Message: strings.Clone(secret.Redact(outcome.Message)), Effect: outcome.Effect,
		}
		if outcome.File != nil {
			reason.Path = outcome.File.Shown()
			reason.Line, reason.Column = outcome.File.Text().Position(outcome.Span.Start)
		} else if source != nil {
			reason.Line, reason.Column = source.Position(outcome.Span.Start)
		}
		if outcome.Source != nil {
			reason.Source = outcome.Source.String()
		}
		verdict.Problems = append(verdict.Problems, reason)
		verdict.Reasons = append(verdict.Reasons,
			fmt.Sprintf("line %d: %s, so %s %s", reason.Line, reason.Message, p.Title, reason.Effect))
	}
	return verdict
}
