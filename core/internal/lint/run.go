package lint

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxRetainedBytes is how much Markdown one skill keeps parsed, for links between its files.
const maxRetainedBytes = 1 << 20

// Plan is what to run, and how.
type Plan struct {
	Rules []*Rule
	// Settings configures the rules for the file at an FS path, or with "" for the whole
	// collection. It is called concurrently.
	Settings func(file string) Settings
	// Hosts are the agent hosts that the user named.
	Hosts []string
	// Base is nil where git cannot start.
	Base *Base
	// Strict makes warnings fail the run.
	Strict bool
	// NoSuppressions makes suppression comments plain text.
	NoSuppressions bool
	// Unlimited lifts the limits on findings.
	Unlimited bool
}

// Result is the outcome of a run, in the shape of check's JSON.
type Result struct {
	Version  int            `json:"version"`
	Passed   bool           `json:"passed"`
	Summary  Totals         `json:"summary"`
	Findings []diag.Finding `json:"findings"`
	Skipped  []Skipped      `json:"skipped"`
	// Config is nil when no configuration file was read.
	Config *ConfigEffect `json:"config,omitempty"`
	// Handoff is the prompt that --handoff asks for.
	Handoff string `json:"handoff,omitempty"`
	// Fixed is what --fix put right, and Diff what --diff would change.
	Fixed []diag.Finding `json:"fixed,omitzero"`
	Diff  *string        `json:"diff,omitzero"`
	// Baseline is nil when none was used.
	Baseline *BaselineEffect `json:"baseline,omitempty"`
}

// Totals counts a run's skills and findings.
type Totals struct {
	Skills     int `json:"skills"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Info       int `json:"info"`
	Suppressed int `json:"suppressed"`
}

// Run checks what discovery found. The result does not depend on scheduling.
func Run(found *unit.Found, plan *Plan) *Result {
	type outcome struct {
		*sink
		summary Summary
	}
	collection := &Collection{sink: &sink{Plan: plan}, Strays: found.Strays}
	sinks := []*sink{collection.sink}
	skillsIn := map[*tree.Tree]int{}
	for _, location := range found.Skills {
		skillsIn[location.Tree]++
	}
	for _, checked := range unit.Each(found.Skills, func(s *unit.Unit) outcome {
		p := &Pass{sink: &sink{Plan: plan, room: maxFindingsPerSkill}, Unit: s}
		if s.Tree.Archive != "" {
			p.room = min(p.room, maxFindingsPerArchive/skillsIn[s.Tree])
		}
		summary := p.checkSkill()
		p.counts = nil // A large collection has no room for what is no longer needed.
		return outcome{p.sink, summary}
	}) {
		sinks, collection.Skills = append(sinks, checked.sink), append(collection.Skills, checked.summary)
	}
	sinks = append(sinks, unit.Parallel(found.Loose, func(spot unit.Spot) *sink {
		p := &Pass{sink: &sink{Plan: plan}}
		p.checkFile(unit.NewFile(spot, spot.Tree.Show(spot.Path)))
		return p.sink
	})...)
	for _, rule := range plan.Rules {
		if rule.Collect != nil && collection.enter(rule, plan.Settings("")) {
			rule.Collect(collection)
		}
	}
	suppressed := suppress(sinks, collection.sink)
	return gather(sinks, Totals{Skills: len(found.Skills), Suppressed: suppressed}, plan.Strict)
}

func (p *Pass) checkSkill() Summary {
	p.file = p.Unit.Main
	settings := p.Plan.Settings(p.file.Path)
	for _, rule := range p.Plan.Rules {
		if rule.Check != nil && p.enter(rule, settings) {
			rule.Check(p)
		}
	}
	summary := p.summarize()
	// SKILL.md goes first, so that a rule that speaks once for a skill speaks there.
	p.checkFile(p.Unit.Main)
	retained := 0
	for _, file := range p.Unit.Files() {
		if file == p.Unit.Main || p.isFull() {
			continue
		}
		p.checkFile(file)
		if file.IsMarkdown() {
			retained += file.Size()
		}
		if !file.IsMarkdown() || retained > maxRetainedBytes {
			file.Release()
		}
	}
	return summary
}

func (p *Pass) checkFile(file *unit.File) {
	p.file = file
	settings := p.Plan.Settings(file.Path)
	for _, rule := range p.Plan.Rules {
		if rule.CheckFile != nil && (p.Unit != nil || rule.Loose) && p.enter(rule, settings) {
			rule.CheckFile(p, file)
		}
	}
	p.noteSuppressions(file)
}

func gather(sinks []*sink, totals Totals, strict bool) *Result {
	count := 0
	for _, s := range sinks {
		count += len(s.findings)
	}
	result := &Result{Version: 1, Summary: totals, Findings: make([]diag.Finding, 0, count), Skipped: []Skipped{}}
	for _, s := range sinks {
		result.Findings = append(result.Findings, s.findings...)
		result.Skipped = append(result.Skipped, s.skipped...)
	}
	slices.SortFunc(result.Findings, func(a, b diag.Finding) int {
		if a.Path != b.Path {
			return cmp.Compare(a.Path, b.Path)
		}
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	slices.SortFunc(result.Skipped, func(a, b Skipped) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Reason, b.Reason))
	})
	result.Skipped = slices.Compact(result.Skipped)
	fingerprint(result.Findings)
	result.Tally(strict)
	return result
}

// Tally counts the findings by severity and decides whether the run passes.
func (r *Result) Tally(strict bool) {
	var counts [len(diag.SeverityNames)]int
	for i := range r.Findings {
		counts[r.Findings[i].Severity]++
	}
	r.Summary.Errors, r.Summary.Warnings, r.Summary.Info = counts[diag.Error], counts[diag.Warning], counts[diag.Info]
	r.Passed = r.Summary.Errors == 0 && (!strict || r.Summary.Warnings == 0)
}
