package config

import (
	"maps"
	"reflect"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/lint"
)

// change is what one layer says of one rule.
type change struct {
	rule *lint.Rule
	// severity is nil when the layer leaves it alone.
	severity *diag.Severity
	inPreset bool
	// options holds values by their TOML names, each with the type of its field.
	options map[string]any
}

// with returns settings after changes. A list or a table replaces the earlier one whole.
func with(settings lint.Settings, changes []change) lint.Settings {
	settings = maps.Clone(settings)
	for _, c := range changes {
		setting := settings[c.rule.Name]
		if c.severity != nil {
			setting.Severity, setting.IsChosen = *c.severity, !c.inPreset
		}
		if setting.Options == nil {
			setting.Options = c.rule.Options
		}
		if len(c.options) > 0 {
			options := reflect.New(reflect.TypeOf(setting.Options)).Elem()
			options.Set(reflect.ValueOf(setting.Options))
			for field, slot := range options.Fields() {
				if value, given := c.options[field.Tag.Get("toml")]; given {
					slot.Set(reflect.ValueOf(value))
				}
			}
			setting.Options = options.Interface()
		}
		settings[c.rule.Name] = setting
	}
	return settings
}
