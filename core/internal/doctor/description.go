package doctor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/secret"
)

var (
	// placeholderWords stand in for a description that is still to be written.
	placeholderWords = []string{"todo", "tbd", "fixme", "xxx", "wip", "placeholder", "description"}
	// templateOpenings start the descriptions that scaffolding tools leave behind.
	templateOpenings = []string{
		"lorem ipsum", "replace with description", "a brief description of what", "brief description of what",
		"description of what this skill does", "a clear description of what", "what this skill does and when",
		"your description here",
	}
)

// descriptionNotes notes a description from which a model cannot tell when to use the skill.
func descriptionNotes(s *skill) []Reason {
	if s.unit == nil || hosts.Text(s.unit, "when_to_use") != "" {
		return nil
	}
	description := hosts.Text(s.unit, "description")
	if description == "" || !isUninformative(description, s.name()) {
		return nil
	}
	const shownLength = 40
	return []Reason{{
		Cause: causeDescription, Status: Limited, Path: s.unit.Main.Shown(),
		Message: "the description is " + diag.Quote(diag.Shorten(secret.Redact(description), shownLength)) +
			", so the model cannot tell when to use the skill",
		Suggestion: "say what the skill does and when to use it",
	}}
}

func isUninformative(description, name string) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	lower := strings.TrimLeftFunc(strings.ToLower(description), isSeparator)
	words := strings.FieldsFunc(lower, isSeparator)
	if len(words) == 0 || slices.Equal(words, strings.FieldsFunc(strings.ToLower(name), isSeparator)) {
		return true
	}
	// "TODO: write this" and "TODO write this" are placeholders, and "Todo lists for a team" is not.
	rest := lower[len(words[0]):]
	isPlaceholder := slices.Contains(placeholderWords, words[0]) && (len(words) == 1 || words[0] != "description" &&
		(strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " - ") ||
			slices.Contains([]string{"write", "add", "fill", "describe"}, words[1])))
	isSlot := strings.HasPrefix(description, "<") && strings.Index(description, ">") == len(description)-1 ||
		strings.HasPrefix(description, "{{") && strings.Index(description, "}}") == len(description)-len("}}")
	return isPlaceholder || isSlot ||
		slices.ContainsFunc(templateOpenings, func(opening string) bool { return strings.HasPrefix(lower, opening) })
}
