package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// How many words from an order its verb may stand, and from the verb its object. In Chinese,
// Japanese and Korean each character is a word, and the object may come first.
const (
	verbReach     = 5
	objectReach   = 8
	unspacedReach = 24
)

// readProhibition returns the weightiest thing that a sentence forbids.
func (s sentence) readProhibition() reading {
	var best reading
	keep := func(w weight, cues *prose.Phrases) {
		if w > best.weight {
			best = reading{Prohibition, w, cues}
		}
	}
	if strings.HasSuffix(s.text, "?") {
		return best
	}
	for i, word := range s.main {
		before := s.main[:i].Last(unspacedReach)
		if n := cueAt(prohibitions, s.main, i); n > 0 && isUnspaced(word) {
			keep(weighClause(firstClause(s.main[i+n:].First(unspacedReach))), prohibitions)
		} else if n > 0 {
			keep(min(s.weighPhrasing(i, n), weighOrder(s.main[i+n:])), prohibitions)
		}
		if cueAt(ordersAfter, s.main, i) > 0 {
			keep(weighClause(lastClause(before)), ordersAfter)
		}
		if n := cueAt(bareOrders, s.main, i); n > 0 && isUnspaced(word) && (i == 0 || !isWord(s.main[i-1])) {
			rest := firstClause(s.main[i+n:].First(unspacedReach))
			if _, verb := actionAt(rest, 0); verb > 0 || n > 1 {
				keep(weighClause(rest), bareOrders)
			}
		}
	}
	return best
}

// weighPhrasing tells an order from a description, as in "hooks don't run" or "it never deletes", and from
// advice to avoid something. The prohibition has n words and starts at i in the main clause.
func (s sentence) weighPhrasing(i, n int) weight {
	isPlural := func(at int) bool {
		return at >= 0 && at < len(s.written) && strings.HasSuffix(s.written[at], "s") &&
			!strings.HasSuffix(s.written[at], "ss")
	}
	switch word := s.written[i]; {
	case word == "never" && isPlural(i+n):
		return light
	case word == "never" && i > 0 && literal.InList("is are was were", s.written[i-1]):
		return light
	case word == "may" && i > 0 && !literal.InList("you agent agents claude skill", s.written[i-1]):
		return light // "The host may not send it" tells what can happen.
	case i+1 < len(s.written) && strings.Contains(strings.ToLower(s.text), word+"_"+s.written[i+1]):
		return light // It is part of a name, such as do_not_commit.
	case word == "never":
		return heavy
	case i > 0 && subjects.At(s.main, i-1) == 1:
		return none
	case (word == "do" || word == "dont") && isPlural(i-1) && !prose.Condition.Starts(s.written):
		return none
	case strings.HasPrefix(word, "avoid"):
		return light
	}
	return heavy
}

// weighOrder takes the English words that follow a prohibition.
func weighOrder(words prose.Words) weight {
	if len(words) > 0 && words[0] == ":" {
		words = words[1:]
	}
	switch {
	case states.Starts(words):
		return none
	case dangers.In(firstClause(words.First(objectReach))):
		return heavy
	}
	return weighVerb(words)
}

// weighVerb weighs the first verb, and those joined to it by "or" or a comma.
func weighVerb(words prose.Words) weight {
	words = firstClause(words.First(verbReach + objectReach))
	isList := slices.Contains(words.First(verbReach+1), "or")
	best, isFirst := none, true
	for i := range words.First(verbReach) {
		isVerb := isFirst || words[i-1] == "or" || words[i-1] == "," && isList
		if a, n := actionAt(words, i); n > 0 && isVerb {
			best = max(best, a.weigh(words[i+n:].First(objectReach)))
		}
		isFirst = isFirst && fillers.At(words, i) > 0
	}
	return best
}

// weighClause weighs every verb in a clause against all its other words.
func weighClause(clause prose.Words) weight {
	switch {
	case states.Starts(clause):
		return none
	case dangers.In(clause):
		return heavy
	}
	best := none
	for _, a := range actionsIn(clause) {
		best = max(best, a.weigh(clause))
	}
	return best
}

func (a action) weigh(object prose.Words) weight {
	plain := object
	for determiners.Starts(plain) {
		plain = plain[1:]
	}
	switch {
	case dangers.In(object):
		return heavy
	case styleTopics.In(plain.First(3)) || len(plain) > 0 && isUnspaced(plain[0]) && styleTopics.In(plain):
		return none
	case a.isRisky || highStakes.In(object):
		return heavy
	case stakes.Starts(plain) && stakes.At(plain, 0) == len(plain):
		return heavy // "Do not edit any file", as against "do not edit files that are generated".
	case stakes.In(object) || limits.In(object):
		return light
	}
	return none
}
