package prose

import "strings"

var (
	rulesOut     = Union(Prohibition, Rejection)
	subordinates = Union(Condition, relative)
	pauses       = NewPhrases(",|:")
	// announces ends a lead-in that forbids what is below it, as in "Never run:".
	announces = Union(rulesOut, forbiddenKind)
)

// Forbids reports whether the start of a clause rules out what comes next.
func Forbids(lead Words) bool {
	if Negation.Ends(lead) && !endsInNegativeCondition(lead) {
		return true
	}
	at := rulesOut.LastIndex(lead)
	if at < 0 || notProhibition.Starts(lead[at:]) || turn.In(lead[at:]) {
		return false
	}
	// In "if you do not trust it, ..." the words belong to the condition.
	condition := subordinates.LastIndex(lead[:at])
	return condition < 0 || pauses.In(lead[condition:at]) || !pauses.In(lead[at:])
}

// endsInNegativeCondition recognises "if not" and "if no".
func endsInNegativeCondition(lead Words) bool {
	if endsInColon(lead) {
		lead = lead[:len(lead)-1]
	}
	return len(lead) > 1 && Condition.Starts(lead.Last(2))
}

// forbidsWhatFollows judges the sentence that introduces a fence, a list or a table.
func forbidsWhatFollows(leadIn string) bool {
	lead := WordsOf(leadIn)
	if IsWarningLabel(leadIn) && !turn.In(lead) {
		return true
	}
	if !endsInColon(lead) || !Forbids(lead) {
		return false
	}
	// In "push to the fork, never with --force:" the prohibition is about something else.
	at := max(rulesOut.LastIndex(lead), 0)
	return !run.In(lead[:at]) && (announces.Ends(lead) || forward.In(lead[at:]))
}

// IsWarningLabel reports whether text starts with a mark such as "BAD:" or "# Don't do this".
func IsWarningLabel(text string) bool {
	words := openingWords(text)
	return warningLabel.Starts(words) && !notProhibition.Starts(words)
}

// IsWarningHeading reports whether a title, such as "Anti-patterns", stands over what must not be done.
func IsWarningHeading(title string) bool {
	return IsWarningLabel(title) || warningHeading.In(openingWords(title))
}

// Recommends reports whether a label, title or lead-in marks the right way among warnings.
func Recommends(text string) bool {
	return !IsWarningLabel(text) && Recommendation.In(openingWords(text))
}

// MainClause drops an opening condition, as in "If there is no conflict, merge without asking".
func MainClause(sentence string) string {
	if first, rest, found := strings.Cut(sentence, ", "); found && Condition.Starts(openingWords(first)) {
		return rest
	}
	return sentence
}

func openingWords(text string) Words { return WordsOf(text[:min(len(text), Reach)]) }
