package doctor

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/plugin"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// readsPlugin adds the skills of an installed plugin, whose id is NAME@MARKETPLACE. The reasons hold for
// all of them.
func (s *setup) readsPlugin(id, dir string, reasons []Reason) {
	e := s.exam
	target, err := e.Tree.Real(dir)
	if dir == "" || err != nil || target.Kind != tree.Dir {
		if dir != "" {
			e.noteUnread(dir, "the plugin "+id+" is installed, but its folder is gone; install it again")
		}
		return
	}
	name, _, _ := strings.Cut(id, "@")
	base := folder{path: tree.Join(target.Path, "skills"), plugin: id, root: target.Path, reasons: reasons}
	if s.Name != hosts.Copilot {
		base.prefix = name + ":"
	}
	var loading *plugin.Loading
	model := plugin.Read(e.Tree, target.Path, target.Path)
	if model != nil {
		loading, _ = model.In(s.Name)
	}
	if loading == nil {
		s.folders = append(s.folders, base)
		return
	}
	base.reasons = slices.Concat(reasons, e.rejectionReasons(loading))
	listed := listedByEntry(model, name)
	for _, dir := range loading.Skills {
		if listed == nil || slices.Contains(listed, dir) {
			one := base
			one.path, one.isSkill = dir, true
			s.folders = append(s.folders, one)
		}
	}
	if listed == nil {
		s.addUnloaded(base, loading)
	}
}

// rejectionReasons returns the faults for which a loader drops a whole plugin.
func (e *exam) rejectionReasons(loading *plugin.Loading) (reasons []Reason) {
	for i := range loading.Problems {
		problem := &loading.Problems[i]
		// A host does not read the marketplace file in an installed plugin's copy.
		if problem.Outcome == plugin.Refuses && path.Base(problem.File) != "marketplace.json" {
			reasons = append(reasons, Reason{
				Cause: causeFault, Fault: string(problem.Fault), Status: NotOffered, Path: e.Tree.Show(problem.File),
				Message: problem.Sentence(), Suggestion: "update the plugin, or tell its author",
			})
		}
	}
	return reasons
}

// listedByEntry returns the skills of one of several plugins that share their marketplace's folder, or nil.
func listedByEntry(model *plugin.Plugin, name string) (dirs []string) {
	for _, entry := range model.Entries {
		if entry.Value.TextOf("name") != name || entry.Market.Dir != model.Dir {
			continue
		}
		for _, item := range entry.Value.Get("skills").AsList() {
			listed := path.Join(model.Dir, item.Text)
			for _, dir := range model.Skills() {
				if tree.Within(listed, dir) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	return dirs
}

// addUnloaded adds the skills in a plugin's skills folder that its loader does not load.
func (s *setup) addUnloaded(base folder, loading *plugin.Loading) {
	for _, seen := range s.exam.scan(base) {
		// The scan also holds entries that are no skills, if a host reads this folder directly.
		if seen.skill.unit == nil {
			continue
		}
		isLoaded := slices.Contains(loading.Skills, seen.skill.unit.Dir)
		if seen.skill.folder == base.path {
			// A skill inside one of a plugin's skills, such as an example, stays out of the overview.
			seen.skill.owner, seen.skill.plugin, seen.skill.quiet = s, base.plugin, seen.place.Outer != "" && !isLoaded
		}
		if isLoaded {
			continue
		}
		one := base
		one.path, one.isSkill = seen.place.Dir, true
		one.reasons = append(slices.Clone(base.reasons), Reason{
			Cause: causeFolder, Status: NotOffered, Suggestion: `list it under "skills" in the plugin's manifest`,
			Message: "the host does not look for skills at that place in a plugin",
		})
		s.folders = append(s.folders, one)
	}
}

// pluginSwitch applies enabledPlugins, which Claude Code and Copilot CLI share.
func pluginSwitch(settings layers, id string) []Reason {
	enabled := settings.get("enabledPlugins", id)
	if !enabled.isFalse() {
		return nil
	}
	return enabled.reason(NotOffered, "the plugin "+id+" is switched off in enabledPlugins", "set it to true")
}
