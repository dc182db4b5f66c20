// Package rules is the catalogue: every rule that skillvet has, whichever preset turns it on.
package rules

import (
	"fmt"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/near"
	"github.com/skillvet/skillvet/core/internal/rules/collection"
	"github.com/skillvet/skillvet/core/internal/rules/host"
	"github.com/skillvet/skillvet/core/internal/rules/house"
	"github.com/skillvet/skillvet/core/internal/rules/installer"
	"github.com/skillvet/skillvet/core/internal/rules/instructions"
	"github.com/skillvet/skillvet/core/internal/rules/loading"
	"github.com/skillvet/skillvet/core/internal/rules/plugins"
	"github.com/skillvet/skillvet/core/internal/rules/references"
	"github.com/skillvet/skillvet/core/internal/rules/routing"
	"github.com/skillvet/skillvet/core/internal/rules/safety"
	"github.com/skillvet/skillvet/core/internal/rules/stale"
	"github.com/skillvet/skillvet/core/internal/rules/suppression"
	"github.com/skillvet/skillvet/core/internal/rules/template"
)

// All returns the rules in the order in which they are documented.
var All = sync.OnceValue(func() []*lint.Rule {
	return slices.Concat(
		family("loading", loading.Rules()),
		family("collection", collection.Rules()),
		family("plugins", plugins.Rules()),
		family("references", slices.Concat(references.Rules(), stale.Rules(), installer.Rules())),
		family("instructions", instructions.Rules()),
		family("host", host.Rules()),
		family(lint.SafetyFamily, safety.Rules()),
		family("suppression", suppression.Rules()),
		family("template", template.Rules()),
		family("house", house.Rules()),
		family("routing", routing.Rules()),
		family("policy", []*lint.Rule{policyBreach()}),
		family("limits", []*lint.Rule{loading.LimitExceeded()}),
	)
})

func family(name string, rules []*lint.Rule) []*lint.Rule {
	for _, rule := range rules {
		rule.Family = name
	}
	return rules
}

// Find returns a rule by name. Its error suggests the nearest name.
func Find(name string) (*lint.Rule, error) {
	if i := slices.IndexFunc(All(), func(rule *lint.Rule) bool { return rule.Name == name }); i >= 0 {
		return All()[i], nil
	}
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	if nearest := near.Word(name, names); nearest != "" {
		return nil, fmt.Errorf("unknown rule %s; did you mean %s?", diag.Quote(name), nearest)
	}
	return nil, fmt.Errorf(`unknown rule %s; "skillvet rules" lists them`, diag.Quote(name))
}

// Select returns the rules of a family, or else the one rule of that name.
func Select(name string) ([]*lint.Rule, error) {
	if members := slices.DeleteFunc(slices.Clone(All()), func(rule *lint.Rule) bool {
		return rule.Family != name
	}); len(members) > 0 {
		return members, nil
	}
	rule, err := Find(name)
	return []*lint.Rule{rule}, err
}
