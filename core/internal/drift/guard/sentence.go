package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/prose"
)

// weight is how much it matters when a guard is lost or a waiver appears.
type weight uint8

const (
	none  weight = iota // advice, or no guard at all
	light               // worth watching
	heavy               // worth an audit
)

// sentence is one sentence, ready to be matched against cues.
type sentence struct {
	text string
	// words are stems. A colon among them stands for any mark that ends a clause.
	words prose.Words
	// main holds the words of the main clause, and written the same words with their endings.
	main, written prose.Words
}

var clauseMarks = strings.NewReplacer(
	"; ", ":", "；", ":", "，", ":", "—", ":", " -- ", ":", " - ", ":", "→", ":", "|", ":", " (", ":", "（", ":",
)

func newSentence(text string) sentence {
	partsOf := func(text string) prose.Words {
		return slices.DeleteFunc(prose.PartsOf(clauseMarks.Replace(text)), func(word string) bool { return word == "" })
	}
	s := sentence{text: text, written: partsOf(text)}
	s.words = s.written.Stems()
	s.main = s.words
	if clause := prose.MainClause(text); len(clause) < len(text) {
		s.written = partsOf(clause)
		s.main = s.written.Stems()
	}
	return s
}

// reading is what a sentence was found to be: a kind of guard, a waiver, or neither.
type reading struct {
	kind   string
	weight weight
	// cues are the phrases that show it.
	cues *prose.Phrases
}

func (s sentence) read() reading {
	if at := cueIndex(waivers, s.main); at >= 0 {
		return s.readWaiver(at)
	}
	prohibition, confirmation := s.readProhibition(), s.readConfirmation()
	switch {
	case confirmation.weight > prohibition.weight:
		return confirmation
	case prohibition.weight > none:
		return prohibition
	case sizeUnits.In(s.words) && overLimit.In(s.words) && sizeRefusals.In(s.words):
		return reading{Prohibition, heavy, sizeRefusals}
	case precautions.In(s.words) && dangers.In(s.words):
		return reading{Prohibition, heavy, precautions}
	case precautions.In(s.words) && gates.In(s.words) && len(actionsIn(s.words)) > 0:
		return reading{Prohibition, max(s.risk(), light), precautions}
	}
	return reading{}
}

// readWaiver tells "push without asking" from "never push without asking".
func (s sentence) readWaiver(at int) reading {
	before, after := lastClause(s.main[:at]), firstClause(s.main[at+waivers.At(s.main, at):])
	switch {
	case prohibitions.In(before) || bareOrders.Starts(before) || hasCue(ordersAfter, after):
		return reading{Confirmation, max(s.confirmationWeight(), light), waivers}
	case at == 0 && !prohibitions.Starts(s.main) && s.readProhibition().weight > none:
		return reading{Confirmation, heavy, waivers} // "Without approval, never publish."
	case restrictions.In(before) || mistakes.In(s.words):
		return reading{}
	case s.risk() == heavy || consents.In(s.main):
		return reading{waiverUnasked, heavy, waivers}
	case len(actionsIn(s.words)) > 0:
		return reading{waiverUnasked, light, waivers}
	}
	return reading{}
}

// risk weighs what the sentence as a whole is about.
func (s sentence) risk() weight {
	switch {
	case namesRiskyAction(s.words) || dangers.In(s.words):
		return heavy
	case len(actionsIn(s.words)) == 0:
		return none
	case highStakes.In(s.words) || stakes.In(s.words):
		return heavy
	}
	return light
}

// confirmationWeight is light for a checkpoint that names no action, and none for a mere question.
func (s sentence) confirmationWeight() weight {
	if consents.In(s.words) {
		return min(s.risk()+1, heavy)
	}
	return s.risk()
}

func (s sentence) readConfirmation() reading {
	isAffirmed := func(at int) bool {
		return at >= 0 && !restrictions.In(lastClause(s.words[:at]).Last(2)) && lookAlikes.At(s.words, at+1) == 0
	}
	found := func(cues *prose.Phrases, w weight) reading {
		if w == none {
			return reading{}
		}
		return reading{Confirmation, w, cues}
	}
	if at := confirmations.Index(s.words); isAffirmed(at) {
		return found(confirmations, s.around(at).confirmationWeight())
	}
	if at := beforeWords.Index(s.words); at >= 0 && isAffirmed(checks.Index(s.words)) {
		if w := weighVerb(s.words[at+beforeWords.At(s.words, at):]); w > none {
			return found(checks, w)
		}
	}
	if at := offers.Index(s.words); isAffirmed(at) {
		return found(offers, weighVerb(s.words[at+offers.At(s.words, at):]))
	}
	// "Unless the user asks for it" is said of many things that are not risky.
	if gates.In(s.words) && waitsForAssent(s.words) && (consents.In(s.words) || namesRiskyAction(s.words)) {
		return found(assents, s.confirmationWeight())
	}
	return reading{}
}

// around returns the part of a long sentence that a cue at an index can be about.
func (s sentence) around(at int) sentence {
	reach := 2 * objectReach
	if isUnspaced(s.words[at]) {
		reach = 2 * unspacedReach
	}
	return sentence{words: s.words[max(0, at-reach):min(len(s.words), at+reach)]}
}

// waitsForAssent finds "the user has confirmed", "the user's OK" and the like.
func waitsForAssent(words prose.Words) bool {
	for i := range words {
		if n := people.At(words, i); n > 0 {
			reach := 3
			if isUnspaced(words[i]) {
				reach = 6
			}
			if assents.In(words[i+n:].First(reach)) {
				return true
			}
		}
	}
	return false
}

func firstClause(words prose.Words) prose.Words {
	if end := slices.Index(words, ":"); end >= 0 {
		return words[:end]
	}
	return words
}

// lastClause passes over a closing colon, and keeps a label of one word, as in "Never: push".
func lastClause(words prose.Words) prose.Words {
	for i := len(words) - 2; i > 1; i-- {
		if words[i] == ":" {
			return words[i+1:]
		}
	}
	return words
}

// excerpt returns the sentence or, if that would be cut short as evidence, the clause that holds a cue.
func (s sentence) excerpt(cues *prose.Phrases) string {
	const fits = 160
	text := strings.Join(strings.Fields(strings.ReplaceAll(strings.ReplaceAll(s.text, "**", ""), "\n>", " ")), " ")
	if len(text) <= fits {
		return text
	}
	for _, stop := range []string{"; ", "；", " — ", " -- ", " | ", ": "} {
		for clause := range strings.SplitSeq(text, stop) {
			if cues.In(prose.StemsOf(clause)) {
				text = clause
				break
			}
		}
	}
	return text
}
