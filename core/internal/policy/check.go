package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Scope is what to hold against a policy.
type Scope struct {
	Units []*unit.Location
	// Unread are the places that may hold a skill and could not be looked into.
	Unread []unit.Stray
	// Root returns the folder from which the paths of exceptions start, for a unit's FS path.
	Root func(name string) string
	User provenance.User
}

// Check returns the breaches, as errors, and warnings for code that the policy cannot vouch for. There
// is one finding for each file and claim, with the other places as related ones.
func (p *Policy) Check(scope Scope) []diag.Finding {
	findings := slices.Concat(unit.Each(scope.Units, func(u *unit.Unit) []diag.Finding {
		j := &judgement{Policy: p, unit: u.Location, root: scope.Root(u.Dir), index: map[findingKey]int{}}
		if len(p.denied) > 0 || p.hosts.line > 0 {
			report := inventory.WithUnread(u)
			j.judgeUses(report)
			j.judgeAddresses(report.Mentions)
		}
		if p.sources.line > 0 {
			j.judgeSources(provenance.Of(u, scope.User))
		}
		return j.findings
	})...)
	for _, stray := range scope.Unread {
		j := &judgement{
			Policy: p, unit: &unit.Location{Tree: stray.Tree, Dir: stray.Path, Repo: stray.Repo},
			root: scope.Root(stray.Path), index: map[findingKey]int{},
		}
		if !j.isExcepted(stray.Path, allows(capability.Unanalysed)) {
			j.add(stray.Path, 1, diag.Finding{
				Claim: string(capability.Unanalysed), Suggestion: unreadAdvice,
				Message: fmt.Sprintf("cannot be checked against %s: %s", p.at(p.firstLine()), stray.Err),
			})
		}
		findings = append(findings, j.findings...)
	}
	slices.SortStableFunc(findings, func(a, b diag.Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	// A list of sources that cannot be read is one fault, however many skills it speaks for.
	return slices.CompactFunc(append([]diag.Finding{}, findings...), func(a, b diag.Finding) bool {
		return a.Place == b.Place && a.Message == b.Message
	})
}

func (p *Policy) at(line int) string { return fmt.Sprintf("%s:%d", p.Path, line) }

// firstLine is that of the first rule that needs a skill's files to be read.
func (p *Policy) firstLine() int { return cmp.Or(p.deny.line, p.hosts.line, p.sources.line) }

const (
	breachAdvice  = "remove it, or have an exception added to the policy"
	unknownAdvice = `name the host, or have an exception that allows "network:unknown" added to the policy`
	unreadAdvice  = `read it yourself, and have an exception that allows "unanalysed" added to the policy`
)

// judgement is the work on one unit.
type judgement struct {
	*Policy
	unit     *unit.Location
	root     string
	findings []diag.Finding
	index    map[findingKey]int
}

// findingKey is shared by the places that become one finding.
type findingKey struct {
	file, claim string
	severity    diag.Severity
}

func allows(name capability.Name) func(exception) bool {
	return func(e exception) bool { return slices.Contains(e.allow, string(name)) }
}

func (j *judgement) isExcepted(file string, covers func(exception) bool) bool {
	return tree.Within(j.root, file) && slices.ContainsFunc(j.exceptions, func(e exception) bool {
		return covers(e) && config.MatchGlobs(e.paths, tree.Rel(j.root, file))
	})
}

// add completes a finding, whose severity is an error unless it is set, at a line of the file at an FS path.
func (j *judgement) add(file string, line int, finding diag.Finding) {
	line = max(line, 1)
	place := diag.Place{Path: j.unit.Tree.Show(file), Line: line, Column: 1, EndLine: line, EndColumn: 1}
	finding.Severity = cmp.Or(finding.Severity, diag.Error)
	key := findingKey{file, finding.Claim, finding.Severity}
	if i, seen := j.index[key]; seen {
		first := &j.findings[i]
		if first.Place != place && (first.Related == nil || first.Related[len(first.Related)-1] != place) {
			first.Related = append(first.Related, place)
		}
		return
	}
	finding.Rule, finding.Place, finding.PathInRepo = lint.PolicyRule, place, tree.Rel(j.unit.Repo, file)
	if finding.Kind, finding.Unit = j.unit.Kind.String(), j.unit.Path(); j.unit.Kind == unit.Skill {
		finding.Skill = finding.Unit
	}
	finding.Fingerprint = lint.FirstFingerprint(&diag.Finding{
		Rule: finding.Rule, PathInRepo: finding.PathInRepo, Claim: finding.Claim + "\x00" + tree.Rel(j.unit.Repo, j.unit.Dir),
	})
	j.index[key], j.findings = len(j.findings), append(j.findings, finding)
}
