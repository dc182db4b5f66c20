// Package stale checks the names in a unit's text and scripts against what they stand for, and asks
// history which change broke the ones that fail.
package stale

import (
	"cmp"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/history"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Rules returns the rules, which belong to the family of references.
func Rules() []*lint.Rule {
	return []*lint.Rule{stalePath(), staleImport(), unknownFlag(), unknownTask(), unknownSkill()}
}

// withText lists the kinds of unit whose Markdown an agent follows.
var withText = []unit.Kind{unit.Skill, unit.Agent, unit.Command, unit.Instructions}

// grade finishes an issue with what history found, and reports whether it stands. The break is nil
// if history knows of none. A grade must not hold on to its file's text.
type grade func(broke *history.Break, issue *lint.Issue) bool

// pending is the payload of a deferred issue.
type pending struct {
	question *history.Question
	grade    grade
}

// historyOf returns the history of the unit's repository, or nil. The first call starts git.
func historyOf(p *lint.Pass) *history.Repository { return p.Plan.History.Of(p.Unit.Tree, p.Unit.Repo) }

// lacksHistory reports whether an earlier claim has shown that there is no history to ask.
func lacksHistory(p *lint.Pass) bool {
	repository, known := p.Plan.History.Known(p.Unit.Tree, p.Unit.Repo)
	return known && repository == nil
}

// ask puts a claim at a place in a file to history. It returns nil if history cannot know of it.
func ask(p *lint.Pass, file *unit.File, span diag.Span, claim history.Claim) *history.Question {
	source := file.Text()
	line := source.LineAt(span.Start)
	if line.Len() > maxLineBytes {
		line = span
	}
	claim.File, claim.Line, claim.Text = file.Target.Path, source.Slice(line), source.Slice(span)
	return historyOf(p).Ask(claim)
}

// maxLineBytes is the longest line that is compared with the past, which keeps a huge one linear.
const maxLineBytes = 4096

// gradeDeferred is the Collect of these rules. Where one of the others named has already reported a claim,
// history's evidence goes to that finding.
func gradeDeferred(others ...string) func(*lint.Collection) {
	return func(c *lint.Collection) {
		var files reader
		for _, draft := range c.Deferred() {
			waiting := draft.Payload.(pending)
			var broke *history.Break
			if waiting.question != nil {
				broke = waiting.question.Break
			}
			draft.IsNewBreak = broke != nil && broke.UnderReview
			if !waiting.grade(broke, &draft.Issue) {
				continue
			}
			if broke != nil && !broke.UnderReview && draft.AtMost == diag.Warning && files.isUnread(draft) {
				draft.Grade = diag.Info
			}
			if !c.Amend(draft, others...) && draft.AtMost != diag.Info {
				c.Submit(draft)
			}
		}
	}
}

// severityOf is the grade of a claim that is known to have been about what a change took away.
func severityOf(broke *history.Break) diag.Severity {
	if broke.UnderReview && broke.Age == history.SameLine {
		return diag.Error
	}
	return diag.Warning
}

// describeBreak says what became of a thing, given its new name if it has one.
func describeBreak(broke *history.Break, renamedTo string) string {
	if renamedTo != "" {
		return "renamed to " + renamedTo + " in " + changeOf(broke)
	}
	return "removed in " + changeOf(broke)
}

func changeOf(broke *history.Break) string { return cmp.Or(broke.Commit, "the working tree") }

// suggestText suggests new text for an issue's span, and makes that its fix if nothing is in doubt.
func suggestText(issue *lint.Issue, text string, isSure bool) {
	issue.Expected, issue.Suggestion = text, "write "+text
	if isSure {
		issue.Fix = diag.Replace(issue.Span, text)
	}
}

// owns reports whether an FS path lies in a unit's own folder.
func owns(u *unit.Location, name string) bool { return u.Kind.IsFolder() && tree.Within(u.Dir, name) }

// shown returns a path from the unit's folder if it lies there, and otherwise from the repository's root.
func shown(u *unit.Location, name string) string {
	if owns(u, name) {
		return tree.Rel(u.Dir, name)
	}
	return tree.Rel(u.Repo, name)
}
