package drift

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// compareParts judges a plugin and the units in it one by one, as diff and verify do, so that the audit
// of one skill covers no other. The whole has the gravest verdict and class, and the highest score.
func compareParts(whole version.Pair, parts []version.Pair, threshold int) *Skill {
	s := Identify(whole)
	for i, part := range unit.Parallel(parts, func(pair version.Pair) *Skill { return Compare(pair, threshold) }) {
		s.addPart(part, parts[i])
	}
	s.sortReasons()
	s.sortChanges()
	// A plugin whose folder is itself a skill shares files with it.
	seen := map[string]bool{}
	s.Changes = slices.DeleteFunc(s.Changes, func(change Change) bool {
		isRepeat := seen[change.Path]
		seen[change.Path] = true
		return isRepeat
	})
	for _, names := range []*[]string{&s.NewHosts, &s.NewDependencies, &s.LostDependencies} {
		slices.Sort(*names)
		*names = slices.Compact(*names)
	}
	return s
}

func (s *Skill) addPart(part *Skill, pair version.Pair) {
	folder := cmp.Or(pair.New, pair.Old).Key
	if part.Status != Unchanged {
		s.Status = Changed
	}
	s.Verdict, s.Class = max(s.Verdict, part.Verdict), max(s.Class, part.Class)
	if part.Score > s.Score {
		s.Score, s.Parts = part.Score, part.Parts
	}
	for _, reason := range part.Reasons {
		if folder != "." {
			reason.Message = part.Name + ": " + reason.Message
		}
		s.Reasons = append(s.Reasons, reason)
	}
	if pair.Old != nil && pair.Old.Key != folder {
		s.Changes = append(s.Changes, Change{part.Path, folder, Moved, Cosmetic, "moved from " + pair.Old.Key})
	}
	for _, change := range part.Changes {
		change.Name = path.Join(folder, change.Name)
		s.Changes = append(s.Changes, change)
	}
	s.Gained, s.Lost = append(s.Gained, part.Gained...), append(s.Lost, part.Lost...)
	s.NewHosts = append(s.NewHosts, part.NewHosts...)
	s.NewDependencies = append(s.NewDependencies, part.NewDependencies...)
	s.LostDependencies = append(s.LostDependencies, part.LostDependencies...)
	s.Unexamined, s.Notes = append(s.Unexamined, part.Unexamined...), append(s.Notes, part.Notes...)
}
