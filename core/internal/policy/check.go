package policy

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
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
		j := &judgement{Policy: p, unit: u.Location, root: scope.Root(u.Dir), index: map[[2]string]int{}}
		if len(p.denied) > 0 || p.hosts.line > 0 {
			j.judgeUses(inventory.WithUnread(u))
		}
		if p.sources.line > 0 {
			j.judgeSources(provenance.Of(u, scope.User))
		}
		return j.findings
	})...)
	for _, stray := range scope.Unread {
		j := &judgement{
			Policy: p, unit: &unit.Location{Tree: stray.Tree, Dir: stray.Path, Repo: stray.Repo},
			root: scope.Root(stray.Path), index: map[[2]string]int{},
		}
		if !j.isExcepted(stray.Path, allows(capability.Unanalysed)) {
			j.add(stray.Path, 1, diag.Finding{
				Claim: string(capability.Unanalysed), Suggestion: unreadAdvice,
				Message: fmt.Sprintf("cannot be checked against %s: %s", p.at(p.firstLine()), stray.Err),
			})
		}
		findings = append(findings, j.findings...)
	}
	slices.SortStableFunc(findings, func(a, b diag.Finding) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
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
	// index finds a finding by its path and claim.
	index map[[2]string]int
}

func allows(name capability.Name) func(exception) bool {
	return func(e exception) bool { return slices.Contains(e.allow, string(name)) }
}

func (j *judgement) isExcepted(file string, covers func(exception) bool) bool {
	return tree.Within(j.root, file) && slices.ContainsFunc(j.exceptions, func(e exception) bool {
		return covers(e) && config.MatchGlobs(e.paths, tree.Rel(j.root, file))
	})
}

// judgeUses counts light uses too: a skill decides what looks light, and "env" has no others.
func (j *judgement) judgeUses(report capability.Report) {
	uses := report.Evidence
	for _, mention := range report.Mentions {
		// A page that the agent is told to fetch and follow is contacted as surely as by a command.
		if mention.Capability == capability.FetchAndFollow {
			mention.Capability = capability.Network
			mention.Detail, _, _ = strings.Cut(mention.Detail, "/")
			uses = append(uses, mention)
		}
	}
	for _, use := range uses {
		file := path.Join(j.unit.Dir, use.Path)
		if j.isExcepted(file, allows(use.Capability)) {
			continue
		}
		finding := diag.Finding{Claim: string(use.Capability), Reason: use.Text, Suggestion: breachAdvice}
		switch line := j.denied[use.Capability]; {
		case use.Capability == capability.Unanalysed:
			finding = j.unread(use)
		case use.Capability == capability.Network && !j.isForbiddenHost(file, use, line > 0):
			continue
		case line > 0:
			finding.Message = fmt.Sprintf("%s%s is denied by %s", use.Capability, inBrackets(use.Detail), j.at(line))
		case use.Capability != capability.Network:
			continue
		case use.Detail == "":
			finding.Message = fmt.Sprintf("%s contacts a host that is not known, which %s does not allow",
				diag.Quote(diag.Shorten(use.Text, maxDetailLength)), j.at(j.hosts.line))
			finding.Reason, finding.Suggestion = "", unknownAdvice
		default:
			finding.Claim = use.Detail
			finding.Message = "contacts " + use.Detail + ", which " + j.at(j.hosts.line) + " does not allow"
		}
		j.add(file, use.Line, finding)
	}
}

// unknownHost stands in an exception for the hosts that a skill does not name, as with "git pull".
const unknownHost = "unknown"

func (j *judgement) isForbiddenHost(file string, use capability.Evidence, isDenied bool) bool {
	if j.isExcepted(file, func(e exception) bool { return allowsHost(e.hosts, cmp.Or(use.Detail, unknownHost)) }) {
		return false
	}
	return isDenied || j.hosts.line > 0 && !signature.IsLoopback(use.Detail) && !allowsHost(j.hosts.items, use.Detail)
}

const maxDetailLength = 60

func inBrackets(detail string) string {
	if detail == "" {
		return ""
	}
	return " (" + diag.Shorten(detail, maxDetailLength) + ")"
}

var neverRead = []string{
	capability.ReasonLanguage, capability.ReasonBinary, capability.ReasonUnknownKind, capability.ReasonFence,
}

// unread grades a file that was not read in full. A kind of code that skillvet never reads is a breach
// only if the policy says so. Any other cause always is, or a skill could hide a breach by being too
// large or malformed.
func (j *judgement) unread(use capability.Evidence) diag.Finding {
	finding := diag.Finding{Claim: string(capability.Unanalysed), Reason: use.Text, Suggestion: unreadAdvice}
	if line := j.denied[capability.Unanalysed]; line > 0 {
		finding.Message = fmt.Sprintf("unanalysed code%s is denied by %s", inBrackets(use.Detail), j.at(line))
		return finding
	}
	finding.Message = fmt.Sprintf("was not read%s, so it cannot be checked against %s", inBrackets(use.Detail),
		j.at(j.firstLine()))
	if slices.Contains(neverRead, use.Detail) {
		finding.Severity = diag.Warning
	}
	return finding
}

// judgeSources goes by installers alone: a manifest's "repository" is only its author's word.
func (j *judgement) judgeSources(records []provenance.Record) {
	for _, r := range records {
		finding := diag.Finding{Claim: r.Origin, Suggestion: "install it from an allowed source"}
		covers := func(e exception) bool { return allowsSource(e.sources, r.Origin) }
		switch {
		case r.Kind == provenance.Manifest:
			continue
		case r.Unreadable != "":
			covers, finding.Claim, finding.Suggestion = allows(capability.Unanalysed), "source", "restore the file"
			finding.Message = fmt.Sprintf("cannot be read, so no source can be checked against %s: %s",
				j.at(j.sources.line), r.Unreadable)
		case allowsSource(j.sources.items, r.Origin):
			continue
		default:
			finding.Message = fmt.Sprintf("%s comes from %s, which %s does not allow", diag.Quote(j.unit.Path()),
				diag.Quote(r.Origin), j.at(j.sources.line))
		}
		if !j.isExcepted(j.unit.MainPath(), covers) {
			j.add(path.Join(j.unit.Tree.WorkDir, r.File), r.Line, finding)
		}
	}
}

// add completes a finding, whose severity is an error unless it is set, at a line of the file at an FS path.
func (j *judgement) add(file string, line int, finding diag.Finding) {
	line = max(line, 1)
	place := diag.Place{Path: j.unit.Tree.Show(file), Line: line, Column: 1, EndLine: line, EndColumn: 1}
	finding.Severity = cmp.Or(finding.Severity, diag.Error)
	key := [2]string{file, finding.Claim + finding.Severity.String()}
	if i, seen := j.index[key]; seen {
		if first := &j.findings[i]; first.Place != place && (first.Related == nil || first.Related[len(first.Related)-1] != place) {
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
