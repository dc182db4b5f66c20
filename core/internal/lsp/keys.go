package lsp

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// keyMeanings says what the commoner frontmatter keys are for. The hosts' profiles say who reads them.
var keyMeanings = map[string]string{
	"name":                     "The folder's name: up to 64 lower-case letters, digits and hyphens.",
	"description":              "What the skill does and when to use it, in up to 1,024 characters.",
	"license":                  "The skill's licence, or the file that holds it.",
	"compatibility":            "What the skill needs from its surroundings, in up to 500 characters.",
	"metadata":                 "A map of your own keys and values.",
	"allowed-tools":            "The tools that the agent may use without asking while the skill is active.",
	"disallowed-tools":         "The tools that the agent may not use while the skill is active.",
	"when_to_use":              "More on when to use the skill, shown after the description.",
	"argument-hint":            "The arguments to show when the user types the skill's command.",
	"disable-model-invocation": "If true, only the user can start the skill.",
	"user-invocable":           "If false, the skill is left out of the user's menu of commands.",
	"model":                    "The model to use while the skill is active.",
	"effort":                   "How much the model should reason while the skill is active.",
	"context":                  "Set to fork to run the skill in a subagent.",
	"agent":                    "The kind of subagent that runs the skill when context is fork.",
	"paths":                    "Globs for the files whose use makes the skill available.",
	"hooks":                    "Hooks that run while the skill is active.",
}

var (
	requiredKeys = []string{"name", "description"}
	flagKeys     = []string{"disable-model-invocation", "user-invocable"}
)

// keyHelp says what a key is for, and which hosts read it.
func keyHelp(key string) string {
	var readers []string
	for _, host := range hosts.All() {
		if slices.Contains(requiredKeys, key) || slices.Contains(host.Keys, key) {
			readers = append(readers, host.Title)
		}
	}
	help := "No host is known to read this key."
	if len(readers) > 0 {
		help = "Read by " + strings.Join(readers, ", ") + "."
	}
	return strings.TrimSpace(keyMeanings[key] + "\n\n" + help)
}

func (c *cursor) isInSkillFrontmatter() bool {
	front := c.parsed.Frontmatter()
	return c.unit.Kind == unit.Skill && c.parsed == c.unit.Main && front.Fault != frontmatter.Absent &&
		c.isOn(front.YAML) && (c.offset < front.YAML.End || front.Fault == frontmatter.Unclosed)
}

func (c *cursor) describeKey() *hover {
	for _, entry := range c.parsed.Frontmatter().Entries {
		if c.isOn(entry.KeySpan) && c.isInSkillFrontmatter() {
			return &hover{plainText(keyHelp(entry.Key)), c.rangeOf(entry.KeySpan)}
		}
	}
	return nil
}

// completeKey offers the top-level keys that the skill lacks or, after a key, its values.
func (c *cursor) completeKey() (items []completion) {
	typed := c.typed()
	if key, value, hasValue := strings.Cut(typed, ": "); hasValue {
		for _, choice := range valuesOf(key) {
			items = append(items, completion{choice, completionValue, nil, c.replacing(len(value), choice)})
		}
		return items
	}
	if strings.ContainsAny(typed, " \t:#") {
		return nil
	}
	keys := slices.Collect(maps.Keys(keyMeanings))
	for _, host := range hosts.All() {
		keys = append(keys, host.Keys...)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if !slices.ContainsFunc(c.parsed.Frontmatter().Entries, func(e frontmatter.Entry) bool { return e.Key == key }) {
			help := plainText(keyHelp(key))
			items = append(items, completion{key, completionProperty, &help, c.replacing(len(typed), key+": ")})
		}
	}
	return items
}

func valuesOf(key string) (values []string) {
	if slices.Contains(flagKeys, key) {
		return []string{"false", "true"}
	}
	for _, host := range hosts.All() {
		values = append(values, host.Values[key]...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}
