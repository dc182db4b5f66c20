package lint

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Narrow keeps the findings of the units whose shown paths are in whole, and of the other units only
// those that match. A unit of which nothing is kept is no longer counted as checked.
func (r *Result) Narrow(units []*unit.Location, whole map[string]bool, matches func(*diag.Finding) bool) {
	hasFinding := map[string]bool{}
	r.Unmerged = slices.DeleteFunc(r.Unmerged, func(finding diag.Finding) bool {
		isKept := whole[finding.Unit] || matches(&finding)
		hasFinding[finding.Unit] = hasFinding[finding.Unit] || isKept
		return !isKept
	})
	clear(r.Summary.Units)
	for _, location := range units {
		if path := location.Path(); location.Kind != unit.Document && (whole[path] || hasFinding[path]) {
			r.Summary.Units[location.Kind]++
		}
	}
	r.Summary.Skills, r.Unchecked = r.Summary.Units[unit.Skill], nil
	r.conclude()
}
