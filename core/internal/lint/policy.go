package lint

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// PolicyRule names the findings of a policy. They are added to a finished check, where no setting,
// comment or baseline reaches them.
const PolicyRule = "policy-breach"

// Add puts complete findings into a result, and decides again whether it passes.
func (r *Result) Add(findings []diag.Finding) {
	r.Unmerged = append(r.Unmerged, findings...)
	slices.SortStableFunc(r.Unmerged, byPlace)
	r.conclude()
}
