package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// aliases are other tools' names for our rules: skillplumb's codes and Magpie's categories. Where
// a name covers only part of a rule, "rule.option" is the switch for that part.
var aliases = map[string][]string{
	"E01": {"missing-skill-file", "unreadable-skill.access"},
	"E02": {"unreadable-skill.encoding"},
	"E03": {"missing-frontmatter"},
	"E04": {"invalid-yaml", "non-flat-frontmatter"},
	"E05": {"duplicate-key"},
	"E06": {"missing-name", "invalid-name", "name-mismatch"},
	"E07": {"missing-description"},
	"E08": {"description-too-long"},
	"E09": {"broken-link"},
	"E10": {"escaping-link"},
	"W01": {"unknown-key"},
	"W02": {"body-too-long"},
	"W03": {"empty-body"},
	"W04": {"duplicate-description"},

	"principle_compliance": {
		"action-inventory", "sibling-contrast", "chain-handoff", "parenthetical-rationale", "criteria-source",
	},
	"trigger_preservation": {"dropped-trigger"},
}

// ignore returns the changes that turn off a rule, a family or an alias.
func ignore(name string) ([]change, error) {
	name = strings.TrimSpace(name)
	targets, isAlias := aliases[name]
	if !isAlias && name != "" {
		targets = []string{name}
	}
	var changes []change
	for _, target := range targets {
		option := ""
		if isAlias {
			target, option, _ = strings.Cut(target, ".")
		}
		selected, err := rules.Select(target)
		if err != nil {
			return nil, unknownIgnore(name, err)
		}
		for _, rule := range selected {
			if option == "" {
				changes = append(changes, change{rule: rule, severity: new(diag.Off)})
			} else {
				changes = append(changes, change{rule: rule, options: map[string]any{option: false}})
			}
		}
	}
	return changes, nil
}

// unknownIgnore widens the catalogue's suggestion to families and aliases.
func unknownIgnore(name string, fromCatalogue error) error {
	others := slices.Sorted(maps.Keys(aliases))
	for _, rule := range rules.All() {
		others = append(others, rule.Family)
	}
	if nearest := near.Word(name, others); nearest != "" {
		return fmt.Errorf("unknown rule %s; did you mean %s?", diag.Quote(name), nearest)
	}
	return fromCatalogue
}
