package lint

import (
	"fmt"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// LimitRule names the rule under which the runner reports that it left findings out.
const LimitRule = "limit-exceeded"

// No real skill comes near these limits.
const (
	// maxFindingsPerFile is for one rule.
	maxFindingsPerFile  = 500
	maxFindingsPerSkill = 20_000
	// maxFindingsPerArchive is shared out evenly, so that what is left out never depends on scheduling.
	maxFindingsPerArchive = 100_000
)

// sink grades and keeps what rules report.
type sink struct {
	// Plan is the run that the rule is part of.
	Plan *Plan

	rule     *Rule
	setting  Setting
	findings []diag.Finding
	skipped  []Skipped
	counts   map[ruleInFile]int
	// room is how many findings may be kept, or zero for any number.
	room int

	suppressions []*suppression
	drafts       []*Draft
}

// owner is the unit that a finding belongs to.
type owner struct {
	kind      unit.Kind
	path      string
	isFixture bool
}

func ownerOf(location *unit.Location) owner {
	return owner{location.Kind, location.Path(), location.IsFixture}
}

// locator works out where a finding is and what its fix changes. It is called only for one that is kept.
type locator func() (diag.Place, []diag.Replacement)

func at(place diag.Place) locator {
	return func() (diag.Place, []diag.Replacement) { return place, nil }
}

type ruleInFile struct {
	rule *Rule
	file string
}

// Skipped is a check that could not be made on this target or input.
type Skipped struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason"`
}

// Skip says that the running rule met something that it cannot know here.
func (s *sink) Skip(reason string) { s.skipped = append(s.skipped, Skipped{s.rule.Name, reason}) }

// Severity is what the configuration gives the running rule.
func (s *sink) Severity() diag.Severity { return s.setting.Severity }

func (s *sink) options() any { return s.setting.Options }

// enter makes a rule the running one, and reports whether it is on.
func (s *sink) enter(rule *Rule, settings Settings) bool {
	s.rule, s.setting = rule, settings[rule.Name]
	return s.setting.Severity != diag.Off
}

func (s *sink) isFull() bool { return s.room > 0 && len(s.findings) > s.room && !s.Plan.Unlimited }

// SafetyFamily names the rules that are as strict in test data as anywhere, since a host may
// load a skill from any folder.
const SafetyFamily = "safety"

// record grades an issue by the settings of the file that it is in.
func (s *sink) record(file unit.Spot, in owner, issue Issue, locate locator) {
	// Faults in test data and templates are there on purpose, so they are info and are not fixed.
	if in.isFixture && !s.rule.Guards() {
		issue.AtMost, issue.Fix = diag.Info, nil
	}
	settings := s.Plan.Settings(file.Path)
	name, severity := s.rule.Name, settings[s.rule.Name].Severity
	if issue.Grade != diag.Off && severity != diag.Off && !settings[name].IsChosen {
		severity = issue.Grade
	}
	if s.counts == nil {
		s.counts = map[ruleInFile]int{}
	}
	key := ruleInFile{s.rule, file.Path}
	switch s.counts[key]++; {
	case s.Plan.Unlimited:
	case s.isFull() || s.counts[key] > maxFindingsPerFile+1:
		return
	case s.room > 0 && len(s.findings) == s.room:
		issue = Issue{
			Claim: "skill", Message: fmt.Sprintf("the rest of the skill is not checked; its limit is %d findings", s.room),
		}
		name, severity = LimitRule, settings[LimitRule].Severity
	case s.counts[key] > maxFindingsPerFile:
		issue = Issue{
			Claim: name, AtMost: severity,
			Message: fmt.Sprintf("further %s findings are left out; the limit is %d for a file", name, maxFindingsPerFile),
		}
		name, severity = LimitRule, min(severity, settings[LimitRule].Severity)
	}
	if issue.AtMost != diag.Off {
		severity = min(severity, issue.AtMost)
	}
	if severity == diag.Off {
		return
	}
	claim, pathInRepo := keep(issue.Claim), tree.Rel(file.Repo, file.Path)
	place, edits := locate()
	finding := diag.Finding{
		Rule: name, Severity: severity, Kind: in.kind.String(), Unit: in.path, Place: place, PathInRepo: pathInRepo,
		Fingerprint: identity(name, pathInRepo, claim),
		Claim:       claim, Expected: keep(issue.Expected), Message: keep(issue.Message), Suggestion: keep(issue.Suggestion),
		Reason: keep(issue.Reason), Cause: keep(issue.Cause), IsNewBreak: issue.IsNewBreak,
	}
	if in.kind == unit.Skill {
		finding.Skill = in.path
	}
	if issue.Fix != nil {
		finding.Fixable, finding.Fix, finding.Edits = true, issue.Fix, edits
	}
	s.findings = append(s.findings, finding)
}

// keep masks secrets, and copies the text so that a finding does not hold its whole file in memory.
func keep(text string) string { return strings.Clone(secret.Redact(text)) }
