package inventory

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Revise corrects the reports of a unit's files, one for each file, by what the files say of each
// other. A file that a command runs is read as code whatever its name. In a README or the like
// that nothing leads to, all is light. The reports that it is given stay as they are.
func Revise(u *unit.Unit, files []*unit.File, reports []capability.Report) []capability.Report {
	reports = slices.Clone(reports)
	rereadFilesRun(u, files, reports)
	for _, i := range unreachedFiles(u, files, reports) {
		reports[i].Evidence, reports[i].Mentions = forPeople(reports[i].Evidence), forPeople(reports[i].Mentions)
	}
	return reports
}

// rereadFilesRun matches files by their base names, since a command's folder is seldom known.
func rereadFilesRun(u *unit.Unit, files []*unit.File, reports []capability.Report) {
	var pending []string
	for _, report := range reports {
		pending = append(pending, report.Runs...)
	}
	if len(pending) == 0 {
		return
	}
	byName, seen := map[string][]int{}, map[string]bool{}
	for i, file := range files {
		byName[path.Base(file.Name)] = append(byName[path.Base(file.Name)], i)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		language, name, _ := strings.Cut(pending[0], ":")
		for _, i := range byName[name] {
			u.With(files[i], func() { reports[i] = asCode(files[i], command.Language(language), reports[i]) })
			pending = append(pending, reports[i].Runs...)
		}
	}
}

// asCode adds to a file's report what it does when it is run in a language.
func asCode(file *unit.File, language command.Language, before capability.Report) capability.Report {
	source := textOf(file)
	var after capability.Report
	switch {
	case source == nil && before.Coverage == capability.Inert:
		return unanalysed(file, capability.ReasonBinary)
	case source == nil || lex.IsOtherLanguage(lex.Extension(file.Name)):
		return before
	case lex.Shebang(source.Text) != "" &&
		(language == scan.RunDirectly || language == lex.LanguageOf(file.Name, source.Text)):
		return before
	case language == "":
		after = unanalysed(file, capability.ReasonLanguage)
	default:
		if language == scan.RunDirectly {
			language = command.Shell // A shell runs a program with no shebang itself.
		}
		s := newScanner(source.Text)
		scanScript(s, language)
		after = s.Report(file.Name, source)
	}
	after.Evidence = scan.WithoutRepeats(append(after.Evidence, before.Evidence...))
	after.Mentions = scan.WithoutRepeats(append(after.Mentions, before.Mentions...))
	after.Dependencies = append(after.Dependencies, before.Dependencies...)
	if after.Reason == "" && before.Reason != "" && before.Reason != capability.ReasonUnknownKind {
		after.Coverage, after.Reason = before.Coverage, before.Reason
	}
	return after
}
