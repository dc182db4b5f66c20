package inventory

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/code"
	"github.com/skillvet/skillvet/core/internal/capability/document"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/manifest"
	"github.com/skillvet/skillvet/core/internal/capability/powershell"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/shell"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Of returns what a skill can do. Every file takes part, those in dist and node_modules too.
func Of(s *unit.Unit) capability.Report {
	var reports []capability.Report
	var names []string
	for _, file := range s.AllFiles() {
		s.With(file, func() { reports = append(reports, OfMember(s, file)) })
		names = append(names, file.Name)
	}
	if s.Kind == unit.Plugin {
		reports = append(reports, OfEntries(s))
	}
	return Merge(names, reports)
}

// Merge joins the reports of a skill's files. Names are the paths of all its files, by which an
// import of the skill's own module is told from a dependency.
func Merge(names []string, reports []capability.Report) capability.Report {
	var all capability.Report
	for _, report := range reports {
		all.Evidence = append(all.Evidence, report.Evidence...)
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

// OfFile returns what one file can do. isMain tells that it is the skill's SKILL.md, the only one whose
// grants a host honours.
func OfFile(file *unit.File, isMain bool) capability.Report {
	source := file.Text()
	if source == nil {
		if reason := whyUnreadable(file); reason != "" {
			evidence := capability.Evidence{Capability: capability.Unanalysed, Detail: reason, Path: file.Name}
			return capability.Report{
				Evidence: []capability.Evidence{evidence}, Coverage: capability.Unexamined, Reason: reason,
			}
		}
		return capability.Report{Coverage: capability.Inert}
	}
	if !file.IsMarkdown() {
		return ofText(file.Name, source)
	}
	return ofDocument(file, isMain, nil)
}

// newScanner returns a scanner that can read every language.
func newScanner(text string) *scan.Scanner {
	return scan.New(text, scan.Readers{
		command.Shell: shell.Scan, command.Python: code.Python, command.JavaScript: code.JavaScript, command.PowerShell: powershell.Scan,
	})
}

// ofDocument analyses a Markdown file that has text.
func ofDocument(file *unit.File, isMain bool, wanted func(code string) bool) capability.Report {
	s := newScanner(secret.Redact(file.Text().Text))
	document.Scan(s, file, isMain, wanted)
	return s.Report(file.Name, file.Text())
}

// ofText analyses a file that is text and not Markdown.
func ofText(name string, source *diag.Source) capability.Report {
	language, isPage := lex.LanguageOf(name, source.Text), has("html htm", lex.Extension(name))
	s := newScanner(source.Text)
	switch {
	case language == "" && !isPage && (lex.Shebang(source.Text) != "" || isOtherCode(name)):
		s.Add(capability.Unanalysed, capability.ReasonLanguage, diag.Span{})
	case language != "" && lex.IsTooLarge(language, source.Text):
		s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{})
	case language != "":
		s.Text = secret.Redact(s.Text)
		s.Scan(language)
		s.RaiseConcern(capability.InScript)
		if language == command.Python {
			manifest.ScanScriptBlock(s)
		}
	case isPage:
		s.Text = secret.Redact(s.Text)
		document.ScanPage(s)
	default:
		manifest.Scan(s, name)
	}
	return s.Report(name, source)
}

func isOtherCode(name string) bool {
	return has(otherCodeExtensions, lex.Extension(name)) || has(otherCodeFiles, strings.ToLower(path.Base(name)))
}

// whyUnreadable returns why a file that has no text counts as [Unanalysed], or "" if it is inert, as an image is.
func whyUnreadable(file *unit.File) string {
	raw, err := file.Raw()
	_, isPastLimit := errors.AsType[diag.LimitError](err)
	isInert := has(inertExtensions, lex.Extension(file.Name))
	switch {
	case isPastLimit && isInert:
		return ""
	case isPastLimit:
		return capability.ReasonTooLarge
	case err != nil && file.IsLink:
		return capability.ReasonLink
	case err != nil:
		return capability.ReasonUnreadable
	case isInert && !slices.ContainsFunc(programMagic[:], func(magic string) bool {
		return strings.HasPrefix(raw, magic)
	}):
		return ""
	case strings.HasPrefix(raw, "\xFF\xFE") || strings.HasPrefix(raw, "\xFE\xFF"):
		return capability.ReasonUTF16
	}
	return capability.ReasonBinary
}

func has(list, word string) bool { return literal.InList(list, word) }
