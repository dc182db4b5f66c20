package manifest

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// isRequirements reports whether a file is a list of requirements for pip.
func isRequirements(name string) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	return has("txt in", lex.Extension(base)) &&
		(strings.Contains(base, "requirements") || base == "constraints.txt" || path.Base(path.Dir(name)) == "requirements")
}

func (s reader) scanRequirements() {
	offset := 0
	for line := range strings.Lines(s.Text) {
		text, _, _ := strings.Cut(strings.TrimSpace(line), " #")
		text = strings.TrimPrefix(strings.TrimPrefix(text, "-e "), "--editable ")
		if strings.HasPrefix(text, "-") {
			// The address may follow a short flag with no space between.
			s.addRegistry("pypi", "*", text[min(len(text), len("-i")):], offset)
		} else {
			s.addRequirement(text, offset)
		}
		offset += len(line)
	}
}

// addRequirement reads "name>=1", "name @ URL" or a bare URL.
func (s reader) addRequirement(requirement string, offset int) {
	source := ""
	for at := range signature.URLs(requirement) {
		source = signature.SourceOf(requirement[at.Start:at.End])
		break
	}
	s.addDependency("pypi", signature.RequirementName(requirement), source, offset)
}

// scanPythonProject reads pyproject.toml, uv.toml or a Pipfile, or the TOML of a script's block,
// which starts at an offset.
func (s reader) scanPythonProject(text string, offset int) {
	root, ok := s.parseTOML(text, offset)
	if !ok {
		s.Add(capability.Unanalysed, capability.ReasonSyntax, diag.Span{Start: offset, End: offset})
		return
	}
	root.walk(func(entry node, above []string) {
		switch {
		case entry.key == "" && entry.text != "" && hasAny(requirementLists, above):
			s.addRequirement(entry.text, entry.span.Start)
		case entry.key != "" && entry.key != "python" && len(above) > 0 && isPackageTable(above):
			s.addDependency("pypi", signature.RequirementName(entry.key), tableSource(entry), entry.keySpan.Start)
		case hasAny("index source index-url extra-index-url find-links", above) || signature.IsRegistrySetting(entry.key):
			s.addRegistry("pypi", "*", entry.text, entry.span.Start)
		}
	})
	s.scanCommands(root)
}

// requirementLists hold lists of requirements, at any depth.
const requirementLists = "dependencies optional-dependencies dependency-groups dev-dependencies " +
	"override-dependencies requires"

// isPackageTable knows the tables of Pipenv, Poetry and uv that have a key for each package.
func isPackageTable(keys []string) bool {
	last := keys[len(keys)-1]
	if len(keys) == 1 {
		return has("packages dev-packages", last)
	}
	return keys[1] == "poetry" && has("dependencies dev-dependencies", last) || keys[1] == "uv" && last == "sources"
}

// tableSource reads an entry such as {git = "...", branch = "main"}.
func tableSource(entry node) string {
	if len(entry.children) > 0 && entry.children[0].key == "" {
		entry = entry.children[0] // A list has one source for each platform.
	}
	if repository := entry.get("git").text; repository != "" {
		ref := cmp.Or(entry.get("rev").text, entry.get("ref").text, entry.get("branch").text)
		if tag := entry.get("tag").text; tag != "" {
			ref = "refs/tags/" + tag
		}
		return signature.SourceOf("git+" + strings.TrimPrefix(repository, "git+") + "#" + ref)
	}
	if local := entry.get("path").text; local != "" {
		return "file:" + local
	}
	address := cmp.Or(entry.get("url").text, entry.get("file").text)
	return cmp.Or(signature.SourceOf(address), entry.get("index").text, entry.get("source").text)
}

// ScanScriptBlock reads the inline metadata of PEP 723.
func ScanScriptBlock(file *scan.Scanner) {
	const opener = "# /// script\n"
	_, rest, found := strings.Cut(file.Text, opener)
	block, _, closed := strings.Cut(rest, "\n# ///")
	if found && closed {
		reader{file}.scanPythonProject(strings.ReplaceAll("\n"+block, "\n#", "\n"), len(file.Text)-len(rest))
	}
}
