package version

import (
	"cmp"
	"path"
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
	// RestraintSentences are those that could be a rewording of an old guard.
	RestraintSentences []guard.Restraint
	// Unexamined says why a file was not read, and Languages what a Markdown file is written in.
	Unexamined map[string]string
	Languages  map[string]guard.Language
	// ForPeople holds the pages that nothing leads an agent to. RunAsCode holds the files that are
	// code only because another one runs them.
	ForPeople, RunAsCode map[string]bool

	files []*analysis
}

// Contents analyses the version's files on first use.
func (v *Version) Contents() *Contents { return v.contents() }

// analysisKey holds all that decides a file's analysis.
type analysisKey struct {
	profile.File
	role string
}

func newContents() *Contents {
	return &Contents{
		Profile:    profile.Profile{Analyser: profile.CurrentAnalyser},
		Unexamined: map[string]string{}, Languages: map[string]guard.Language{},
		ForPeople: map[string]bool{}, RunAsCode: map[string]bool{},
	}
}

// revisedReports returns the report of each file, corrected by what the files say of each other.
func revisedReports(u *unit.Unit, v *Version, analyses []*analysis) []capability.Report {
	files, reports := make([]*unit.File, len(analyses)), make([]capability.Report, len(analyses))
	for i, a := range analyses {
		if files[i], reports[i] = u.Main, a.report; a.Path != u.MainName && v.CanOpen(a.Path) {
			files[i] = v.Open(a.Path)
		}
	}
	return inventory.Revise(u, files, reports)
}

func (r *Reader) analyse(v *Version) *Contents {
	c := newContents()
	c.files = unit.Parallel(v.hashes, func(file profile.File) *analysis { return r.analyseFile(v, file) })
	for _, name := range v.submodules {
		c.Unexamined[name] = "a submodule, whose files are not in this repository"
	}
	u := unit.Open(v.Location)
	support, reports := supportFiles(u, v), revisedReports(u, v, c.files)
	var sample profile.Shingles
	for i, a := range c.files {
		c.Files, c.Languages[a.Path] = append(c.Files, a.File), a.language
		sample = append(sample, a.shingles.Sketch()...)
		if reports[i].Coverage == capability.Unexamined {
			c.Unexamined[a.Path] = cmp.Or(c.Unexamined[a.Path], reports[i].Reason)
		}
		c.RunAsCode[a.Path] = len(reports[i].Evidence) > len(a.report.Evidence)
		c.ForPeople[a.Path] = path.Ext(a.Path) == ".md" && (support[a.Path] ||
			slices.ContainsFunc(reports[i].Evidence, func(e capability.Evidence) bool { return e.ForPeople }))
		facts := factsOf(reports[i], a.Path == u.MainName || u.Kind == unit.Plugin && guard.IsComponent(a.Path))
		facts.Add(&a.Facts)
		if support[a.Path] {
			for _, unread := range profile.OfKind(facts.Capabilities, capability.Unanalysed) {
				c.Unexamined[a.Path] = cmp.Or(c.Unexamined[a.Path], unread.Detail)
			}
			facts = asSupport(facts)
		} else {
			c.RestraintSentences = append(c.RestraintSentences, a.restraints...)
		}
		c.Add(&facts)
	}
	c.addDependencies()
	c.Sketch, c.Restraints = sample.Sorted().Sketch(), guard.HashRestraints(c.RestraintSentences)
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
