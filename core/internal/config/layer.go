package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// layer is one configuration file or preset, with nothing wrong in it.
type layer struct {
	// presets is nil when the key is absent.
	presets   []string
	hosts     []string
	exclude   globs
	rules     []change
	overrides []override
}

type override struct {
	paths globs
	rules []change
}

// turnedOnSomewhere turns on the rules that only an override does. Such a rule must run over the
// whole collection; each finding is then graded by the settings of its own file.
func (l *layer) turnedOnSomewhere(base lint.Settings) []change {
	var changes []change
	for _, override := range l.overrides {
		for _, c := range override.rules {
			if c.severity != nil && *c.severity > base[c.rule.Name].Severity {
				changes = append(changes, change{rule: c.rule, severity: c.severity})
			}
		}
	}
	return changes
}

// parse reads a layer. Its error names the file and the line of the first mistake.
func parse(shown, raw string) (*layer, error) {
	doc, top := newDocument(shown, raw)
	top.allow("key", "presets", "hosts", "exclude", "rules", "overrides")
	l := &layer{
		presets: top.child("presets").words(func(name string) (string, error) {
			return name, checkWord("preset", name, Presets())
		}),
		hosts:   top.child("hosts").words(func(name string) (string, error) { return name, hosts.Check(name) }),
		exclude: top.child("exclude").words(compileGlob),
		rules:   parseRules(top.child("rules")),
	}
	for _, entry := range top.child("overrides").items("a list of tables, each opened by [[overrides]]") {
		entry.allow("key", "paths", "rules")
		paths := entry.child("paths").words(compileGlob)
		if len(paths) == 0 && len(doc.mistakes) == 0 {
			entry.failf(`this override has no "paths"`)
		}
		l.overrides = append(l.overrides, override{paths, parseRules(entry.child("rules"))})
	}
	return l, doc.err()
}

func parseRules(table node) []change {
	var changes []change
	for _, name := range slices.Sorted(maps.Keys(table.table())) {
		entry := table.child(name)
		rule, err := rules.Find(name)
		if err != nil {
			if _, notFamily := rules.Select(name); notFamily == nil {
				err = fmt.Errorf(`%s is a family; name each of its rules, which "skillvet rules %s" lists`, diag.Quote(name), name)
			}
			entry.fail(err)
			continue
		}
		if severity, isText := entry.value.(string); isText {
			entry.failf("%s must be a table; write %s.severity = %s", name, name, diag.Quote(severity))
			continue
		}
		c, names := change{rule: rule, options: map[string]any{}}, []string{"severity"}
		if given := entry.child("severity"); given.value != nil {
			c.severity = new(diag.Severity(slices.Index(diag.SeverityNames[:], given.oneOf(diag.SeverityNames[:]))))
		}
		if rule.Options != nil {
			for field := range reflect.TypeOf(rule.Options).Fields() {
				option := field.Tag.Get("toml")
				names = append(names, option)
				if given := entry.child(option); given.value != nil {
					c.options[option] = given.decode(field.Type, field.Tag).Interface()
				}
			}
		}
		entry.allow("option", names...)
		changes = append(changes, c)
	}
	return changes
}
