package lint

import (
	"cmp"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Draft is an issue that waits for evidence which is gathered once for the whole run, such as git's.
// It holds none of its file's text.
type Draft struct {
	// Issue may be changed before it is submitted, apart from its File and Span.
	Issue
	// Payload is whatever the rule wants to remember.
	Payload any
	// Unit and Spot are the unit and the file that the issue is in, and Place is where.
	Unit  *unit.Location
	Spot  unit.Spot
	Place diag.Place

	rule *Rule
}

// Defer keeps an issue for the running rule's Collect, which may submit it.
func (p *Pass) Defer(issue Issue, payload any) {
	file := cmp.Or(issue.File, p.file)
	issue.File, issue.Claim = nil, strings.Clone(issue.Claim)
	p.drafts = append(p.drafts, &Draft{issue, payload, p.Unit.Location, file.Spot, p.place(file, issue.Span), p.rule})
}

// Deferred returns the running rule's drafts, in the order of their units.
func (c *Collection) Deferred() (drafts []*Draft) {
	for _, draft := range c.deferred {
		if draft.rule == c.rule {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// Submit records a draft as a fault. A fix must be for the draft's own file.
func (c *Collection) Submit(draft *Draft) {
	c.record(draft.Spot, ownerOf(draft.Unit), draft.Issue, func() (diag.Place, []diag.Replacement) {
		if draft.Fix == nil {
			return draft.Place, nil
		}
		if c.reread == nil || c.reread.Spot != draft.Spot {
			c.reread = unit.NewFile(draft.Spot, "")
		}
		return draft.Place, spellOut(draft.Fix, c.reread)
	})
}
