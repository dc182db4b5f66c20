package config

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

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

	strict, noHistory bool
	// baseline is a path from the file's folder, or empty.
	baseline     string
	ignoreClaims []string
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

var topKeys = []string{
	"presets", "hosts", "exclude", "rules", "overrides", "strict", "baseline", "ignore_claims", "history",
}

// checkRelative keeps a repository's own configuration from naming a file outside its folder.
func checkRelative(name string) (string, error) {
	if clean := path.Clean(name); fs.ValidPath(clean) && clean != "." && !strings.ContainsAny(name, `\:`) {
		return clean, nil
	}
	return "", fmt.Errorf(`%s is not a file in or below this one's folder, written with "/"`, diag.Quote(name))
}

// parse reads a layer. Its error names the file and the line of the first mistake.
func parse(shown, raw string) (*layer, error) {
	doc, top := newDocument(shown, raw)
	top.allow("key", topKeys...)
	l := &layer{
		presets: top.child("presets").words(func(name string) (string, error) {
			return name, checkWord("preset", name, Presets())
		}),
		hosts:   top.child("hosts").words(func(name string) (string, error) { return name, hosts.Check(name) }),
		exclude: top.child("exclude").words(Glob),
		rules:   parseRules(top.child("rules")),
		ignoreClaims: top.child("ignore_claims").words(func(pattern string) (string, error) {
			_, err := ClaimMatcher([]string{pattern})
			return pattern, err
		}),
	}
	l.strict, _ = as[bool](top.child("strict"), "true or false")
	if history, isGiven := as[bool](top.child("history"), "true or false"); isGiven {
		l.noHistory = !history
	}
	if name, isGiven := as[string](top.child("baseline"), "a path in quotes"); isGiven {
		l.baseline = top.child("baseline").checked(name, checkRelative)
	}
	for _, entry := range top.child("overrides").items("a list of tables, each opened by [[overrides]]") {
		entry.allow("key", "paths", "rules")
		paths := entry.child("paths").words(Glob)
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
