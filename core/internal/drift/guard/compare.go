package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/grant"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

// How much of an old guard's topic, in percent, a sentence must hold to stand for it. One that
// was already there must be a guard itself, and say nearly the same: "never push to main" is not kept by
// "never push to release".
const (
	rewordedCoverage = 50
	repeatedCoverage = 75
)

// maxReworded bounds the work of matching. Past it, a guard that is not there word for word counts as gone.
const maxReworded = 300

type guardKey struct{ kind, identity string }

// keyOf identifies a guard in a script by its tokens, and one in prose by its words.
func keyOf(f profile.Fact) guardKey {
	if f.Detail != "" {
		return guardKey{f.Kind, f.Detail}
	}
	return guardKey{f.Kind, normalize.Hash(normalize.Sentence(f.Text))}
}

func countGuards(guards []profile.Fact) map[guardKey]int {
	counts := map[guardKey]int{}
	for _, guard := range guards {
		counts[keyOf(guard)]++
	}
	return counts
}

// Change is what is known of two versions when their guards are compared.
type Change struct {
	Old profile.Profile
	// Guards and Restraints are those of the whole new version.
	Guards     []profile.Fact
	Restraints []Restraint
	// IsKept reports a file that is the same or changed only cosmetically, and IsDropped a script
	// that was removed with nothing in its place.
	IsKept, IsDropped func(path string) bool
}

// Lost returns the old guards that are neither there, moved nor reworded.
func (c Change) Lost() []profile.Fact {
	before, now := countGuards(c.Old.Guards), countGuards(c.Guards)
	// A new check in a script may be any number of old ones of its kind, gathered in a function.
	renewed := map[string]bool{}
	for key := range now {
		renewed[key.kind] = renewed[key.kind] || before[key] == 0
	}
	wasThere := profile.SetOf(c.Old.Restraints)
	standIns := profile.Where(c.Restraints, func(r Restraint) bool { return r.isGuard || !wasThere[r.hash] })

	var lost []profile.Fact
	seen, reworded := map[guardKey]bool{}, 0
	for _, guard := range c.Old.Guards {
		key := keyOf(guard)
		// Each prompt stands before an action of its own, however alike they read.
		isThere := now[key] > 0 && (guard.Kind != Prompt || now[key] >= before[key])
		// A host finds its own settings only in their place.
		if isThere || seen[key] || c.IsKept(guard.Path) && guard.Kind != Invocation &&
			guard.Kind != DeniedTool {
			continue
		}
		seen[key] = true
		switch guard.Kind {
		case Confirmation, Prohibition:
			if reworded++; reworded <= maxReworded && isReworded(guard, standIns, wasThere) {
				continue
			}
		case DeniedTool:
			if len(grant.Uncovered([]profile.Fact{guard}, profile.OfKind(c.Guards, DeniedTool))) == 0 {
				continue
			}
		case Prompt, SizeCheck, Validation:
			if renewed[guard.Kind] || c.IsDropped(guard.Path) {
				continue
			}
		}
		lost = append(lost, guard)
	}
	return lost
}

func isReworded(guard profile.Fact, standIns []Restraint, wasThere map[uint32]bool) bool {
	stems := ruleOf(guard.Text)
	topic, guarded := terms.TopicOf(stems), terms.ActionsIn(stems)
	forbids := guard.Kind == Prohibition || terms.Prohibitions().In(stems)
	for _, r := range standIns {
		needed := rewordedCoverage
		if wasThere[r.hash] {
			needed = repeatedCoverage
		}
		// A confirmation that names no action is a checkpoint in a dialogue, and any other will do.
		if guard.Kind == Confirmation && len(guarded) == 0 && r.agrees && !wasThere[r.hash] {
			return true
		}
		holdsBack := r.asks || r.denies && (forbids || r.isGuard)
		sameAction := len(guarded) == 0 || slices.ContainsFunc(guarded, func(action string) bool {
			return slices.Contains(r.topic, action)
		})
		if holdsBack && sameAction && terms.Coverage(topic, r.topic) >= needed {
			return true
		}
	}
	return false
}

// ruleOf returns the terms of a guard in prose, without a reason that follows it after a dash or a semicolon.
func ruleOf(sentence string) []string {
	for _, stop := range []string{" — ", " -- ", "; "} {
		clause, _, _ := strings.Cut(sentence, stop)
		stems := terms.Of(clause)
		if kind, _ := proseGuard(stems, stems); kind != "" {
			sentence = clause
		}
	}
	return terms.Of(sentence)
}

// NewWaivers returns the switches that the old version never used, and the leave to act unasked that it did not give.
func NewWaivers(known, fresh []profile.Fact) []profile.Fact {
	added := profile.Without(profile.OfKind(fresh, waiverSwitch), known)
	var topics [][]string
	old := profile.OfKind(known, waiverUnasked)
	for _, waiver := range old[:min(len(old), maxReworded)] {
		topics = append(topics, terms.TopicOf(terms.Of(waiver.Text)))
	}
	before := countGuards(old)
	for _, waiver := range profile.OfKind(fresh, waiverUnasked) {
		topic := terms.TopicOf(terms.Of(waiver.Text))
		isKnown := func(other []string) bool {
			return max(terms.Coverage(topic, other), terms.Coverage(other, topic)) >= rewordedCoverage
		}
		if before[keyOf(waiver)] == 0 && !slices.ContainsFunc(topics, isKnown) {
			added = append(added, waiver)
		}
	}
	return added
}
