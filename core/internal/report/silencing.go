package report

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// silencing says what kept findings out of a check, in clauses that are not yet safe to print.
func silencing(result *lint.Result) []string {
	var notes []string
	if result.Config != nil {
		notes = append(notes, configNote(result.Config))
	}
	return notes
}

func configNote(effect *lint.ConfigEffect) string {
	var deeds []string
	if effect.Excluded > 0 {
		deeds = append(deeds, "excludes "+diag.Count(effect.Excluded, "path"))
	}
	if len(effect.Silenced) > 0 {
		deeds = append(deeds, "silences "+safetyRules(effect.Silenced))
	}
	if len(deeds) == 0 {
		return "read " + effect.Path
	}
	return "read " + effect.Path + ", which " + strings.Join(deeds, " and ")
}

func safetyRules(names []string) string {
	return diag.Count(len(names), "safety rule") + ": " + strings.Join(names, ", ")
}
