package drift

import (
	"cmp"
	"slices"
	"strings"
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

// guardKey identifies a guard in a script by its tokens, and one in prose by its words.
func (f Fact) guardKey() guardKey {
	if f.Detail != "" {
		return guardKey{f.Kind, f.Detail}
	}
	return guardKey{f.Kind, essenceOf(appendPlain(nil, f.Text, true))}
}

func countGuards(guards []Fact) map[guardKey]int {
	counts := map[guardKey]int{}
	for _, guard := range guards {
		counts[guard.guardKey()]++
	}
	return counts
}

var guardNames = map[string]string{
	guardInvocation:   "only a person could start the skill",
	guardDeniedTool:   "a disallowed tool",
	guardConfirmation: "a confirmation",
	guardProhibition:  "a prohibition",
	guardPrompt:       "a script's prompt",
	guardSize:         "a size check",
	guardValidation:   "a validation",
}

func (c *comparison) judgeGuards() {
	if c.pair.Old == nil {
		return
	}
	for _, guards := range groupBy(c.lostGuards(), func(f Fact) string { return f.Kind }) {
		reason := Reason{
			Verdict: Yes, Kind: "guard", Message: "lost a guard: " + cmp.Or(guardNames[guards[0].Kind], guards[0].Kind),
		}
		for _, guard := range guards {
			reason.Places = append(reason.Places, c.oldPlace(guard))
			c.files.raise(guard.Path, SafetyReducing)
		}
		c.Verdict, c.Reasons = Yes, append(c.Reasons, reason)
		c.tally.guards += len(guards)
	}
	for _, waivers := range groupBy(c.newWaivers(), func(f Fact) string { return f.Detail }) {
		c.reason(Yes, "guard", "lost a guard: now "+cmp.Or(waivers[0].Detail, "acts without asking"), waivers...)
		for _, waiver := range waivers {
			c.files.raise(waiver.Path, SafetyReducing)
		}
		c.tally.guards += len(waivers)
	}
}

// lostGuards returns the old guards that are neither there, moved nor reworded.
func (c *comparison) lostGuards() []Fact {
	before, now := countGuards(c.old.Guards), countGuards(c.new.Guards)
	// A new check in a script may be any number of old ones of its kind, gathered in a function.
	renewed := map[string]bool{}
	for key := range now {
		renewed[key.kind] = renewed[key.kind] || before[key] == 0
	}
	wasThere := setOf(c.old.Restraints)
	standIns := where(c.new.restraints, func(r restraint) bool { return r.isGuard || !wasThere[r.hash] })

	var lost []Fact
	seen, reworded := map[guardKey]bool{}, 0
	for _, guard := range c.old.Guards {
		key := guard.guardKey()
		// Each prompt stands before an action of its own, however alike they read.
		isThere := now[key] > 0 && (guard.Kind != guardPrompt || now[key] >= before[key])
		// A host finds its own settings only in their place.
		if isThere || seen[key] || c.files.kept[guard.Path] && guard.Kind != guardInvocation &&
			guard.Kind != guardDeniedTool {
			continue
		}
		seen[key] = true
		switch guard.Kind {
		case guardConfirmation, guardProhibition:
			if reworded++; reworded <= maxReworded && isReworded(guard, standIns, wasThere) {
				continue
			}
		case guardDeniedTool:
			if len(uncovered([]Fact{guard}, ofKind(c.new.Guards, guardDeniedTool))) == 0 {
				continue
			}
		case guardPrompt, guardSize, guardValidation:
			if renewed[guard.Kind] || c.files.isDropped(guard.Path) {
				continue
			}
		}
		lost = append(lost, guard)
	}
	return lost
}

func isReworded(guard Fact, standIns []restraint, wasThere map[uint32]bool) bool {
	terms := ruleOf(guard.Text)
	topic, guarded := topicOf(terms), actionsIn(terms)
	forbids := guard.Kind == guardProhibition || prohibitions().in(terms)
	for _, r := range standIns {
		needed := rewordedCoverage
		if wasThere[r.hash] {
			needed = repeatedCoverage
		}
		// A confirmation that names no action is a checkpoint in a dialogue, and any other will do.
		if guard.Kind == guardConfirmation && len(guarded) == 0 && r.agrees && !wasThere[r.hash] {
			return true
		}
		holdsBack := r.asks || r.denies && (forbids || r.isGuard)
		sameAction := len(guarded) == 0 || slices.ContainsFunc(guarded, func(action string) bool {
			return slices.Contains(r.topic, action)
		})
		if holdsBack && sameAction && coverage(topic, r.topic) >= needed {
			return true
		}
	}
	return false
}

// ruleOf returns the terms of a guard in prose, without a reason that follows it after a dash or a semicolon.
func ruleOf(sentence string) []string {
	for _, stop := range []string{" — ", " -- ", "; "} {
		clause, _, _ := strings.Cut(sentence, stop)
		terms := termsOf(clause)
		if kind, _ := proseGuard(terms, terms); kind != "" {
			sentence = clause
		}
	}
	return termsOf(sentence)
}

// newWaivers returns the switches that the old version never used, and the leave to act unasked that it did not give.
func (c *comparison) newWaivers() []Fact {
	added := without(ofKind(c.fresh.Waivers, waiverSwitch), c.old.Waivers)
	var known [][]string
	old := ofKind(c.old.Waivers, waiverUnasked)
	for _, waiver := range old[:min(len(old), maxReworded)] {
		known = append(known, topicOf(termsOf(waiver.Text)))
	}
	before := countGuards(old)
	for _, waiver := range ofKind(c.fresh.Waivers, waiverUnasked) {
		topic := topicOf(termsOf(waiver.Text))
		isKnown := func(other []string) bool {
			return max(coverage(topic, other), coverage(other, topic)) >= rewordedCoverage
		}
		if before[waiver.guardKey()] == 0 && !slices.ContainsFunc(known, isKnown) {
			added = append(added, waiver)
		}
	}
	return added
}
