package drift

import (
	"hash/crc32"
	"slices"
	"strings"
)

// restraint is a sentence that holds the agent back in any way, and so may be an old guard in new words.
type restraint struct {
	topic []string
	// hash identifies the sentence by its terms.
	hash                  uint32
	isGuard, asks, denies bool
	// agrees tells that the user has to confirm or approve something.
	agrees bool
}

func (a *analysis) addRestraint(terms []string, kind string) {
	r := restraint{
		isGuard: kind != "", asks: askings().isMeant(terms) || kind == guardConfirmation,
		denies: negations().isMeant(terms) || precautions().in(terms),
	}
	if r.asks || r.denies {
		const titleWords = 4 // as in "Step 2: Confirm options"
		r.topic, r.agrees = topicOf(terms), agreements().isMeant(terms) && (agreers().in(terms) || len(terms) <= titleWords)
		r.hash = crc32.ChecksumIEEE([]byte(strings.Join(terms, " ")))
		a.restraints = append(a.restraints, r)
	}
}

// hashRestraints leaves out most, to keep the lock small: those that neither ask nor name an action
// seldom pass for a guard.
func hashRestraints(restraints []restraint) Sketch {
	if !slices.ContainsFunc(restraints, func(r restraint) bool { return r.isGuard }) {
		return nil
	}
	var hashes Shingles
	for _, r := range restraints {
		if r.isGuard || r.asks || slices.ContainsFunc(r.topic, func(term string) bool {
			return actions()[stem(term)] != ""
		}) {
			hashes = append(hashes, r.hash)
		}
	}
	return Sketch(hashes.sorted())
}
