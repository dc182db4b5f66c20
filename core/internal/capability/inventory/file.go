package inventory

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/code"
	"github.com/skillvet/skillvet/core/internal/capability/document"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/manifest"
	"github.com/skillvet/skillvet/core/internal/capability/powershell"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/shell"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// OfFile returns what one file can do. honoursGrants tells that a host obeys its frontmatter, as it
// does for SKILL.md.
func OfFile(file *unit.File, honoursGrants bool) capability.Report {
	switch source := textOf(file); {
	case source == nil || isMediaWithoutNUL(file, source.Text):
		return ofBinary(file)
	case file.IsMarkdown() && file.Text() != nil:
		return ofDocument(file, document.Options{HonoursGrants: honoursGrants})
	default:
		return ofText(file.Name, source)
	}
}

// isMediaWithoutNUL tells a small PDF or image, which can happen to pass for text, from text that
// only has such a name.
func isMediaWithoutNUL(file *unit.File, text string) bool {
	return file.IsMedia() && (strings.HasPrefix(text, "%PDF") || !utf8.ValidString(text) ||
		strings.HasPrefix(text, "version https://git-lfs"))
}

// newScanner returns a scanner that can read every language. It masks the text's secrets.
func newScanner(text string) *scan.Scanner {
	return scan.New(secret.Redact(text), scan.Readers{
		command.Shell: shell.Scan, command.PowerShell: powershell.Scan,
		command.Python: code.Python, command.JavaScript: code.JavaScript,
	})
}

// ofDocument analyses a Markdown file that has text.
func ofDocument(file *unit.File, options document.Options) capability.Report {
	s := newScanner(file.Text().Text)
	options.File = file
	document.Scan(s, file.Text().Text, options)
	return s.Report(file.Name, file.Text())
}

// ofText analyses any other text.
func ofText(name string, source *diag.Source) capability.Report {
	if strings.TrimSpace(source.Text) == "" {
		return capability.Report{Coverage: capability.Inert}
	}
	s := newScanner(source.Text)
	isRead := scanAs(s, name, source.Text)
	if extension := path.Ext(name); !isRead && has(copyExtensions, lex.Extension(name)) {
		s.InProse = true // A template's placeholders are not valid code.
		isRead = scanAs(s, strings.TrimSuffix(name, extension), source.Text)
	}
	switch {
	case isRead:
	case isShellScript(source.Text):
		scanScript(s, command.Shell)
	default:
		s.Unexamined = capability.ReasonUnknownKind
		document.ScanLines(s)
	}
	return s.Report(name, source)
}

// scanAs analyses text as the kind of file that a name shows, and reports whether it shows one.
func scanAs(s *scan.Scanner, name, text string) bool {
	base, extension := strings.ToLower(path.Base(name)), lex.Extension(name)
	switch language := lex.LanguageOf(name, text); {
	case language != "":
		scanScript(s, language)
	case has(shellProfiles, base):
		scanScript(s, command.Shell)
	case has("html htm xhtml svg", extension):
		document.ScanPage(s)
	case has(taskFiles, base) || has("mk just", extension):
		s.Add(capability.Unanalysed, capability.ReasonLanguage, diag.Span{})
		manifest.ScanRecipes(s)
	case lex.Shebang(text) != "" || lex.IsOtherLanguage(extension) || base == "rakefile":
		s.Add(capability.Unanalysed, capability.ReasonLanguage, diag.Span{})
	case manifest.Scan(s, name):
	case !has(proseExtensions, extension) && !has(proseFiles, base):
		return false
	case len(text) > command.MaxBytes: // A list of words or a log, which is too large to parse.
		document.ScanLines(s)
	default:
		document.Scan(s, text, document.Options{})
	}
	return true
}

func scanScript(s *scan.Scanner, language command.Language) {
	if lex.IsTooLarge(language, s.Text) {
		s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{})
		return
	}
	s.Scan(language)
	s.RaiseConcern(capability.InScript)
	if language == command.Python {
		manifest.ScanScriptBlock(s)
	}
}

// isShellScript reports whether a text of no known kind is valid shell in which most commands are known.
func isShellScript(text string) bool {
	if len(text) > command.MaxBytes {
		return false
	}
	if _, problem := command.Statements(text); problem != nil {
		return false
	}
	known, unknown := 0, 0
	for _, c := range command.Parse(text) {
		if signature.IsCommandLine(text[c.Span.Start:c.Span.End]) {
			known++
		} else if c.Program != "" {
			unknown++
		}
	}
	return known > unknown
}

// ofBinary reports a file that has no text as unanalysed, unless it is inert as an image is.
func ofBinary(file *unit.File) capability.Report {
	raw, err := file.Raw()
	_, isPastLimit := errors.AsType[diag.LimitError](err)
	isProgram := slices.ContainsFunc(programMagic[:], func(magic string) bool { return strings.HasPrefix(raw, magic) })
	switch {
	case has(inertExtensions, lex.Extension(file.Name)) && !isProgram && (err == nil || isPastLimit):
		return capability.Report{Coverage: capability.Inert}
	case isPastLimit:
		return unanalysed(file, capability.ReasonTooLarge)
	case err != nil && file.IsLink:
		return unanalysed(file, capability.ReasonLink)
	case err != nil:
		return unanalysed(file, capability.ReasonUnreadable)
	}
	return unanalysed(file, capability.ReasonBinary)
}

func unanalysed(file *unit.File, reason string) capability.Report {
	return capability.Report{
		Evidence: []capability.Evidence{{Capability: capability.Unanalysed, Detail: reason, Path: file.Name}},
		Coverage: capability.Unexamined, Reason: reason,
	}
}
