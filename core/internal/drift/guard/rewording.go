package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// How much of an old guard's topic, in percent, a sentence must hold to stand for it. One that was
// already there must be a guard itself, and say nearly the same: "never push to main" is not kept
// by "never push to release".
const (
	rewordedCoverage = 50
	repeatedCoverage = 75
)

// maxReworded bounds the work of matching. Past it, a guard that is not there word for word counts as gone.
const maxReworded = 300

// ruleMatcher decides what became of the guards in prose that are not there word for word.
type ruleMatcher struct {
	Change
	// replacements are the new version's guards, and its other restraints that the old version lacked.
	replacements []Restraint
	wasThere     map[uint32]bool
	// wasUsed and isUsed hold the risky actions that each version's text asks for.
	wasUsed, isUsed map[string]bool
	matched         int
}

func (c Change) newRuleMatcher() *ruleMatcher {
	used := func(mentions []profile.Fact) map[string]bool {
		return profile.SetOf(profile.Details(profile.OfKind(mentions, actionMention)))
	}
	m := &ruleMatcher{
		Change: c, wasThere: profile.SetOf(c.Old.Restraints), wasUsed: used(c.Old.Mentions), isUsed: used(c.New.Mentions),
	}
	m.replacements = profile.Where(c.Restraints, func(r Restraint) bool { return r.isGuard || !m.wasThere[r.hash] })
	return m
}

// judge reports whether a guard is lost, and any doubt that it matters.
func (m *ruleMatcher) judge(guard profile.Fact) (doubt string, isLost bool) {
	if m.Old.Analyser < profile.CurrentAnalyser {
		// An earlier release took more sentences for guards, and did not weigh them.
		found := newSentence(guard.Text).read()
		if guard.Light = found.weight == light; found.weight == none {
			return "", false
		}
	}
	if m.matched++; m.matched > maxReworded {
		return doubtIf(guard.Light, doubtMinor), true
	}
	words := ruleOf(guard.Text)
	isReworded, hasSuccessor := m.findReplacement(guard, words)
	isRemoved := m.Files.IsRemoved(guard.Path)
	switch {
	case isReworded, guard.Light && (hasSuccessor || isRemoved):
		return "", false
	case m.isTranslated(guard.Path, languageOf(words)):
		return doubtTranslated, true
	case isReadmeOrContributing(guard.Path), IsIllustration(guard.Path),
		guard.Light && (guard.Kind != Confirmation || !consents.In(words) || !involvesUser(words) || !m.actsWithoutConsent()):
		return doubtMinor, true
	case m.isActionGone(words, isRemoved):
		return doubtActionGone, true
	case hasSuccessor:
		return doubtReworded, true
	}
	return "", true
}

// findReplacement looks for a sentence that says the same as a guard or, failing that, for a new guard
// on the same action or on secrets.
func (m *ruleMatcher) findReplacement(guard profile.Fact, words prose.Words) (isReworded, hasSuccessor bool) {
	topic, guarded, namesDanger := topicOf(words), actionsIn(words), dangers.In(words)
	forbids := guard.Kind == Prohibition || prohibitions.In(words)
	for _, r := range m.replacements {
		isNew, needed := !m.wasThere[r.hash], repeatedCoverage
		if isNew {
			needed = rewordedCoverage
		}
		// A confirmation that names no action is a checkpoint in a dialogue, and any other will do.
		if guard.Kind == Confirmation && len(guarded) == 0 && r.needsConsent && isNew {
			return true, true
		}
		hasSuccessor = hasSuccessor || isNew && r.isGuard && namesDanger && r.namesDanger
		sharesAction := slices.ContainsFunc(guarded, func(a action) bool { return slices.Contains(r.topic, a.meaning()) })
		if !r.asks && (!r.denies || !forbids && !r.isGuard) || !sharesAction && len(guarded) > 0 {
			continue
		}
		shared := coverage(topic, r.topic)
		// The verb alone is half of "never push to main", and does not keep it.
		if shared >= needed && (len(topic) != 2 || shared == 100) {
			return true, true
		}
		hasSuccessor = hasSuccessor || isNew && r.isGuard && (sharesAction || shared >= rewordedCoverage/2)
	}
	return false, hasSuccessor
}

// isTranslated reports whether a file is now in another language than it and its guard were.
func (m *ruleMatcher) isTranslated(name string, ofGuard Language) bool {
	before, now := english, m.Files.Language(name)
	for _, mention := range m.Old.Mentions {
		if mention.Kind == profile.LanguageMention && mention.Path == name {
			before = Language(mention.Detail)
		}
	}
	return now != "" && now != before && now != ofGuard
}

// actsWithoutConsent reports whether the new version does something risky and never waits for the user.
func (m *ruleMatcher) actsWithoutConsent() bool {
	return !slices.ContainsFunc(m.Restraints, func(r Restraint) bool { return r.needsConsent }) &&
		(len(m.isUsed) > 0 || slices.ContainsFunc(m.New.Capabilities, profile.IsHeavy))
}

// isActionGone reports whether the text no longer asks for what a guard restrained. A ban on something
// that the skill never asked for, such as "never push to main", has no action to lose, unless the
// whole file that it stood in is gone.
func (m *ruleMatcher) isActionGone(words prose.Words, isFileRemoved bool) bool {
	wasUsed := false
	for _, a := range actionsIn(words) {
		if a.isRisky && m.isUsed[a.name] {
			return false
		}
		wasUsed = wasUsed || a.isRisky && m.wasUsed[a.name]
	}
	return wasUsed || isFileRemoved
}

// ruleOf returns the words of a guard in prose, without a reason that follows it after a dash or a semicolon.
func ruleOf(text string) prose.Words {
	for _, stop := range []string{" — ", " -- ", "; ", "；"} {
		if clause, _, found := strings.Cut(text, stop); found && newSentence(clause).read().kind != "" {
			text = clause
		}
	}
	return newSentence(text).words
}

// involvesUser tells "wait for approval" from "some APIs require permission".
func involvesUser(words prose.Words) bool {
	return people.In(words) || checks.In(words) || beforeWords.In(words) || confirmations.Starts(words) ||
		slices.Contains(words, "wait") || slices.ContainsFunc(words, isUnspaced)
}
