package doctor

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// verdict says what the host does with a skill, wherever it is.
func (s *setup) verdict(k *skill) Verdict {
	o := s.best[k]
	if o == nil {
		o = s.notFound(k)
	}
	if original := o.copyOf; original != nil {
		o = &offer{name: original.name, reasons: slices.Clone(original.reasons)}
		if original.skill != k && k.plugin == "" {
			o.reasons = append(o.reasons, Reason{
				Cause: causeSameName, Status: Offered, Suggestion: "keep the two alike, or link one to the other",
				Message: "the host uses the copy in " + s.exam.displayPath(tree.Parent(original.place.Dir)),
			})
		}
	}
	verdict := Verdict{Status: o.status(), Name: o.name, Reasons: []Reason{}}
	for _, reason := range o.reasons {
		// For a skill that is not offered, only the reasons for that are kept.
		if verdict.Status != NotOffered || reason.Status == NotOffered {
			verdict.Reasons = append(verdict.Reasons, reason)
		}
	}
	return verdict
}

// notFound explains why a skill is in none of the host's folders, and where it should be.
func (s *setup) notFound(k *skill) *offer {
	e := s.exam
	if k.unit == nil {
		return &offer{reasons: []Reason{k.defect}}
	}
	sameNamed := s.byName[s.NameOf(k.unit, path.Base(k.path), false)]
	if sameNamed != nil && areCopies(sameNamed.skill, k) {
		return &offer{copyOf: sameNamed}
	}
	if own := s.inOwnPlugin(k); own != nil {
		return &offer{copyOf: own}
	}
	if start := s.startFor(k); start != "" && k.owner == nil {
		return s.startedElsewhere(k, start)
	}
	home := s.userFolder
	// When the skill's folder is itself the project, a link in the project would lie inside the skill.
	if e.inProject(k.path) && k.path != e.repo && s.projectFolder != "" {
		home = tree.Join(e.repo, s.projectFolder)
	}
	reason := Reason{
		Cause: causeFolder, Status: NotOffered,
		Message:    "the host does not look for skills in " + e.displayPath(k.folder),
		Suggestion: "put a link to the skill in " + e.displayPath(home),
	}
	switch {
	case k.owner != nil && k.plugin == "":
		reason.Message, reason.Suggestion = "it comes with "+k.owner.Title, "use it there"
	case k.owner != nil:
		reason.Message = "it is part of the plugin " + k.plugin + ", which is installed for " + k.owner.Title
		reason.Suggestion = "install the plugin in this host too"
	case sameNamed != nil:
		reason.Message += ", and offers a different skill of this name from " + e.displayPath(sameNamed.folder.path)
		reason.Suggestion = "keep one of the two, and link to it from the other folder"
	case k.meant != "":
		if slices.ContainsFunc(s.folders, func(f folder) bool { return f.path == k.meant }) {
			home = k.meant
		}
		reason.Suggestion = "move the skill to " + e.displayPath(home)
	}
	return &offer{reasons: []Reason{reason}}
}

// inOwnPlugin finds a skill of another host's plugin in this host's own copy of that plugin.
func (s *setup) inOwnPlugin(k *skill) *offer {
	if k.plugin == "" {
		return nil
	}
	return s.best[s.inPlugins[k.pluginKey()]]
}

// startFor returns the folder in which the host would have to be started to find a skill, or "".
func (s *setup) startFor(k *skill) string {
	for _, name := range slices.Concat(s.Own, s.Shared) {
		base, found := strings.CutSuffix(unit.HostFolder(k.path), "/"+name)
		if found && s.projectFolder != "" && base != s.exam.Home && !slices.Contains(s.exam.projectDirs, base) {
			return base
		}
	}
	return ""
}

// startedElsewhere explains a skill that belongs to another folder than the working directory.
func (s *setup) startedElsewhere(k *skill, start string) *offer {
	e := s.exam
	reason := Reason{
		Cause: causeFolder, Status: NotOffered, Suggestion: "start the host in that folder",
		Message: "it belongs to another folder, " + e.displayPath(start),
	}
	switch isAbove := tree.Within(start, e.repo); {
	case isAbove && e.isRepository():
		reason.Message += ", and the host looks no higher than the root of the repository"
	case isAbove:
		reason.Status = Unknown
		reason.Message += ", and outside a repository the host may not look that high"
	case tree.Within(e.Tree.WorkDir, start) && (s.Name == hosts.ClaudeCode || s.Name == hosts.Cursor):
		o := s.newOffer(sighting{k, hosts.Place{Root: unit.HostFolder(k.path), Dir: k.path}}, &folder{})
		reason.Status = Limited
		reason.Message += ", so the host offers it only once it works on a file there"
		o.reasons = append(o.reasons, reason)
		return o
	}
	return &offer{reasons: []Reason{reason}}
}
