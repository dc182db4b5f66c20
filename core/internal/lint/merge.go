package lint

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// minSharedCause is how many findings of one cause it takes before a count serves better than a list.
const minSharedCause = 10

// mergeKey is shared by the findings that become one. The zero key merges with nothing.
type mergeKey struct {
	rule, scope, subject string
	severity             diag.Severity
}

// mergeRepeats makes one finding of a claim that a file repeats, for the rules that ask for it.
func mergeRepeats(findings []diag.Finding, plan *Plan) []diag.Finding {
	merges := map[string]bool{}
	for _, rule := range plan.Rules {
		merges[rule.Name] = rule.OncePerClaim
	}
	return merge(findings, 2, func(finding *diag.Finding) mergeKey {
		if !merges[finding.Rule] {
			return mergeKey{}
		}
		return mergeKey{rule: finding.Rule, scope: finding.Path, subject: finding.Claim}
	}, func(merged *diag.Finding, members []diag.Finding) {
		// The first place has the fingerprint that does not depend on how many others there are.
		merged.Fingerprint = members[0].Fingerprint
		if !merged.Fixable {
			return
		}
		merged.Edits = []diag.Replacement{}
		for i := range members {
			merged.Edits = append(merged.Edits, members[i].Edits...)
		}
		merged.Edits = slices.Compact(merged.Edits)
	})
}

// mergeCauses makes one finding, with a count, of the many that a unit has for one cause.
func mergeCauses(findings []diag.Finding) []diag.Finding {
	return merge(findings, minSharedCause, func(finding *diag.Finding) mergeKey {
		if finding.Cause == "" || finding.Fixable {
			return mergeKey{}
		}
		return mergeKey{finding.Rule, finding.Unit, finding.Cause, finding.Severity}
	}, func(merged *diag.Finding, members []diag.Finding) {
		merged.Message += fmt.Sprintf("; it is one of %d %s", len(members), merged.Cause)
	})
}

// merge replaces each group of at least so many findings with the first of its most severe ones, which
// lists the other places and is then given to finish. It leaves findings as it is.
func merge(
	findings []diag.Finding, least int,
	keyOf func(*diag.Finding) mergeKey, finish func(merged *diag.Finding, members []diag.Finding),
) []diag.Finding {
	groups, merges := map[mergeKey][]diag.Finding{}, false
	for i := range findings {
		if key := keyOf(&findings[i]); key != (mergeKey{}) {
			groups[key] = append(groups[key], findings[i])
			merges = merges || len(groups[key]) >= least
		}
	}
	if !merges {
		return findings
	}
	kept := slices.DeleteFunc(slices.Clone(findings), func(finding diag.Finding) bool {
		return len(groups[keyOf(&finding)]) >= least
	})
	for _, members := range groups {
		if len(members) < least {
			continue
		}
		merged := slices.MaxFunc(members, func(a, b diag.Finding) int { return int(a.Severity) - int(b.Severity) })
		merged.Related = nil
		for i := range members {
			if members[i].Place != merged.Place {
				merged.Related = append(merged.Related, members[i].Place)
			}
			merged.Related = append(merged.Related, members[i].Related...)
		}
		finish(&merged, members)
		kept = append(kept, merged)
	}
	slices.SortFunc(kept, byPlace)
	return kept
}
