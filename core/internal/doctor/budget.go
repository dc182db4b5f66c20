package doctor

import (
	"cmp"
	"fmt"
)

// checkBudget marks every listed skill when the listing has no room for all of them.
func (s *setup) checkBudget() {
	if s.Listing == nil {
		return
	}
	var listed []*offer
	used := 0
	for _, o := range s.offers {
		if o.status() == NotOffered || o.unlisted || o.copyOf != nil || s.best[o.skill] != o {
			continue
		}
		entry := s.Entry(o.skill.unit, o.name)
		if s.namesOnly || o.nameOnly {
			entry.Description = 0
		}
		if entry.Name > 0 {
			listed, used = append(listed, o), used+entry.Name+entry.Description
		}
	}
	limit := cmp.Or(s.budget, s.Listing.Limit(s.exam.ContextTokens))
	message := fmt.Sprintf("the listing takes %d %s and the budget is about %d", used, s.Listing.Unit(), limit)
	if used <= limit {
		if s.Listing.Skills == 0 || len(listed) <= s.Listing.Skills {
			return
		}
		message = fmt.Sprintf("the listing has %d skills and the limit is %d", len(listed), s.Listing.Skills)
	}
	effect, suggestion := s.Listing.Overflow, "remove skills that you do not use, or shorten descriptions"+s.budgetSetting
	if s.namesOnly {
		effect, suggestion = "leaves skills out", "remove skills that you do not use"
	}
	for _, o := range listed {
		o.reasons = append(o.reasons, Reason{
			Cause: causeBudget, Status: Limited, Message: message + ", so the host " + effect, Suggestion: suggestion,
		})
	}
}
