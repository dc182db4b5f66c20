package drift

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/drift/version"
)

// judgeSources finds a change in where the skill is said to come from, which its files need not show.
//
// A lock has seen every record there was. A folder, an archive or a revision may lack the installer's
// list that lay around it, so between those only the kinds of record that both have are compared.
func (s *Skill) judgeSources(pair version.Pair) {
	if pair.Old == nil || pair.New == nil || pair.Old.Sources == nil {
		return
	}
	old, isLocked := pair.Old.Sources, pair.Old.Location == nil
	was := provenance.Origins(old)
	var gained []provenance.Source
	places := []Place{}
	for _, r := range pair.New.Records {
		isComparable := isLocked || slices.ContainsFunc(old, func(o provenance.Source) bool { return o.Kind == r.Kind })
		if slices.Contains(pair.New.Sources, r.Source) && isComparable && !slices.Contains(was, r.Origin) {
			gained, places = append(gained, r.Source), append(places, Place{Path: r.File, Line: r.Line, Text: r.Origin})
		}
	}
	var reason Reason
	switch {
	case len(gained) > 0 && len(old) > 0:
		reason.Verdict = Yes
		reason.Message = "the source changed from " + Listed(was) + " to " + Listed(provenance.Origins(gained))
	case len(gained) > 0:
		reason.Verdict = Yes
		reason.Message = "now comes from " + Listed(provenance.Origins(gained)) + ", and had no recorded source"
	case isLocked && len(old) > 0 && len(pair.New.Sources) == 0:
		reason.Verdict = Watch
		reason.Message = "nothing records its source any more, which was " + Listed(was)
	default:
		return
	}
	reason.Kind, reason.Places = "source", places
	s.addSourceReason(reason)
}

// AddSourceReasons adds the changes of source that another comparison with the same new version has found.
func (s *Skill) AddSourceReasons(other *Skill) {
	known := map[string]bool{}
	for _, reason := range s.Reasons {
		known[reason.Message] = true
	}
	for _, reason := range other.Reasons {
		if reason.Kind == "source" && !known[reason.Message] {
			s.addSourceReason(reason)
		}
	}
}

func (s *Skill) addSourceReason(reason Reason) {
	s.Reasons = slices.Insert(s.Reasons, 0, reason)
	s.sortReasons()
	s.Status, s.Class, s.Verdict = Changed, max(s.Class, Functional), max(s.Verdict, reason.Verdict)
}
