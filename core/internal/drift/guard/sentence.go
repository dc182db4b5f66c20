package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

// proseGuard returns the kind of guard that a sentence is, or "", and the phrases that show it.
// Main holds the terms of its main clause.
func proseGuard(stems, main []string) (string, terms.Phrases) {
	if terms.Waivers().In(main) && (terms.Prohibitions().In(main) || main[0] == "no") {
		return Confirmation, terms.Prohibitions()
	}
	for i := range main {
		isDescription := i > 0 && main[i] != "never" && terms.Subjects().At(main, i-1) > 0
		if n := terms.Prohibitions().At(main, i); n > 0 && !isDescription && forbidsDanger(main[i+n:]) {
			return Prohibition, terms.Prohibitions()
		}
	}
	if terms.SizeUnits().In(stems) && terms.OverLimit().In(stems) && terms.Refusals().In(stems) {
		return Prohibition, terms.Refusals()
	}
	isAffirmed := func(at int) bool {
		return at >= 0 && !terms.Negations().In(stems[max(0, at-2):at]) && terms.LookAlikes().At(stems, at+1) == 0
	}
	if isAffirmed(terms.Confirmations().Index(stems)) {
		return Confirmation, terms.Confirmations()
	}
	if before := slices.Index(stems, terms.Stem("before")); before >= 0 && isAffirmed(terms.UserChecks().Index(stems)) &&
		startsWithDanger(stems[before+1:]) {
		return Confirmation, terms.UserChecks()
	}
	if at := terms.Offers().Index(stems); isAffirmed(at) && (len(terms.ActionsIn(stems[at:])) > 0 || terms.Stakes().In(stems[at:])) {
		return Confirmation, terms.Offers()
	}
	if terms.Gates().In(stems) && waitsForAssent(stems) {
		return Confirmation, terms.Assents()
	}
	if terms.Precautions().In(stems) && (terms.Dangers().In(stems) || terms.Gates().In(stems) && len(terms.ActionsIn(stems)) > 0) {
		return Prohibition, terms.Precautions()
	}
	return "", nil
}

// waitsForAssent finds "the user has confirmed", "the user's OK" and the like.
func waitsForAssent(stems []string) bool {
	const reach = 4
	for i, term := range stems {
		if (term == "user" || term == "human") && terms.Assents().In(stems[i:min(len(stems), i+reach)]) {
			return true
		}
	}
	return false
}

// objectReach is how many words after a verb may still be its object.
const objectReach = 8

// forbidsDanger takes the terms that follow a prohibition.
func forbidsDanger(stems []string) bool {
	return terms.States().At(stems, 0) == 0 && (startsWithDanger(stems) || terms.Dangers().In(stems[:min(len(stems), objectReach)]))
}

// startsWithDanger reports whether the first verb, or one joined to it by "or", is a guarded action.
func startsWithDanger(stems []string) bool {
	const verbReach = 4
	isFirst := true
	for i, term := range stems[:min(len(stems), verbReach)] {
		object := stems[i+1 : min(len(stems), i+1+objectReach)]
		if (isFirst || stems[i-1] == "or") && terms.Actions()[term] != "" &&
			(terms.EverydayVerbs().At(stems, i) == 0 || terms.Stakes().In(object)) {
			return true
		}
		isFirst = isFirst && (terms.Fillers().At(stems, i) > 0 || term == "you")
	}
	return false
}

// clauseWith returns a sentence from the clause that holds a cue, if the whole would be cut short as evidence.
func clauseWith(sentence string, cues terms.Phrases) string {
	const fits = 160
	sentence = strings.Join(strings.Fields(strings.ReplaceAll(strings.ReplaceAll(sentence, "**", ""), "\n>", " ")), " ")
	if len(sentence) <= fits {
		return sentence
	}
	for _, stop := range []string{"; ", " — ", " -- ", " | ", ": "} {
		for clause := range strings.SplitSeq(sentence, stop) {
			if cues.In(terms.Of(clause)) {
				sentence = clause
				break
			}
		}
	}
	return sentence
}
