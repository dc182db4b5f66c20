// Package config turns presets, skillvet.toml and flags into the settings of a run. Later layers
// win: the presets in order, the file, its matching overrides, then the flags.
package config

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/rules"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Flags is what the command line says.
type Flags struct {
	// Presets and Hosts, when given, replace the file's lists.
	Presets, Hosts []string
	// Ignore holds rules, families, and other tools' names for them.
	Ignore []string
	// Max sets the option "max" of rules, by name.
	Max map[string]int
	// Strict is nil when the command line does not say.
	Strict *bool
}

// Config is the settings of one run. It is safe for concurrent use.
type Config struct {
	// Hosts are the agent hosts to check for.
	Hosts []string
	// Strict makes warnings fail a check, and History lets rules read git's.
	Strict, History bool
	// Baseline is the FS path of the baseline that the file names, or empty.
	Baseline string
	// IgnoreClaims are the file's globs for the claims whose findings to leave out.
	IgnoreClaims []string

	tree *tree.Tree
	// path is the FS path of the file that was read, or empty.
	path string
	file *layer
	// base holds the layers below the overrides, and flags the one above them.
	base  lint.Settings
	flags []change
	// collection is the settings of the rules that look at all the skills at once.
	collection lint.Settings
	// withoutFile is what the settings would be had no file been read.
	withoutFile lint.Settings

	mutex sync.Mutex
	// bySelection holds the settings for each combination of overrides met so far.
	bySelection map[string]lint.Settings
	excluded    map[string]bool
}

// Load reads the configuration file at an FS path, or none when the path is empty.
func Load(t *tree.Tree, file string, flags Flags) (*Config, error) {
	c := &Config{tree: t, file: &layer{}, bySelection: map[string]lint.Settings{}, excluded: map[string]bool{}}
	var err error
	if c.flags, err = flags.changes(); err != nil {
		return nil, err
	}
	if c.base, err = flags.presetSettings(nil); err != nil {
		return nil, err
	}
	c.withoutFile = with(c.base, c.flags)
	if file != "" {
		if c.path, c.file, err = read(t, file); err != nil {
			return nil, err
		}
		if c.base, err = flags.presetSettings(c.file.presets); err != nil {
			return nil, err
		}
		c.base = with(c.base, c.file.rules)
	}
	c.collection = with(c.base, append(c.file.turnedOnSomewhere(c.base), c.flags...))
	for _, name := range flags.Hosts {
		if err := hosts.Check(name); err != nil {
			return nil, err
		}
	}
	if c.Hosts = flags.Hosts; len(c.Hosts) == 0 {
		c.Hosts = c.file.hosts
	}
	c.Strict, c.History, c.IgnoreClaims = *cmp.Or(flags.Strict, &c.file.strict), !c.file.noHistory, c.file.ignoreClaims
	if c.file.baseline != "" {
		c.Baseline = tree.Join(path.Dir(c.path), c.file.baseline)
	}
	return c, nil
}

// Settings configures the rules for the file at an FS path, or with "" for the whole collection.
// Every rule is off in an excluded file.
func (c *Config) Settings(file string) lint.Settings {
	if file == "" {
		return c.collection
	}
	if c.Excludes(file) {
		return nil
	}
	selection := make([]byte, len(c.file.overrides))
	for i, override := range c.file.overrides {
		if c.matches(override.paths, file) {
			selection[i] = 1
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	settings, known := c.bySelection[string(selection)]
	if !known {
		var changes []change
		for i, override := range c.file.overrides {
			if selection[i] == 1 {
				changes = append(changes, override.rules...)
			}
		}
		settings = with(c.base, append(changes, c.flags...))
		c.bySelection[string(selection)] = settings
	}
	return settings
}

// Excludes reports whether the file's "exclude" hides an FS path.
func (c *Config) Excludes(name string) bool {
	if !c.matches(c.file.exclude, name) {
		return false
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.excluded[name] = true
	return true
}

// matches reads patterns from the file's folder. For a path elsewhere, as with a shared file that
// --config names, it reads them from the working directory. No pattern reaches outside both.
func (c *Config) matches(patterns globs, name string) bool {
	if len(patterns) == 0 {
		return false
	}
	from := path.Dir(c.path)
	if !tree.Within(from, name) {
		from = c.tree.WorkDir
	}
	return name != from && tree.Within(from, name) && patterns.match(tree.Rel(from, name))
}

// Effect says what the file has done to the run so far. It is nil when no file was read.
func (c *Config) Effect() *lint.ConfigEffect {
	if c.path == "" {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	effect := &lint.ConfigEffect{Path: c.tree.Show(c.path), Excluded: len(c.excluded), Silenced: []string{}}
	used := slices.Collect(maps.Values(c.bySelection))
	for _, rule := range rules.All() {
		if rule.Guards() && slices.ContainsFunc(used, func(settings lint.Settings) bool {
			return settings[rule.Name].Severity < c.withoutFile[rule.Name].Severity
		}) {
			effect.Silenced = append(effect.Silenced, rule.Name)
		}
	}
	return effect
}

// presetSettings is the lowest layer. A limit given by a flag makes its rule at least a warning.
func (f Flags) presetSettings(fromFile []string) (lint.Settings, error) {
	names := f.Presets
	if len(names) == 0 {
		names = fromFile
	}
	if names == nil {
		names = []string{DefaultPreset}
	}
	settings, err := Resolve(names...)
	if err != nil {
		return nil, err
	}
	for name := range f.Max {
		setting := settings[name]
		setting.Severity = max(setting.Severity, diag.Warning)
		settings[name] = setting
	}
	return settings, nil
}

func (f Flags) changes() ([]change, error) {
	var changes []change
	for name, limit := range f.Max {
		rule, err := rules.Find(name)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change{rule: rule, options: map[string]any{"max": limit}})
	}
	for _, name := range f.Ignore {
		off, err := ignore(name)
		if err != nil {
			return nil, err
		}
		changes = append(changes, off...)
	}
	return changes, nil
}
