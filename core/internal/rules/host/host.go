// Package host checks what only some agent hosts mind. Its rules are quiet unless a host is named,
// or the skill stands in a host's own folder.
package host

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the family.
func Rules() []*lint.Rule {
	return []*lint.Rule{
		ignoredFolder(), nestedTooDeep(), symlinkedSkillFile(),
		unportableFrontmatter(), angleBrackets(), refusedName(), argumentHintNotText(), overHostLimit(), refusedUpload(),
		shadowedCommand(), invalidHostValue(), malformedAllowedTools(),
		accidentalCommand(), accidentalArgument(),
	}
}

func targets(p *lint.Pass) []*hosts.Profile {
	type key struct{}
	return unit.Memo(p.Unit, key{}, func() []*hosts.Profile { return hosts.For(p.Unit.Location, p.Plan.Hosts) })
}

func isTarget(p *lint.Pass, name string) bool {
	return slices.ContainsFunc(targets(p), func(host *hosts.Profile) bool { return host.Name == name })
}

func judge(p *lint.Pass, host *hosts.Profile) []hosts.Outcome {
	return unit.Memo(p.Unit, host, func() []hosts.Outcome { return host.Judge(p.Unit) })
}

// harm is a problem that some target hosts suffer from, in the same way.
type harm struct {
	hosts.Outcome
	titles []string
	// certain says that one of them is surely a host that the skill is meant for.
	certain bool
}

// harms returns the worst that any target suffers at each place that has one of some faults.
func harms(p *lint.Pass, faults ...*hosts.Fault) (found []harm) {
	for _, host := range targets(p) {
		certain := slices.Contains(p.Plan.Hosts, host.Name) || !host.SharesFolder()
		for _, outcome := range judge(p, host) {
			suffers := outcome.Status == hosts.Degraded || outcome.Status == hosts.Skipped
			if !suffers || !slices.Contains(faults, outcome.Fault) {
				continue
			}
			// What is inside frontmatter that does not parse waits until it does.
			if outcome.File == nil && outcome.Span != (diag.Span{}) && p.Unit.Fields() == nil {
				continue
			}
			i := slices.IndexFunc(found, func(h harm) bool {
				return h.Span == outcome.Span && (h.Span != diag.Span{} || h.Claim == outcome.Claim)
			})
			switch {
			case i < 0:
				found = append(found, harm{outcome, []string{host.Title}, certain})
			case outcome.Status > found[i].Status:
				found[i] = harm{outcome, []string{host.Title}, certain}
			case outcome.Effect == found[i].Effect && outcome.Message == found[i].Message &&
				!slices.Contains(found[i].titles, host.Title):
				found[i].titles, found[i].certain = append(found[i].titles, host.Title), found[i].certain || certain
			}
		}
	}
	return found
}

// issue words a harm. It is an error only where a host skips a skill that is meant to load.
func (h *harm) issue() lint.Issue {
	subject := h.titles[0]
	if len(h.titles) > 1 {
		subject = "each of " + strings.Join(h.titles, ", ")
	}
	issue := lint.Issue{
		File: h.File, Span: h.Span, Claim: h.Claim, Message: h.Message + ", so " + subject + " " + h.Effect,
		Suggestion: h.Suggestion(),
	}
	switch {
	case h.Traits&hosts.Parked != 0:
		issue.AtMost = diag.Info
	// A single report is all that is known of file names.
	case h.Status != hosts.Skipped || !h.certain || h.Fault == hosts.NonASCIIFileName:
		issue.AtMost = diag.Warning
	}
	return issue
}

// reportHarms is the check of a rule that only relays what the profiles say of some faults.
func reportHarms(faults ...*hosts.Fault) func(*lint.Pass) {
	return fixHarms(func(*lint.Pass, *harm) *diag.Fix { return nil }, faults...)
}

// fixHarms is [reportHarms] with a function that returns a harm's fix, or nil.
func fixHarms(fixOf func(*lint.Pass, *harm) *diag.Fix, faults ...*hosts.Fault) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, h := range harms(p, faults...) {
			issue := h.issue()
			issue.Fix = fixOf(p, &h)
			p.Report(issue)
		}
	}
}

// inFolder moves an example's skill below a folder.
func inFolder(folder string, example lint.Example) lint.Example {
	moved := map[string]string{}
	for name, text := range example.Files {
		moved[folder+"/"+name] = text
	}
	example.Files = moved
	return example
}

func validExample() lint.Example { return lint.ExampleWithText("") }

func withKeys(yaml string) lint.Example {
	return lint.ExampleWithFrontmatter(lint.ExampleFrontmatter + yaml)
}

// named is an example of a sound skill with another name.
func named(name string) lint.Example {
	text := strings.Replace(validExample().Files[lint.ExampleDir+unit.SkillFile], "sales-report", name, 1)
	return lint.Example{Files: map[string]string{name + "/" + unit.SkillFile: text}}
}
