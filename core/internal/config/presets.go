package config

import (
	"embed"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/lint"
)

// DefaultPreset applies when no preset is named.
const DefaultPreset = "recommended"

//go:embed presets/*.toml
var presets embed.FS

// Presets returns the names of the embedded presets, the default first.
func Presets() []string {
	names := []string{DefaultPreset}
	files, _ := presets.ReadDir("presets") // The folder is embedded, so it is there.
	for _, file := range files {
		if name := strings.TrimSuffix(file.Name(), ".toml"); name != DefaultPreset {
			names = append(names, name)
		}
	}
	slices.Sort(names[1:])
	return names
}

// Resolve applies presets in order, each after those that it builds on.
func Resolve(names ...string) (lint.Settings, error) {
	var changes []change
	applied := map[string]bool{}
	for _, name := range names {
		more, err := presetChanges(name, applied)
		if err != nil {
			return nil, err
		}
		changes = append(changes, more...)
	}
	return with(lint.Settings{}, changes), nil
}

// presetChanges leaves out a base that is already applied, which would undo the preset before.
func presetChanges(name string, applied map[string]bool) ([]change, error) {
	if err := checkWord("preset", name, Presets()); err != nil {
		return nil, err
	}
	file := "presets/" + name + ".toml"
	text, _ := presets.ReadFile(file) // Its name has just been found there.
	preset, err := parse(file, string(text))
	if err != nil {
		return nil, err
	}
	applied[name] = true
	var changes []change
	for _, base := range preset.presets {
		if !applied[base] {
			more, err := presetChanges(base, applied)
			if err != nil {
				return nil, err
			}
			changes = append(changes, more...)
		}
	}
	for _, c := range preset.rules {
		c.inPreset = true
		changes = append(changes, c)
	}
	return changes, nil
}

// Parse returns the settings of a command's own layer, which builds on no preset.
func Parse(name, text string) (lint.Settings, error) {
	own, err := parse(name, text)
	return with(lint.Settings{}, own.rules), err
}
