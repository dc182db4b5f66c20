package capability

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// scanManifest reads a file that declares dependencies, and does nothing with any other.
func (s *scanner) scanManifest(name string) {
	base := strings.ToLower(path.Base(name))
	isList := strings.Contains(base, "requirements") && has("txt in", extension(base))
	switch {
	case len(s.text) > maxParsedBytes && (isList || has("package.json pyproject.toml", base)):
		s.add(Unanalysed, reasonTooLarge, span{})
	case base == "package.json":
		s.scanPackageJSON()
	case base == "pyproject.toml":
		s.scanPythonProject(s.text, 0)
	case isList:
		offset := 0
		for line := range strings.Lines(s.text) {
			s.addRequirement(strings.TrimPrefix(strings.TrimSpace(line), "-e "), offset)
			offset += len(line)
		}
	}
}

// requirementName is [packageName] in the normal form of Python's registry.
func requirementName(requirement string) string {
	name := packageName(requirement)
	if strings.Contains(name, "/") || strings.Contains(name, unknown) {
		return name
	}
	return normalPythonName(name)
}

func (s *scanner) addRequirement(requirement string, offset int) {
	if name := requirementName(requirement); name != "" {
		s.imports = append(s.imports, Dependency{Ecosystem: "pypi", Name: name, Start: offset})
	}
}

// find returns the place of some text, which a decoder does not tell, or the offset from which it looked.
func (s *scanner) find(text string, from int) span {
	if s.spend(len(s.text)/searchDiscount, span{from, from}) {
		if n := strings.Index(s.text[from:], text); n >= 0 {
			return span{from + n, from + n + len(text)}
		}
	}
	return span{from, from}
}

func (s *scanner) scanPackageJSON() {
	var manifest struct {
		Dependencies, DevDependencies, OptionalDependencies, Scripts map[string]any
	}
	if json.Unmarshal([]byte(s.text), &manifest) != nil {
		s.add(Unanalysed, reasonSyntax, span{})
		return
	}
	scripts := s.find(`"scripts"`, 0).start
	for _, name := range slices.Sorted(maps.Keys(manifest.Scripts)) {
		if command, ok := manifest.Scripts[name].(string); ok {
			s.embed(Shell, command, s.find(`"`+name+`"`, scripts), false)
		}
	}
	for _, group := range []map[string]any{
		manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies,
	} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			s.imports = append(s.imports, Dependency{Ecosystem: "npm", Name: name, Start: s.find(`"`+name+`":`, 0).start})
		}
	}
}

// scanPythonProject reads pyproject.toml, or the TOML of a script's block, which starts at an offset.
func (s *scanner) scanPythonProject(text string, offset int) {
	const maxBrackets = 1000 // far fewer than it takes to overflow the decoder's stack
	var manifest struct {
		Dependencies []string
		Project      struct{ Dependencies []string }
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets || toml.Unmarshal([]byte(text), &manifest) != nil {
		s.add(Unanalysed, reasonSyntax, span{offset, offset})
		return
	}
	for _, requirement := range slices.Concat(manifest.Dependencies, manifest.Project.Dependencies) {
		s.addRequirement(requirement, s.find(requirement, offset).start)
	}
}

// scanScriptBlock reads the inline metadata of PEP 723.
func (s *scanner) scanScriptBlock() {
	const opener = "# /// script\n"
	_, rest, found := strings.Cut(s.text, opener)
	block, _, closed := strings.Cut(rest, "\n# ///")
	if found && closed {
		s.scanPythonProject(strings.ReplaceAll("\n"+block, "\n#", "\n"), len(s.text)-len(rest))
	}
}
