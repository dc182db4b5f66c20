package capability

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

const (
	// maxScriptBytes is about twice the largest script seen in a real skill.
	maxScriptBytes = 4 << 20
	// maxParsedBytes is for shell and manifests, whose syntax trees cost several times what tokens do.
	maxParsedBytes = 1 << 20
)

func isTooLarge(language Language, text string) bool {
	return len(text) > maxScriptBytes || language == Shell && len(text) > maxParsedBytes
}

// Of returns what a skill can do. Every file takes part, those in dist and node_modules too.
// It releases each file but SKILL.md when it has read it.
func Of(s *unit.Unit) Report {
	var reports []Report
	var names []string
	for _, file := range s.AllFiles() {
		reports, names = append(reports, OfFile(file, file == s.Main)), append(names, file.Name)
		if file != s.Main {
			file.Release()
		}
	}
	return Merge(names, reports)
}

// Merge joins the reports of a skill's files. Names are the paths of all its files, by which an
// import of the skill's own module is told from a dependency.
func Merge(names []string, reports []Report) Report {
	var all Report
	for _, report := range reports {
		all.Evidence = append(all.Evidence, report.Evidence...)
		all.Dependencies = append(all.Dependencies, report.Dependencies...)
	}
	slices.SortStableFunc(all.Evidence, func(a, b Evidence) int { return cmp.Compare(a.Path, b.Path) })

	own := map[string]bool{}
	for _, name := range names {
		if stem, isPython := strings.CutSuffix(name, ".py"); isPython && !strings.Contains(name, "site-packages/") {
			for part := range strings.SplitSeq(stem, "/") {
				own[pythonPackage(part)] = true
			}
		}
	}
	all.Dependencies = slices.DeleteFunc(all.Dependencies, func(d Dependency) bool {
		return d.isImport && d.Ecosystem == "pypi" && own[d.Name]
	})
	all.Dependencies = distinct(all.Dependencies)
	return all
}

func distinct(dependencies []Dependency) []Dependency {
	slices.SortStableFunc(dependencies, func(a, b Dependency) int {
		return cmp.Or(cmp.Compare(a.Ecosystem, b.Ecosystem), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
	return slices.CompactFunc(dependencies, func(a, b Dependency) bool {
		return a.Ecosystem == b.Ecosystem && a.Name == b.Name
	})
}

// OfFile returns what one file can do. isMain tells that it is the skill's SKILL.md, the only one whose
// grants a host honours.
func OfFile(file *unit.File, isMain bool) Report {
	source := file.Text()
	if source == nil {
		if reason := whyUnreadable(file); reason != "" {
			return Report{Evidence: []Evidence{{Capability: Unanalysed, Detail: reason, Path: file.Name}}}
		}
		return Report{}
	}
	if !file.IsMarkdown() {
		return ofText(file.Name, source)
	}
	return scanDocument(file, isMain, nil).report(file.Name, source)
}

// scanDocument analyses a Markdown file that has text.
func scanDocument(file *unit.File, isMain bool, wanted func(code string) bool) *scanner {
	text := file.Text().Text
	s := newScanner(secret.Redact(text))
	front, document := file.Frontmatter(), file.Markdown()
	if front == nil || strings.Contains(text, "\r") {
		// One byte of another encoding does not stop an agent from reading the rest, and a carriage return ends a line.
		text = strings.ReplaceAll(text, "\r", "\n")
		s.text = strings.ReplaceAll(s.text, "\r", "\n")
		front = frontmatter.Parse(text)
		document, _ = markdown.Parse(text, front.BodyStart)
	}
	if isMain {
		s.scanFrontmatter(front)
	}
	if document == nil {
		s.refuse(span{})
		return s
	}
	if isMain {
		s.scanOnLoad(document, front.BodyStart)
	}
	s.markInSentence(0)
	s.scanMarkdown(document, wanted)
	return s
}

// ofText analyses a file that is text and not Markdown.
func ofText(name string, source *diag.Source) Report {
	language, isPage := LanguageOf(name, source.Text), has("html htm", extension(name))
	s := newScanner(source.Text)
	switch {
	case language == "" && !isPage && (shebang(source.Text) != "" || isOtherCode(name)):
		s.add(Unanalysed, reasonLanguage, span{})
	case language != "" && isTooLarge(language, source.Text):
		s.add(Unanalysed, reasonTooLarge, span{})
	case language != "":
		s.text = secret.Redact(s.text)
		s.scan(language)
		if language == Python {
			s.scanScriptBlock()
		}
	case isPage:
		s.text = secret.Redact(s.text)
		s.scanPage()
	default:
		s.scanManifest(name)
	}
	return s.report(name, source)
}

// scanPage analyses the scripts inside an HTML file.
func (s *scanner) scanPage() {
	s.inProse = true // a template's placeholders are not valid JavaScript
	for rest := s.text; ; {
		_, element, found := strings.Cut(rest, "<script")
		attributes, content, _ := strings.Cut(element, ">")
		script, after, _ := strings.Cut(content, "</script")
		if !found {
			return
		}
		start := len(s.text) - len(content)
		switch {
		case strings.Contains(attributes, "json") || strings.Contains(attributes, "template"):
		case isTooLarge(JavaScript, script):
			s.add(Unanalysed, reasonTooLarge, span{start, start})
		default:
			s.embed(JavaScript, script, span{start, start + len(script)}, false)
		}
		rest = after
	}
}

func isOtherCode(name string) bool {
	return has(otherCodeExtensions, extension(name)) || has(otherCodeFiles, strings.ToLower(path.Base(name)))
}

// whyUnreadable returns why a file that has no text counts as [Unanalysed], or "" if it is inert, as an image is.
func whyUnreadable(file *unit.File) string {
	raw, err := file.Raw()
	_, isPastLimit := errors.AsType[diag.LimitError](err)
	isInert := has(inertExtensions, extension(file.Name))
	switch {
	case isPastLimit && isInert:
		return ""
	case isPastLimit:
		return reasonTooLarge
	case err != nil && file.IsLink:
		return reasonLink
	case err != nil:
		return reasonUnreadable
	case isInert && !slices.ContainsFunc(programMagic[:], func(magic string) bool {
		return strings.HasPrefix(raw, magic)
	}):
		return ""
	case strings.HasPrefix(raw, "\xFF\xFE") || strings.HasPrefix(raw, "\xFE\xFF"):
		return reasonUTF16
	}
	return reasonBinary
}
