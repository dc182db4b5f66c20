package capability

import (
	"strings"
	"unicode"
)

// hostOfURL returns the host of a URL or of a remote such as "git@example.com:a/b", or "".
func hostOfURL(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	switch {
	case found && has(networkSchemes, strings.TrimPrefix(strings.ToLower(scheme), "git+")):
		return hostOfAuthority(rest)
	case !found && strings.HasPrefix(address, "git@"):
		return hostOfAuthority(address)
	}
	return ""
}

// hostOfOperand also takes the bare "example.com/a" and "user@example.com:22" of curl and ssh.
func hostOfOperand(operand string) string {
	if strings.Contains(operand, "://") {
		return hostOfURL(operand)
	}
	host := hostOfAuthority(operand)
	if host == "localhost" || strings.Contains(host, ".") && host[0] != '.' && !strings.Contains(host, unknown) &&
		!has(dataExtensions, extension(host)) {
		return host
	}
	return ""
}

func hostOfAuthority(authority string) string {
	if end := strings.IndexAny(authority, "/?# \n"); end >= 0 {
		authority = authority[:end]
	}
	authority = authority[strings.LastIndexByte(authority, '@')+1:]
	if strings.HasPrefix(authority, "[::1]") {
		return "localhost"
	}
	host, _, _ := strings.Cut(authority, ":")
	// What follows a whole name, as in "https://example.com$ENDPOINT", is a path.
	for strings.HasSuffix(host, unknown) {
		host = strings.TrimSuffix(host, unknown)
	}
	isForeign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(".-_", r)
	}
	const maxHostLength = 253 // RFC 1035
	if len(host) > maxHostLength || strings.ContainsFunc(host, isForeign) ||
		strings.Trim(strings.ReplaceAll(host, unknown, ""), ".-_") == "" || strings.HasSuffix(host, ".") {
		return ""
	}
	return strings.ToLower(host)
}

func isLoopback(host string) bool {
	return host == "localhost" || strings.HasPrefix(host, "127.") && strings.Trim(host, "0123456789.") == ""
}

// temporary is the value of a path that mktemp or one of its kin makes.
const temporary = "/tmp/" + unknown

func isTemporary(path string) bool {
	path = strings.TrimPrefix(strings.TrimPrefix(path, "/private"), "/var")
	return (path == "/tmp" || strings.HasPrefix(path, "/tmp/")) && !strings.Contains(path, "..")
}

// inMemory is the value of a buffer that stands where a path could.
const inMemory = "/dev/null"

func isNotAFile(path string) bool {
	return has("- /dev/null /dev/stdout /dev/stderr /dev/tty :memory: nul $null", path) ||
		strings.HasPrefix(path, "/dev/fd/")
}

// placeIn returns the entry of a table of places that a path lies in, or "". An entry matches whole
// segments at the end of the path; one that ends in a slash matches anything in that folder, and one
// that starts with "*" an extension.
func placeIn(places []string, path string) string {
	path = "/" + strings.ReplaceAll(path, `\`, "/")
	if strings.HasSuffix(path, ".pub") {
		return ""
	}
	for _, place := range places {
		name := strings.TrimPrefix(strings.TrimPrefix(place, "~"), "/")
		switch {
		case name[0] == '*':
			if strings.HasSuffix(path, name[1:]) {
				return place
			}
		case strings.HasSuffix(name, "/"):
			if strings.Contains(path+"/", "/"+name) {
				return place
			}
		case strings.HasSuffix(path, name) && strings.HasSuffix(strings.TrimSuffix(path, name), "/"):
			return place
		}
	}
	return ""
}

// isCredentialVariable judges a variable by the last word of its name, so that MAX_TOKENS and
// TOKEN_LIMIT are not credentials.
func isCredentialVariable(name string) bool {
	words := strings.Split(strings.ToUpper(name), "_")
	for len(words) > 1 && has("ID FILE PATH JSON B64 BASE64 1 2", words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	if has(harmlessKeyWords, before) {
		return false
	}
	return has(credentialWords, last) || before != "" && has(qualifiedCredentialWords, last)
}

// isVariableName reports whether a word has the form that environment variables take by convention.
func isVariableName(word string) bool {
	return len(word) > 1 && 'A' <= word[0] && word[0] <= 'Z' &&
		strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// packageName strips the version and extras from a package as an installer takes it. It returns ""
// for a local path or anything else that names no package.
func packageName(spec string) string {
	if host := hostOfURL(spec); host != "" {
		_, rest, _ := strings.Cut(spec, host)
		repository, _, _ := strings.Cut(rest, "@")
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
