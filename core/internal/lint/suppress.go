package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// UnusedRule names the rule under which the runner reports a suppression comment that does nothing.
const UnusedRule = "unused-suppression"

// maxSuppressionsPerFile bounds the work of matching them against findings.
const maxSuppressionsPerFile = 1000

// suppression silences one rule on some lines of one file. It outlives the file's text.
type suppression struct {
	rule        string
	first, last int
	// fault, when set, is why it can silence nothing.
	fault *Issue
	used  bool

	file  unit.Spot
	owner owner
	place diag.Place
}

// noteSuppressions keeps the suppression comments of a file whose rules have run.
func (p *Pass) noteSuppressions(file *unit.File) {
	if p.Plan.NoSuppressions {
		return
	}
	count := 0
	for _, d := range directivesOf(file) {
		first, last := d.lines(file.Text())
		fault, names := d.fault(), d.rules
		if fault != nil {
			names = []word{d.kind}
		}
		for _, name := range names {
			s := &suppression{
				rule: strings.Clone(name.text), first: first, last: last, fault: fault,
				file: file.Spot, owner: ownerOf(p.Unit.Location), place: p.place(file, name.span),
			}
			p.suppressions = append(p.suppressions, s)
			if count++; count > maxSuppressionsPerFile {
				s.fault = &Issue{
					Message: fmt.Sprintf("this and further suppressions do nothing; the limit is %d for a file",
						maxSuppressionsPerFile),
				}
				return
			}
			if fault == nil {
				s.fault = p.Plan.unsuppressible(s.rule)
			}
		}
	}
}

// lines returns the first and last line that a comment silences.
func (d directive) lines(source *diag.Source) (first, last int) {
	span := d.comment
	switch d.kind.text {
	case nextLine:
		span = d.covers
	case allLines:
		span = diag.Span{End: len(source.Text)}
	}
	return source.LineNumber(span.Start), source.LineNumber(span.End)
}

func (d directive) fault() *Issue {
	switch {
	case !slices.Contains([]string{thisLine, nextLine, allLines}, d.kind.text):
		return &Issue{
			Message:    "unknown directive " + diag.Quote(d.kind.text),
			Suggestion: "use " + thisLine + ", " + nextLine + " or " + allLines,
		}
	case len(d.rules) == 0:
		return &Issue{
			Message: "comment names no rule, so it silences nothing", Suggestion: "name the rules after " + d.kind.text,
		}
	}
	return nil
}

func (p *Plan) rule(name string) *Rule {
	if i := slices.IndexFunc(p.Rules, func(rule *Rule) bool { return rule.Name == name }); i >= 0 {
		return p.Rules[i]
	}
	return nil
}

func (r *Rule) isSuppressible() bool { return !r.Guards() && r.Name != UnusedRule }

// unsuppressible says why no comment can silence the rule of this name, or returns nil.
func (p *Plan) unsuppressible(name string) *Issue {
	switch rule := p.rule(name); {
	case rule == nil:
		var names []string
		for _, rule := range p.Rules {
			names = append(names, rule.Name)
		}
		issue := &Issue{Message: "unknown rule " + diag.Quote(name), Suggestion: `name a rule, and put "--" before a reason`}
		if nearest := near.Word(name, names); nearest != "" {
			issue.Expected, issue.Suggestion = nearest, "did you mean "+nearest+"?"
		}
		return issue
	case !rule.isSuppressible():
		return &Issue{
			Message: "a comment cannot silence " + name, Suggestion: "remove it; only the checker's own configuration can",
		}
	}
	return nil
}

// suppress removes the findings that comments silence and returns their number. It reports to
// unused the comments that did nothing.
func suppress(sinks []*sink, unused *sink) int {
	var all []*suppression
	byPath, skipped := map[string][]*suppression{}, map[string]bool{}
	for _, from := range sinks {
		all = append(all, from.suppressions...)
		for _, s := range from.suppressions {
			byPath[s.place.Path] = append(byPath[s.place.Path], s)
		}
		for _, entry := range from.skipped {
			skipped[entry.Rule] = true
		}
	}
	if len(all) == 0 {
		return 0
	}
	count := 0
	for _, from := range sinks {
		before := len(from.findings)
		from.findings = slices.DeleteFunc(from.findings, func(finding diag.Finding) bool {
			return silence(byPath[finding.Path], &finding)
		})
		count += before - len(from.findings)
	}
	if unused.rule = unused.Plan.rule(UnusedRule); unused.rule == nil {
		return count
	}
	for _, s := range all {
		issue := Issue{Message: "comment silences " + s.rule + ", which reports nothing here", Suggestion: "remove it"}
		if s.fault != nil {
			issue = *s.fault
		} else if s.used || skipped[s.rule] || !unused.Plan.Applies(s.rule, s.file.Path) ||
			unused.Plan.rule(s.rule).Compares() {
			continue
		}
		issue.Claim = s.rule
		unused.record(s.file, s.owner, issue, at(s.place))
	}
	return count
}

func silence(suppressions []*suppression, finding *diag.Finding) bool {
	silenced := false
	for _, s := range suppressions {
		if s.fault == nil && s.rule == finding.Rule && s.first <= finding.Line && finding.Line <= s.last {
			s.used, silenced = true, true
		}
	}
	return silenced
}

// Applies reports whether this run holds a file to a rule, so that no finding means no fault.
// What is silenced for a rule that does not apply may be meant for a run with other presets or hosts.
func (p *Plan) Applies(name, file string) bool {
	return p.Settings(file)[name].Severity != diag.Off && (len(p.Hosts) > 0 || p.rule(name).Family != "host")
}
