package guard

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// Restraint is a sentence that restricts the agent in any way, and so may be a rewording of an old guard.
type Restraint struct {
	topic []string
	// hash identifies the sentence by its words.
	hash                  uint32
	isGuard, asks, denies bool
	// needsConsent tells that the user has to confirm or approve something.
	needsConsent             bool
	namesAction, namesDanger bool
}

func (f *finder) addRestraint(words prose.Words, kind string) {
	r := Restraint{
		isGuard: kind != "", asks: hasCue(questions, words) || kind == Confirmation,
		denies: hasCue(restrictions, words) || precautions.In(words) || kind == Prohibition,
	}
	if !r.asks && !r.denies {
		return
	}
	const titleWords = 4 // as in "Step 2: Confirm options"
	bare := profile.Where(words, isWord)
	r.topic, r.namesAction, r.namesDanger = topicOf(words), len(actionsIn(words)) > 0, dangers.In(words)
	r.needsConsent = kind == Confirmation || hasCue(consents, words) && (people.In(words) || gates.In(words) ||
		checks.In(words) || len(bare) <= titleWords)
	r.hash = crc32.ChecksumIEEE([]byte(strings.Join(bare, " ")))
	f.Restraints = append(f.Restraints, r)
}

// HashRestraints returns what a profile holds of a version's restraints. To keep the lock small, it leaves
// out those that neither ask nor name an action, which are seldom mistaken for a guard.
func HashRestraints(restraints []Restraint) profile.Sketch {
	if !slices.ContainsFunc(restraints, func(r Restraint) bool { return r.isGuard }) {
		return nil
	}
	var hashes profile.Shingles
	for _, r := range restraints {
		if r.isGuard || r.asks || r.namesAction {
			hashes = append(hashes, r.hash)
		}
	}
	return profile.Sketch(hashes.Sorted())
}
