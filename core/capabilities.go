package core

import (
	"io/fs"

	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// CapabilitiesOptions says what [Capabilities] looks at. The zero value is the whole file system.
type CapabilitiesOptions struct {
	// Paths are trees, skills, files in skills, or .zip and .skill archives.
	Paths []string
}

// CapabilitiesReport is the outcome of [Capabilities].
type CapabilitiesReport struct {
	// Skills are sorted by path.
	Skills []SkillCapabilities
	// Plugins hold what each plugin ships besides its skills: hooks, servers, agents, commands and scripts.
	Plugins []SkillCapabilities
	// Unreadable lists the folders and archives that may hold more skills.
	Unreadable []Unreadable
	// Unexamined joins those and the lists of every skill and plugin.
	Unexamined []Unreadable
}

// SkillCapabilities is what one skill can do.
type SkillCapabilities struct {
	// Path is the skill's folder.
	Name, Path string
	// Uses are grouped by capability, and then sorted by path and line.
	Uses         []CapabilityUse
	Dependencies []Dependency
	// Unexamined lists the files that may matter and were not read, or only in part.
	Unexamined []Unreadable
}

// CapabilityUse is one line that shows a capability.
type CapabilityUse struct {
	// Capability is a name such as "network". "unanalysed" marks code that could do anything.
	Capability string
	// Detail is the host, program, package, variable, grant or reason, where it is known, and
	// Evidence the code. Both quote the skill, so escape them for wherever they are shown.
	Detail, Evidence string
	// Light marks a use that alone is no reason to audit again, such as a temporary file.
	Light bool
	Path  string
	// Line starts at 1.
	Line int
}

// Dependency is a third-party package that a skill declares or imports, with one place where it does.
type Dependency struct {
	// Ecosystem is "pypi" or "npm".
	Ecosystem, Name, Path string
	Line                  int
	// Source is the repository, address or registry that it comes from, or "" for the usual registry.
	Source string
}

// Unreadable is a place that could not be looked into, and why.
type Unreadable struct{ Path, Reason string }

// Capabilities lists what each skill in a file system can do. The error is for a missing path.
func Capabilities(fsys fs.FS, options CapabilitiesOptions) (*CapabilitiesReport, error) {
	found, err := unit.Discover(tree.New(fsys, ".", false), pathsOrRoot(options.Paths), nil)
	if err != nil {
		return nil, err
	}
	listed, report := inventory.List(found), &CapabilitiesReport{}
	for _, listing := range listed.Listings() {
		s := SkillCapabilities{Name: listing.Name, Path: listing.Path}
		for _, use := range listing.Uses {
			s.Uses = append(s.Uses, CapabilityUse{
				Capability: string(use.Capability), Detail: use.Detail, Evidence: use.Evidence, Light: use.Light,
				Path: use.Path, Line: use.Line,
			})
		}
		for _, dependency := range listing.Packages {
			s.Dependencies = append(s.Dependencies, Dependency(dependency))
		}
		for _, file := range listing.Unexamined {
			s.Unexamined = append(s.Unexamined, Unreadable(file))
		}
		if listing.Kind == unit.Plugin {
			report.Plugins = append(report.Plugins, s)
		} else {
			report.Skills = append(report.Skills, s)
		}
	}
	for _, place := range listed.Unreadable {
		report.Unreadable = append(report.Unreadable, Unreadable(place))
	}
	for _, place := range listed.Unexamined {
		report.Unexamined = append(report.Unexamined, Unreadable(place))
	}
	return report, nil
}
