package signature

import (
	"strings"
	"unicode"
)

// PackageName strips the version and extras from a package as an installer takes it. It returns ""
// for a local path or anything else that names no package.
func PackageName(spec string) string {
	if host := HostOfURL(spec); host != "" {
		// The host is in lower case, and what follows it stays as written.
		_, rest, _ := strings.Cut(strings.ToLower(spec), host)
		repository, _, _ := strings.Cut(spec[max(len(spec)-len(rest), 0):], "@")
		repository, _, _ = strings.Cut(repository, "?")
		return host + repository
	}
	spec = strings.TrimPrefix(strings.TrimPrefix(spec, "npm:"), "jsr:")
	if spec == "" || strings.ContainsRune("./~*-_[", rune(spec[0])) {
		return ""
	}
	if end := strings.IndexAny(spec[1:], "@=<>~![;, ("); end >= 0 {
		spec = spec[:end+1]
	}
	isForeign := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@/.-_+:", r)
	}
	if strings.ContainsFunc(spec, isForeign) {
		return ""
	}
	return spec
}

// RequirementName is [PackageName] in the normal form of Python's registry.
func RequirementName(requirement string) string {
	name := PackageName(requirement)
	if strings.Contains(name, "/") || strings.Contains(name, Unknown) {
		return name
	}
	return NormalPythonName(name)
}

// NormalPythonName follows PEP 503.
func NormalPythonName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r == '-' || r == '_' || r == '.'
	}), "-")
}
