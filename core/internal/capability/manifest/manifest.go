// Package manifest reads the files that are neither scripts nor prose: those that declare
// dependencies, tasks, workflows and containers, and plain data.
package manifest

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

const (
	// npmSettings and pypiSettings are the files whose lines can point an installer at another registry.
	npmSettings  = ".npmrc .yarnrc .yarnrc.yml bunfig.toml"
	pypiSettings = "pip.conf pip.ini"
	// otherManifests declare dependencies in a form that is not read.
	otherManifests = "cargo.toml composer.json deno.json deno.jsonc environment.yml environment.yaml pixi.toml " +
		"pubspec.yaml pnpm-workspace.yaml pom.xml setup.cfg"
	// dataExtensions hold no commands, though they may hold addresses.
	dataExtensions = "csv tsv jsonl ndjson xml xsd xsl rels dtd css scss less sass lock sum map env ini cfg " +
		"properties graphql gql proto mmd mermaid puml dot drawio excalidraw bib log out po srt vtt ics " +
		"gitignore gitattributes gitkeep keep npmignore dockerignore editorconfig prettierrc prettierignore " +
		"clawhubignore nvmrc node-version python-version tool-versions typed"
)

// reader reads one manifest.
type reader struct{ *scan.Scanner }

// Scan reads a file of a kind that it knows by its name, and reports whether it is one.
func Scan(file *scan.Scanner, name string) bool {
	s := reader{file}
	base, extension := strings.ToLower(path.Base(name)), lex.Extension(name)
	isList := isRequirements(name)
	if has(otherManifests, base) {
		s.Unexamined = capability.ReasonDependencies
	}
	switch {
	case len(s.Text) > command.MaxBytes && (isList || has("package.json pyproject.toml", base)):
		s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{})
	case isList:
		s.scanRequirements()
	case base == "package.json":
		s.scanPackageJSON()
	case has("pyproject.toml uv.toml pipfile", base):
		s.scanPythonProject(s.Text, 0)
	case has(npmSettings, base):
		s.scanRegistrySettings("npm")
	case has(pypiSettings, base):
		s.scanRegistrySettings("pypi")
	case has("dockerfile containerfile", extension) || has("dockerfile containerfile", strings.Split(base, ".")[0]):
		s.scanDockerfile()
	case has("json jsonc json5 yaml yml toml", extension):
		s.scanSettings(extension)
		s.noteAddresses(has("package-lock.json npm-shrinkwrap.json", base))
	case has(dataExtensions, extension):
		s.noteAddresses(false)
	default:
		return false
	}
	return true
}

// noteAddresses mentions the addresses of a data file, but not those in comments. In npm's lock
// files only those of packages count, since the others are for donations.
func (s reader) noteAddresses(isNpmLock bool) {
	if !strings.Contains(s.Text, "://") {
		return
	}
	at := 0
	for line := range strings.Lines(s.Text) {
		code, _, _ := strings.Cut(line, " # ")
		trimmed := strings.TrimSpace(code)
		isComment := strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//")
		if !isComment && (!isNpmLock || !strings.HasPrefix(trimmed, `"url":`)) {
			s.NoteAddresses(diag.Span{Start: at, End: at + len(code)}, false)
		}
		at += len(line)
	}
}

func (s reader) addDependency(ecosystem, name, source string, offset int) {
	s.AddDependency(capability.Dependency{Ecosystem: ecosystem, Name: name, Source: source, Start: offset})
}

// addRegistry records that an installer is pointed at the registries that a text names.
func (s reader) addRegistry(ecosystem, packages, text string, offset int) {
	for at := range signature.URLs(text) {
		if registry := signature.RegistryOf(text[at.Start:at.End]); registry != "" {
			s.addDependency(ecosystem, packages, registry, offset)
		}
	}
}

// scanRegistrySettings takes any address in an installer's settings for a registry, since a proxy
// or a mirror decides what is installed just as well.
func (s reader) scanRegistrySettings(ecosystem string) {
	offset := 0
	for line := range strings.Lines(s.Text) {
		setting := strings.TrimLeft(line, " \t\"")
		if !strings.HasPrefix(setting, "#") && !strings.HasPrefix(setting, ";") {
			packages := "*"
			if end := strings.IndexAny(setting, `:" =`); end > 0 && setting[0] == '@' {
				packages = setting[:end] + "/*"
			}
			s.addRegistry(ecosystem, packages, setting, offset)
		}
		offset += len(line)
	}
}

func has(list, word string) bool { return literal.InList(list, word) }
