// Package config turns presets, skillvet.toml and flags into the settings of a run.
package config

import (
	"embed"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
)

// DefaultPreset applies when no preset is named.
const DefaultPreset = "recommended"

//go:embed presets/*.toml
var presets embed.FS

// layer is one configuration file or preset.
type layer struct {
	Presets []string                  `toml:"presets"`
	Rules   map[string]map[string]any `toml:"rules"`
}

// Resolve applies presets in order, then turns off the rules and families in ignore.
func Resolve(names, ignore []string) (lint.Settings, error) {
	if len(names) == 0 {
		names = []string{DefaultPreset}
	}
	settings := lint.Settings{}
	for _, name := range names {
		if err := applyPreset(settings, name); err != nil {
			return nil, err
		}
	}
	for _, name := range ignore {
		selected, err := rules.Select(name)
		if err != nil {
			return nil, err
		}
		for _, rule := range selected {
			delete(settings, rule.Name)
		}
	}
	return settings, nil
}

func applyPreset(settings lint.Settings, name string) error {
	text, err := presets.ReadFile("presets/" + name + ".toml")
	if err != nil {
		return fmt.Errorf("unknown preset %s", diag.Quote(name))
	}
	var preset layer
	if err := toml.Unmarshal(text, &preset); err != nil {
		return err
	}
	for _, base := range preset.Presets {
		if err := applyPreset(settings, base); err != nil {
			return err
		}
	}
	for name, values := range preset.Rules {
		rule, err := rules.Find(name)
		if err != nil {
			return err
		}
		if settings[name], err = configure(rule, settings[name], values); err != nil {
			return err
		}
	}
	return nil
}

func configure(rule *lint.Rule, setting lint.Setting, values map[string]any) (lint.Setting, error) {
	if name, given := values["severity"].(string); given {
		setting.Severity = diag.Severity(max(slices.Index(diag.SeverityNames[:], name), 0))
		delete(values, "severity")
	}
	if setting.Options == nil {
		setting.Options = rule.Options
	}
	if len(values) == 0 {
		return setting, nil
	}
	text, err := toml.Marshal(values)
	if err != nil {
		return setting, err
	}
	options := reflect.New(reflect.TypeOf(rule.Options))
	options.Elem().Set(reflect.ValueOf(setting.Options))
	err = toml.Unmarshal(text, options.Interface())
	setting.Options = options.Elem().Interface()
	return setting, err
}

// Presets returns the names of the embedded presets, the default first.
func Presets() []string {
	names := []string{DefaultPreset}
	files, _ := presets.ReadDir("presets") // The folder is embedded, so it is there.
	for _, file := range files {
		if name := strings.TrimSuffix(file.Name(), ".toml"); name != DefaultPreset {
			names = append(names, name)
		}
	}
	return names
}
