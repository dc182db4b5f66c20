package cli

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/drift/version"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// chainSubjects returns what each version of a chain stands for: its plugin with all that is in it, if
// any version's plugin is more than one skill, and otherwise its one skill.
func chainSubjects(collections []*version.Collection, typed []string) ([]*version.Version, error) {
	isPlugin := slices.ContainsFunc(collections, func(c *version.Collection) bool {
		root := outerPlugin(c)
		return root != nil && (len(c.Versions) > 2 || version.IsMoreThanOneSkill(root.Location))
	})
	subjects := make([]*version.Version, len(collections))
	for i, c := range collections {
		skills := profile.Where(c.Versions, func(v *version.Version) bool { return v.Kind == version.Skill })
		switch root := outerPlugin(c); {
		case isPlugin && root != nil:
			subjects[i] = version.Join(root, profile.Where(c.Versions, func(v *version.Version) bool { return v != root }))
		case len(skills) == 1 && skills[0].Location != nil:
			subjects[i] = skills[0]
		default:
			return nil, fmt.Errorf("%s holds %s; each version of a chain is one skill", typed[i],
				diag.Count(len(skills), "skill"))
		}
	}
	return subjects, nil
}

// outerPlugin returns the plugin of a collection in whose folder any others lie, or nil.
func outerPlugin(c *version.Collection) *version.Version {
	plugins := profile.Where(c.Versions, func(v *version.Version) bool { return v.Kind == version.Plugin })
	if len(plugins) == 0 {
		return nil
	}
	root := slices.MinFunc(plugins, func(a, b *version.Version) int { return len(a.Dir) - len(b.Dir) })
	if slices.ContainsFunc(plugins, func(v *version.Version) bool { return !tree.Within(root.Dir, v.Dir) }) {
		return nil
	}
	return root
}

// pluginAt returns the plugin that a lineage of a path or a name is about, or nil if it is about a skill.
func pluginAt(found *unit.Found, dir, name string) *unit.Location {
	plugins := found.OfKind(unit.Plugin)
	for _, location := range plugins {
		isNamed := name != "" && unit.Open(location).Name() == name && !slices.ContainsFunc(found.Skills,
			func(skill *unit.Location) bool { return skill.Folder() == name || unit.Open(skill).Name() == name })
		if isNamed || name == "" && location.Dir == dir &&
			(len(found.Skills)+len(plugins) > 2 || version.IsMoreThanOneSkill(location)) {
			return location
		}
	}
	return nil
}

// approvedWhole returns what the lock holds of the skill at a location or, of a plugin, it and the
// units in it together. It is nil if there is no entry.
func approvedWhole(pairs []version.Pair, location *unit.Location) *version.Version {
	var approved *version.Version
	var others []*version.Version
	for _, pair := range pairs {
		switch {
		case pair.Old == nil:
		case pair.New != nil && pair.New.Dir == location.Dir && pair.New.Location.Kind == location.Kind:
			approved = pair.Old
		default:
			others = append(others, pair.Old)
		}
	}
	if approved == nil {
		return nil
	}
	return version.Join(approved, others)
}
