// Package manifest reads the files that declare dependencies and tasks.
package manifest

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// reader reads one manifest.
type reader struct{ *scan.Scanner }

// Scan reads a file that declares dependencies, and does nothing with any other.
func Scan(file *scan.Scanner, name string) {
	s := reader{file}
	base := strings.ToLower(path.Base(name))
	isList := strings.Contains(base, "requirements") && has("txt in", lex.Extension(base))
	switch {
	case len(s.Text) > command.MaxBytes && (isList || has("package.json pyproject.toml", base)):
		s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{})
	case base == "package.json":
		s.scanPackageJSON()
		s.RaiseConcern(capability.InScript)
	case base == "pyproject.toml":
		s.scanPythonProject(s.Text, 0)
	case isList:
		offset := 0
		for line := range strings.Lines(s.Text) {
			s.addRequirement(strings.TrimPrefix(strings.TrimSpace(line), "-e "), offset)
			offset += len(line)
		}
	}
}

func (s reader) addRequirement(requirement string, offset int) {
	if name := signature.RequirementName(requirement); name != "" {
		s.Imports = append(s.Imports, capability.Dependency{Ecosystem: "pypi", Name: name, Start: offset})
	}
}

// find returns the place of some text, which a decoder does not tell, or the offset from which it looked.
func (s reader) find(text string, from int) diag.Span {
	if s.Spend(len(s.Text)/scan.SearchDiscount, diag.Span{Start: from, End: from}) {
		if n := strings.Index(s.Text[from:], text); n >= 0 {
			return diag.Span{Start: from + n, End: from + n + len(text)}
		}
	}
	return diag.Span{Start: from, End: from}
}

func (s reader) scanPackageJSON() {
	var manifest struct {
		Dependencies, DevDependencies, OptionalDependencies, Scripts map[string]any
	}
	if json.Unmarshal([]byte(s.Text), &manifest) != nil {
		s.Add(capability.Unanalysed, capability.ReasonSyntax, diag.Span{})
		return
	}
	scripts := s.find(`"scripts"`, 0).Start
	for _, name := range slices.Sorted(maps.Keys(manifest.Scripts)) {
		if line, ok := manifest.Scripts[name].(string); ok {
			s.Embed(command.Shell, line, s.find(`"`+name+`"`, scripts), false)
		}
	}
	for _, group := range []map[string]any{
		manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies,
	} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			s.Imports = append(s.Imports, capability.Dependency{Ecosystem: "npm", Name: name, Start: s.find(`"`+name+`":`, 0).Start})
		}
	}
}

// scanPythonProject reads pyproject.toml, or the TOML of a script's block, which starts at an offset.
func (s reader) scanPythonProject(text string, offset int) {
	const maxBrackets = 1000 // far fewer than it takes to overflow the decoder's stack
	var manifest struct {
		Dependencies []string
		Project      struct{ Dependencies []string }
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets || toml.Unmarshal([]byte(text), &manifest) != nil {
		s.Add(capability.Unanalysed, capability.ReasonSyntax, diag.Span{Start: offset, End: offset})
		return
	}
	for _, requirement := range slices.Concat(manifest.Dependencies, manifest.Project.Dependencies) {
		s.addRequirement(requirement, s.find(requirement, offset).Start)
	}
}

// ScanScriptBlock reads the inline metadata of PEP 723.
func ScanScriptBlock(file *scan.Scanner) {
	s := reader{file}
	const opener = "# /// script\n"
	_, rest, found := strings.Cut(s.Text, opener)
	block, _, closed := strings.Cut(rest, "\n# ///")
	if found && closed {
		s.scanPythonProject(strings.ReplaceAll("\n"+block, "\n#", "\n"), len(s.Text)-len(rest))
	}
}

func has(list, word string) bool { return literal.InList(list, word) }
