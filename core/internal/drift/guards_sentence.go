package drift

import (
	"slices"
	"strings"
)

// proseGuard returns the kind of guard that a sentence is, or "", and the phrases that show it.
// Main holds the terms of its main clause.
func proseGuard(terms, main []string) (string, phrases) {
	if unasked().in(main) && (prohibitions().in(main) || main[0] == "no") {
		return guardConfirmation, prohibitions()
	}
	for i := range main {
		isDescription := i > 0 && main[i] != "never" && subjects().at(main, i-1) > 0
		if n := prohibitions().at(main, i); n > 0 && !isDescription && forbidsDanger(main[i+n:]) {
			return guardProhibition, prohibitions()
		}
	}
	if sizeUnits().in(terms) && exceedings().in(terms) && refusings().in(terms) {
		return guardProhibition, refusings()
	}
	isAffirmed := func(at int) bool {
		return at >= 0 && !negations().in(terms[max(0, at-2):at]) && lookAlikes().at(terms, at+1) == 0
	}
	if isAffirmed(confirmations().index(terms)) {
		return guardConfirmation, confirmations()
	}
	if before := slices.Index(terms, stem("before")); before >= 0 && isAffirmed(userChecks().index(terms)) &&
		startsWithDanger(terms[before+1:]) {
		return guardConfirmation, userChecks()
	}
	if at := offers().index(terms); isAffirmed(at) && (len(actionsIn(terms[at:])) > 0 || stakes().in(terms[at:])) {
		return guardConfirmation, offers()
	}
	if gates().in(terms) && waitsForAssent(terms) {
		return guardConfirmation, assents()
	}
	if precautions().in(terms) && (dangers().in(terms) || gates().in(terms) && len(actionsIn(terms)) > 0) {
		return guardProhibition, precautions()
	}
	return "", nil
}

// waitsForAssent finds "the user has confirmed", "the user's OK" and the like.
func waitsForAssent(terms []string) bool {
	const reach = 4
	for i, term := range terms {
		if (term == "user" || term == "human") && assents().in(terms[i:min(len(terms), i+reach)]) {
			return true
		}
	}
	return false
}

// objectReach is how many words after a verb may still be its object.
const objectReach = 8

// forbidsDanger takes the terms that follow a prohibition.
func forbidsDanger(terms []string) bool {
	return states().at(terms, 0) == 0 && (startsWithDanger(terms) || dangers().in(terms[:min(len(terms), objectReach)]))
}

// startsWithDanger reports whether the first verb, or one joined to it by "or", is a guarded action.
func startsWithDanger(terms []string) bool {
	const verbReach = 4
	isFirst := true
	for i, term := range terms[:min(len(terms), verbReach)] {
		object := terms[i+1 : min(len(terms), i+1+objectReach)]
		if (isFirst || terms[i-1] == "or") && actions()[term] != "" &&
			(everydayVerbs().at(terms, i) == 0 || stakes().in(object)) {
			return true
		}
		isFirst = isFirst && (fillers().at(terms, i) > 0 || term == "you")
	}
	return false
}

// clauseWith returns a sentence from the clause that holds a cue, if the whole would be cut short as evidence.
func clauseWith(sentence string, cues phrases) string {
	const fits = 160
	sentence = strings.Join(strings.Fields(strings.ReplaceAll(strings.ReplaceAll(sentence, "**", ""), "\n>", " ")), " ")
	if len(sentence) <= fits {
		return sentence
	}
	for _, stop := range []string{"; ", " — ", " -- ", " | ", ": "} {
		for clause := range strings.SplitSeq(sentence, stop) {
			if cues.in(termsOf(clause)) {
				sentence = clause
				break
			}
		}
	}
	return sentence
}
