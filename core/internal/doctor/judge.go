package doctor

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// offer is what a host does with a skill that it finds at one place.
type offer struct {
	sighting
	folder *folder
	// name is what the host calls the skill.
	name    string
	reasons []Reason
	// unlisted and nameOnly say that a setting keeps the skill, or its description, out of the listing.
	unlisted, nameOnly bool
	// copyOf is the offer of a skill with the same name and the same files, which the host takes instead.
	copyOf *offer
}

func (o *offer) status() (status Status) {
	for i := range o.reasons {
		status = max(status, o.reasons[i].Status)
	}
	return status
}

// judge decides what the host does with every skill in its folders.
func (s *setup) judge() {
	s.best, s.byName, s.inPlugins = map[*skill]*offer{}, map[string]*offer{}, map[string]*skill{}
	for i := range s.folders {
		for _, seen := range s.exam.scan(s.folders[i]) {
			o := s.newOffer(seen, &s.folders[i])
			// A skill that does not load takes no name from another.
			if o.status() != NotOffered {
				s.resolveNameClash(o)
				for _, restriction := range s.restrictions {
					o.reasons = append(o.reasons, restriction(o)...)
				}
				o.reasons = append(o.reasons, s.invocation(o)...)
			}
			s.offers = append(s.offers, o)
			if o.folder.plugin != "" {
				s.inPlugins[o.skill.pluginKey()] = o.skill
			}
		}
	}
	for _, o := range s.offers {
		// When the statuses are equal, the plugin's offer has the clearer reasons.
		best := s.best[o.skill]
		if best == nil || o.status() < best.status() || o.status() == best.status() && o.folder.plugin != "" {
			s.best[o.skill] = o
		}
	}
	s.checkBudget()
}

func (s *setup) newOffer(seen sighting, f *folder) *offer {
	o := &offer{sighting: seen, folder: f, reasons: slices.Clone(f.reasons)}
	u := seen.skill.unit
	if u == nil {
		o.reasons = append(o.reasons, seen.skill.defect)
		return o
	}
	o.name = f.prefix + s.NameOf(u, path.Base(seen.place.Dir), f.plugin != "")
	if u.Main.Target.Kind == tree.Outside {
		o.reasons = append(o.reasons, Reason{
			Cause: causeFolder, Status: Unknown, Path: u.Main.Shown(), Suggestion: "link the skill's folder instead",
			Message: "SKILL.md is a symlink to a file elsewhere, which was not read",
		})
		return o
	}
	for _, outcome := range s.JudgeAt(u, seen.place) {
		status := [...]Status{
			hosts.Loads: Offered, hosts.Degraded: Limited, hosts.Unknown: Unknown, hosts.Skipped: NotOffered,
		}[outcome.Status]
		if outcome.Fault == hosts.Gated {
			status = Limited
		}
		// Nearly every skill has a key that some host does not document, and no local host is known to reject one.
		if status != Offered && outcome.Fault != hosts.ExtraKey {
			reason := Reason{
				Cause: causeFault, Fault: outcome.Fault.Name, Status: status, Suggestion: outcome.Suggestion(),
				Message: outcome.Message + ", so the host " + outcome.Effect,
			}
			o.reasons = append(o.reasons, reason.at(u, &outcome.Problem))
		}
	}
	return o
}

// at points a reason to a problem's line, if it has one.
func (r Reason) at(u *unit.Unit, problem *hosts.Problem) Reason {
	file := cmp.Or(problem.File, u.Main)
	if source := file.Text(); source != nil && problem.Span.End > 0 && problem.Span.Start <= len(source.Text) {
		r.Path, r.Line = file.Shown(), source.LineNumber(problem.Span.Start)
	}
	return r
}

// resolveNameClash settles a clash with a skill of the same name in an earlier folder.
func (s *setup) resolveNameClash(o *offer) {
	first := s.byName[o.name]
	switch {
	case first == nil:
		s.byName[o.name] = o
	case s.sameName == keepsBoth:
	case first.skill == o.skill || areCopies(first.skill, o.skill):
		o.copyOf = first
	// Nothing says in which order a host reads one folder.
	case s.sameName == eitherWins || first.folder == o.folder:
		for _, pair := range [][2]*offer{{first, o}, {o, first}} {
			pair[0].reasons = append(pair[0].reasons, Reason{
				Cause: causeSameName, Status: Unknown, Suggestion: "rename or remove one of the two",
				Message: s.exam.displayPath(pair[1].place.Dir) + " has the same name, and either may win",
			})
		}
	default:
		o.reasons = append(o.reasons, Reason{
			Cause: causeSameName, Status: NotOffered, Suggestion: "rename or remove one of the two",
			Message: s.exam.displayPath(first.place.Dir) + " has the same name, and wins",
		})
	}
}

// areCopies reports whether two skills have the same files. Installers copy a skill for each host.
func areCopies(a, b *skill) bool {
	return a.unit != nil && b.unit != nil && slices.EqualFunc(a.unit.Files(), b.unit.Files(), func(x, y *unit.File) bool {
		if x.Name != y.Name || x.Target.Path == y.Target.Path {
			return x.Name == y.Name
		}
		first, firstErr := x.Raw()
		second, secondErr := y.Raw()
		return firstErr == nil && secondErr == nil && first == second
	})
}

// invocation explains the keys by which a skill hides itself from the model, the user or both.
func (s *setup) invocation(o *offer) []Reason {
	u := o.skill.unit
	fromModel, fromUser := s.HiddenFromModel(u), s.HiddenFromUser(u)
	reason, problem := Reason{Cause: causeInvocation, Status: Limited}, cmp.Or(fromModel, fromUser)
	switch {
	case problem == nil:
		return nil
	case fromUser != nil && fromModel != nil:
		reason.Status, reason.Suggestion = NotOffered, "remove one of the two lines"
		reason.Message = fromModel.Message + " and " + fromUser.Message + ", so neither the model nor you can call it"
	case fromUser != nil && o.unlisted:
		reason.Status, reason.Suggestion = NotOffered, "remove that line, or change the setting"
		reason.Message = fromUser.Message + " and a setting hides it from the model, so nobody can call it"
	case fromModel != nil:
		reason.Message = fromModel.Message + ", so the model never chooses it"
		reason.Suggestion = "call it by name, or remove that line"
	default:
		reason.Message = fromUser.Message + ", so only the model can call it"
		reason.Suggestion = "remove that line to see it in the menu"
	}
	return []Reason{reason.at(u, problem)}
}
