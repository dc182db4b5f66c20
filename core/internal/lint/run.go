package lint

import (
	"context"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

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
	// History is what rules ask about the claims that fail. It may be nil.
	History *history.History
	// Strict makes warnings fail the run.
	Strict bool
	// NoSuppressions makes suppression comments plain text.
	NoSuppressions bool
	// Unlimited lifts the limits on findings.
	Unlimited bool
	// Unchanged are skills from an earlier run, for the rules that compare skills.
	Unchanged []Summary
}

// Run checks what discovery found. The result does not depend on scheduling. It fails only when the
// context ends.
func Run(ctx context.Context, found *unit.Found, plan *Plan) (*Result, error) {
	type outcome struct {
		*sink
		summary *Summary
	}
	units, unitsIn := found.Units(), map[*tree.Tree]int{}
	totals := Totals{Skills: len(found.Skills), Units: map[unit.Kind]int{}}
	for _, location := range units {
		if location.Kind != unit.Document {
			unitsIn[location.Tree]++
			totals.Units[location.Kind]++
		}
	}
	collection := &Collection{sink: &sink{Plan: plan}, Strays: found.Strays}
	sinks := []*sink{collection.sink}
	for _, done := range unit.Each(units, func(u *unit.Unit) outcome {
		p := &Pass{sink: &sink{Plan: plan, room: maxFindingsPerSkill}, Unit: u}
		if u.Tree.Archive != "" {
			p.room = min(p.room, maxFindingsPerArchive/max(unitsIn[u.Tree], 1))
		}
		summary := p.checkUnit(ctx)
		p.counts = nil // A large collection has no room for what is no longer needed.
		return outcome{p.sink, summary}
	}) {
		sinks, collection.deferred = append(sinks, done.sink), append(collection.deferred, done.drafts...)
		if done.summary != nil {
			collection.Skills = append(collection.Skills, *done.summary)
		}
	}
	checked := collection.Skills
	collection.addUnchanged(found)
	collection.units = sinks[1:]
	collection.answerHistory()
	for _, rule := range plan.Rules {
		if rule.Collect != nil && ctx.Err() == nil && collection.enter(rule, plan.Settings("")) {
			rule.Collect(collection)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	dropSilenced(sinks, plan)
	totals.Suppressed = suppress(sinks, collection.sink)
	result := gather(sinks, totals, plan)
	result.Skills = checked
	result.noteUnchecked(found.Unchecked)
	for _, archive := range found.Packed {
		result.Packed = append(result.Packed, archive.Tree.Show(archive.Path))
	}
	return result, nil
}

// addUnchanged lets the rules see the plan's other skills, as if they had been found with these.
func (c *Collection) addUnchanged(found *unit.Found) {
	if len(c.Plan.Unchanged) == 0 || len(found.Skills) == 0 {
		return
	}
	isChecked := map[string]bool{}
	for _, location := range found.Skills {
		isChecked[location.Dir] = true
	}
	c.Skills = slices.Clone(c.Skills)
	for _, other := range c.Plan.Unchanged {
		if !isChecked[other.Dir] {
			other.Location, other.isUnchanged = other.In(found.Skills[0].Tree), true
			c.Skills = append(c.Skills, other)
		}
	}
	slices.SortFunc(c.Skills, func(a, b Summary) int { return strings.Compare(a.Dir, b.Dir) })
}

// checkUnit runs the rules that read the unit's kind. The summary is nil unless it is a skill.
func (p *Pass) checkUnit(ctx context.Context) (summary *Summary) {
	if ctx.Err() != nil {
		return summary
	}
	p.file = p.Unit.Main
	settings := p.Plan.Settings(p.file.Path)
	for _, rule := range p.Plan.Rules {
		if rule.Check != nil && rule.Reads(p.Unit.Kind) && p.enter(rule, settings) {
			rule.Check(p)
		}
	}
	if p.Unit.Kind == unit.Skill {
		summary = new(p.summarize())
	}
	if p.Unit.InSkill {
		return summary
	}
	// The main file goes first, so that a rule that speaks once for a unit speaks there.
	p.checkFile(p.Unit.Main)
	for _, file := range p.Unit.Files() {
		if file != p.Unit.Main && !p.isFull() && ctx.Err() == nil {
			p.Unit.With(file, func() { p.checkFile(file) })
		}
	}
	return summary
}

func (p *Pass) checkFile(file *unit.File) {
	p.file = file
	settings := p.Plan.Settings(file.Path)
	for _, rule := range p.Plan.Rules {
		if rule.CheckFile != nil && rule.Reads(p.Unit.Kind) && p.enter(rule, settings) {
			rule.CheckFile(p, file)
		}
	}
	for _, rule := range p.Plan.Rules {
		if rule.AfterFile != nil && rule.Reads(p.Unit.Kind) && p.enter(rule, settings) {
			rule.AfterFile(p, file)
		}
	}
	p.noteSuppressions(file)
}
