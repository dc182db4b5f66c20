package version

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Contents is a version's profile before it is condensed, with what only its files can tell.
type Contents struct {
	profile.Profile
	// Sentences are those that could be an old guard in new words.
	Sentences []guard.Restraint
	// Unexamined says why a file was not read, and Languages what a Markdown file is written in.
	Unexamined map[string]string
	Languages  map[string]guard.Language

	files []*analysis
}

// Contents analyses the version's files on first use.
func (v *Version) Contents() *Contents { return v.contents() }

// analysisKey holds all that decides a file's analysis.
type analysisKey struct {
	profile.File
	role string
}

func (r *Reader) analyse(v *Version) *Contents {
	c := &Contents{Unexamined: map[string]string{}, Languages: map[string]guard.Language{}}
	c.Analyser = profile.CurrentAnalyser
	c.files = unit.Parallel(v.hashes, func(file profile.File) *analysis { return r.analyseFile(v, file) })
	for _, name := range v.submodules {
		c.Unexamined[name] = "a submodule, whose files are not in this repository"
	}
	isSupport := supportFiles(unit.Open(v.Location))
	var sample profile.Shingles
	for _, a := range c.files {
		c.Files, c.Languages[a.Path] = append(c.Files, a.File), a.language
		sample = append(sample, a.shingles.Sketch()...)
		if a.report.Coverage == capability.Unexamined {
			c.Unexamined[a.Path] = cmp.Or(c.Unexamined[a.Path], a.report.Reason)
		}
		facts := a.Facts
		if isSupport(a.Path) {
			facts = asSupport(facts)
		} else {
			c.Sentences = append(c.Sentences, a.restraints...)
		}
		c.Add(&facts)
	}
	c.addDependencies()
	c.Sketch, c.Restraints = sample.Sorted().Sketch(), guard.HashRestraints(c.Sentences)
	return c
}

func (r *Reader) analyseFile(v *Version, file profile.File) *analysis {
	// A unit is not safe for concurrent use, so each file gets its own.
	u := unit.Open(v.Location)
	if _, isReal := v.members[file.Path]; !isReal {
		return analyseDeclared(u, file)
	}
	key := analysisKey{file, v.members[file.Path].role}
	once, _ := r.analyses.LoadOrStore(key, sync.OnceValue(func() *analysis {
		if file.Path == v.Location.MainName {
			return analyse(u, u.Main, file.Hash)
		}
		return analyse(u, v.Open(file.Path), file.Hash)
	}))
	return once.(func() *analysis)()
}

// addDependencies needs all files at once, to tell an import of the unit's own module from a package.
func (c *Contents) addDependencies() {
	var names []string
	var imports []capability.Report
	for _, a := range c.files {
		names, imports = append(names, a.Path), append(imports, capability.Report{Dependencies: a.report.Dependencies})
	}
	for _, d := range inventory.Merge(names, imports).Dependencies {
		at, _ := slices.BinarySearch(names, d.Path)
		c.Dependencies = append(c.Dependencies, profile.Fact{
			Kind: d.Ecosystem, Detail: d.Name, Path: d.Path, Line: d.Line, Text: c.files[at].importLines[d.Line],
		})
	}
}
