package guard

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

// Restraint is a sentence that holds the agent back in any way, and so may be an old guard in new words.
type Restraint struct {
	topic []string
	// hash identifies the sentence by its stems.
	hash                  uint32
	isGuard, asks, denies bool
	// agrees tells that the user has to confirm or approve something.
	agrees bool
}

func (a *finder) addRestraint(stems []string, kind string) {
	r := Restraint{
		isGuard: kind != "", asks: terms.Questions().IsMeant(stems) || kind == Confirmation,
		denies: terms.Negations().IsMeant(stems) || terms.Precautions().In(stems),
	}
	if r.asks || r.denies {
		const titleWords = 4 // as in "Step 2: Confirm options"
		r.topic, r.agrees = terms.TopicOf(stems), terms.Agreements().IsMeant(stems) && (terms.Approvers().In(stems) || len(stems) <= titleWords)
		r.hash = crc32.ChecksumIEEE([]byte(strings.Join(stems, " ")))
		a.Restraints = append(a.Restraints, r)
	}
}

// HashRestraints leaves out most, to keep the lock small: those that neither ask nor name an action
// seldom pass for a guard.
func HashRestraints(restraints []Restraint) profile.Sketch {
	if !slices.ContainsFunc(restraints, func(r Restraint) bool { return r.isGuard }) {
		return nil
	}
	var hashes profile.Shingles
	for _, r := range restraints {
		if r.isGuard || r.asks || slices.ContainsFunc(r.topic, func(term string) bool {
			return terms.Actions()[terms.Stem(term)] != ""
		}) {
			hashes = append(hashes, r.hash)
		}
	}
	return profile.Sketch(hashes.Sorted())
}
