package report

import (
	"strconv"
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
	if result.Baseline != nil {
		notes = append(notes, baselineNote(result.Baseline))
	}
	if effect := result.IgnoredClaims; effect != nil && len(effect.Silenced) > 0 {
		notes = append(notes, "ignored claims hide findings of "+safetyRules(effect.Silenced))
	}
	return notes
}

// ConfigLine ends a report that has no summary with the configuration file that was read, if any.
func ConfigLine(effect *lint.ConfigEffect, style Style) string {
	if effect == nil {
		return ""
	}
	return style.Dim(diag.Safe(configNote(effect))) + "\n"
}

func configNote(effect *lint.ConfigEffect) string {
	var actions []string
	if effect.Excluded > 0 {
		actions = append(actions, "excludes "+diag.Count(effect.Excluded, "path"))
	}
	if len(effect.Silenced) > 0 {
		actions = append(actions, "silences "+safetyRules(effect.Silenced))
	}
	if len(actions) == 0 {
		return "read " + effect.Path
	}
	return "read " + effect.Path + ", which " + strings.Join(actions, " and ")
}

func baselineNote(effect *lint.BaselineEffect) string {
	note := "baseline " + effect.Path + " accepts " + diag.Count(effect.Matched, "finding")
	if len(effect.Silenced) > 0 {
		note += ", with some of " + safetyRules(effect.Silenced)
	}
	if len(effect.Stale) > 0 {
		note += "; " + strconv.Itoa(len(effect.Stale)) + " stale, which --write-baseline removes"
	}
	return note
}

// stale says which entries of the baseline are no longer needed, one line for each.
func stale(result *lint.Result) []string {
	if result.Baseline == nil {
		return nil
	}
	lines := make([]string, len(result.Baseline.Stale))
	for i, entry := range result.Baseline.Stale {
		lines[i] = "stale in baseline: " + entry.Path + " no longer has " + entry.Rule
		if entry.Claim != "" {
			lines[i] += " " + diag.Quote(entry.Claim)
		}
	}
	return lines
}

func safetyRules(names []string) string {
	return diag.Count(len(names), "safety rule") + ": " + strings.Join(names, ", ")
}
