package cli

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// chainSubjects returns what each version of a chain stands for: its plugin with all its skills, if
// any version is a plugin that holds more than one skill does, and otherwise its one skill.
func chainSubjects(collections []*version.Collection, typed []string) ([]*version.Version, error) {
	ofKind := func(c *version.Collection, kind string) []*version.Version {
		return profile.Where(c.Versions, func(v *version.Version) bool { return v.Kind == kind })
	}
	isPlugin := slices.ContainsFunc(collections, func(c *version.Collection) bool {
		plugins := ofKind(c, version.Plugin)
		return len(plugins) == 1 && version.IsMoreThanOneSkill(plugins[0].Location)
	})
	subjects := make([]*version.Version, len(collections))
	for i, c := range collections {
		skills, plugins := ofKind(c, version.Skill), ofKind(c, version.Plugin)
		switch {
		case isPlugin && len(plugins) == 1:
			subjects[i] = version.Join(plugins[0], skills)
		case len(skills) == 1 && skills[0].Location != nil:
			subjects[i] = skills[0]
		default:
			return nil, fmt.Errorf("%s holds %s; each version of a chain is one skill", typed[i],
				diag.Count(len(skills), "skill"))
		}
	}
	return subjects, nil
}

// pluginAt returns the plugin that a lineage of a path or a name is about, or nil if it is about a skill.
func pluginAt(found *unit.Found, dir, name string) *unit.Location {
	for _, location := range found.OfKind(unit.Plugin) {
		isNamed := name != "" && unit.Open(location).Name() == name && !slices.ContainsFunc(found.Skills,
			func(skill *unit.Location) bool { return skill.Folder() == name || unit.Open(skill).Name() == name })
		if isNamed || name == "" && location.Dir == dir && version.IsMoreThanOneSkill(location) {
			return location
		}
	}
	return nil
}

// approvedWhole returns what the lock holds of the skill at a location or, of a plugin, it and its
// skills together. It is nil if there is no entry.
func approvedWhole(pairs []version.Pair, location *unit.Location) *version.Version {
	var approved *version.Version
	var skills []*version.Version
	for _, pair := range pairs {
		switch {
		case pair.Old == nil:
		case pair.New != nil && pair.New.Dir == location.Dir && pair.New.Location.Kind == location.Kind:
			approved = pair.Old
		case pair.Kind() == version.Skill:
			skills = append(skills, pair.Old)
		}
	}
	if approved != nil && approved.Kind == version.Plugin {
		return version.Join(approved, skills)
	}
	return approved
}
