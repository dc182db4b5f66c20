package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/code"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Of returns what a skill can do. Every file takes part, those in dist and node_modules too.
func Of(s *unit.Unit) capability.Report { return Merge(reportsOf(s)) }

// reportsOf returns the name and the report of each file. A plugin has one more report, for its
// entries in marketplaces.
func reportsOf(s *unit.Unit) ([]string, []capability.Report) {
	var reports []capability.Report
	var names []string
	files := s.AllFiles()
	for _, file := range files {
		s.With(file, func() { reports = append(reports, OfMember(s, file)) })
		names = append(names, file.Name)
	}
	reports = Revise(s, files, reports)
	if s.Kind == unit.Plugin {
		reports = append(reports, OfEntries(s))
	}
	return names, reports
}

// Merge joins the reports of a skill's files. Names are the paths of all its files, by which an
// import of the skill's own module is told from a dependency.
func Merge(names []string, reports []capability.Report) capability.Report {
	var all capability.Report
	for _, report := range reports {
		all.Evidence = append(all.Evidence, report.Evidence...)
		all.Mentions = append(all.Mentions, report.Mentions...)
		all.Dependencies = append(all.Dependencies, report.Dependencies...)
	}
	slices.SortStableFunc(all.Evidence, func(a, b capability.Evidence) int { return cmp.Compare(a.Path, b.Path) })

	own := map[string]bool{}
	for _, name := range names {
		if stem, isPython := strings.CutSuffix(name, ".py"); isPython && !strings.Contains(name, "site-packages/") {
			for part := range strings.SplitSeq(stem, "/") {
				own[code.PythonPackage(part)] = true
			}
		}
	}
	all.Dependencies = slices.DeleteFunc(all.Dependencies, func(d capability.Dependency) bool {
		return d.IsImport && d.Ecosystem == "pypi" && own[d.Name]
	})
	all.Dependencies = capability.Distinct(all.Dependencies)
	return all
}

func has(list, word string) bool { return literal.InList(list, word) }
