package signature

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

const (
	// codeHosts keep repositories under /OWNER/NAME.
	codeHosts = "github.com raw.githubusercontent.com codeload.github.com gitlab.com bitbucket.org " +
		"codeberg.org gitee.com huggingface.co gist.github.com gist.githubusercontent.com"
	usualRegistries = "registry.npmjs.org registry.yarnpkg.com pypi.org pypi.python.org"
	// movingTags are the names in an npm registry that point to whatever was published last.
	movingTags = "latest next canary beta alpha nightly main master"
	// registryFlags point an installer at another registry.
	registryFlags = "-i --index-url --extra-index-url --index --default-index -f --find-links --registry"
)

// SourceOf returns where an address takes code from: a repository, with "@branch" unless it is
// pinned to a commit or a tag, or else the address without its version numbers. It returns "" for
// anything that is no address.
func SourceOf(address string) string {
	for short, host := range map[string]string{
		"github:": "github.com", "gitlab:": "gitlab.com", "bitbucket:": "bitbucket.org",
	} {
		if rest, found := strings.CutPrefix(address, short); found {
			address = "git+https://" + host + "/" + rest
		}
	}
	host, rest := splitAddress(address)
	if host == "" || strings.Contains(host, Unknown) {
		return ""
	}
	rest, fragment, _ := strings.Cut(rest, "#")
	rest, _, _ = strings.Cut(rest, "?")
	rest, ref, hasRef := strings.Cut(rest, "@")
	isRepository := strings.HasPrefix(address, "git") || strings.HasSuffix(rest, ".git")
	if !hasRef && !strings.Contains(fragment, "=") {
		ref = fragment
	}
	parts := strings.Split(strings.TrimSuffix(strings.Trim(rest, "/"), ".git"), "/")
	switch {
	case has(codeHosts, host) && len(parts) > 2 && !isRepository:
		parts, ref = parts[:2], refInPath(parts[2:])
	case !isRepository && !has(codeHosts, host):
		return strings.TrimSuffix(host+"/"+versionNumbers().ReplaceAllString(strings.Trim(rest, "/"), "*"), "/")
	}
	if has("raw.githubusercontent.com codeload.github.com", host) {
		host = "github.com"
	}
	return WithBranch(strings.ToLower(host+"/"+strings.Join(parts, "/")), ref)
}

var versionNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:\.\d+)+`) })

// splitAddress returns the host of a URL or a git remote, and what follows it and its port.
func splitAddress(address string) (host, rest string) {
	host = HostOfURL(address)
	if _, authority, isURL := strings.Cut(address, "://"); isURL {
		_, rest, _ = strings.Cut(authority, "/")
	} else {
		_, rest, _ = strings.Cut(address, ":")
	}
	return host, rest
}

// refInPath finds the branch, tag or commit in what follows a repository's name in a URL.
func refInPath(parts []string) string {
	for _, part := range parts {
		if !has("- raw blob tree resolve archive tarball zipball tar.gz zip releases download refs heads tags", part) {
			if slices.Contains(parts, "tags") {
				return "refs/tags/" + part
			}
			return strings.TrimSuffix(strings.TrimSuffix(part, ".zip"), ".tar.gz")
		}
	}
	return ""
}

// WithBranch adds a git reference to the name of a repository, unless it is a commit or a version.
func WithBranch(repository, ref string) string {
	const shortestCommit = 7
	isCommit := len(ref) >= shortestCommit && strings.Trim(ref, "0123456789abcdef") == ""
	version := strings.TrimPrefix(ref, "v")
	isVersion := version != "" && '0' <= version[0] && version[0] <= '9' || versionNumbers().MatchString(ref)
	if isCommit || isVersion || strings.HasPrefix(ref, "refs/tags/") || strings.Contains(ref, Unknown) {
		return repository
	}
	return repository + "@" + cmp.Or(ref, "HEAD")
}

// CodeSourceOf is [SourceOf] for the URL of a raw file in a repository, and "" for any other.
func CodeSourceOf(url string) string {
	host := HostOfURL(url)
	if host == "raw.githubusercontent.com" || has(codeHosts, host) && strings.Contains(url, "/raw/") {
		return SourceOf(url)
	}
	return ""
}

// ImageSourceOf returns the name of a container image without its tag, or "" for an official image
// or a placeholder.
func ImageSourceOf(image string) string {
	name, _, _ := strings.Cut(image, "@")
	if n := strings.LastIndexByte(name, ':'); n > strings.LastIndexByte(name, '/') {
		name = name[:n]
	}
	if strings.Index(name, "/") < 1 || strings.ContainsAny(name, "${< =") || name[0] == '.' {
		return ""
	}
	return name
}

// RegistryOf returns the host of a registry's address, or "" for the usual ones.
func RegistryOf(address string) string {
	if host := HostOfURL(address); !has(usualRegistries, host) {
		return host
	}
	return ""
}

// NpmSourceOf returns the source of a version in package.json, or "" for a range in the registry.
func NpmSourceOf(version string) string {
	switch {
	case strings.HasPrefix(version, "npm:") || strings.HasPrefix(version, "jsr:"):
		return version[:len("npm:")] + PackageName(version)
	case strings.HasPrefix(version, "file:") || strings.HasPrefix(version, "link:") ||
		strings.HasPrefix(version, "./") || strings.HasPrefix(version, "../"):
		return version
	case has(movingTags, version):
		return "@" + version
	case strings.Count(version, "/") == 1 && !strings.Contains(version, ":"):
		return SourceOf("github:" + version)
	}
	return SourceOf(version)
}

// Sources returns where a command takes code from, other than by a version in the usual registry.
func Sources(a command.Arguments, installs bool) []string {
	var sources []string
	switch {
	case installs:
		sources = collect(command.Texts(a.Values(registryFlags)), RegistryOf)
		for _, word := range slices.Concat(a.Operands, a.Values("-e --from --with --spec --package --git")) {
			sources = append(sources, installSource(word.Text))
		}
	case a.Program == "git" && a.Operand(0) == "clone":
		repository, _, _ := strings.Cut(SourceOf(strings.TrimSuffix(a.Operand(1), ".git")+".git"), "@")
		if repository != "" {
			sources = []string{WithBranch(repository, strings.Join(command.Texts(a.Values("-b --branch")), ""))}
		}
	case has("docker podman", a.Program) && has("run pull", a.Operand(0)):
		sources = []string{ImageSourceOf(a.Operand(1))}
	case has(downloaders, a.Program):
		for _, word := range a.Operands {
			if has(codeHosts, HostOfURL(word.Text)) {
				sources = append(sources, SourceOf(word.Text))
			}
		}
	case has("npm pnpm yarn pip", a.Program) && slices.ContainsFunc(a.Operands, func(key command.Word) bool {
		return IsRegistrySetting(key.Text)
	}):
		sources = collect(command.Texts(a.Operands), RegistryOf)
	}
	return slices.DeleteFunc(sources, func(source string) bool { return source == "" })
}

// installSource reads "name @ URL", "name@npm:other" and "name@latest" as well as a bare address.
func installSource(spec string) string {
	if source := SourceOf(spec); source != "" || len(spec) < 2 {
		return source
	}
	_, version, _ := strings.Cut(spec[1:], "@")
	if version = strings.TrimSpace(version); has(movingTags, version) {
		return PackageName(spec) + "@" + version
	}
	return NpmSourceOf(version)
}

// IsRegistrySetting reports whether a variable or a key names the registry that an installer uses.
func IsRegistrySetting(name string) bool {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	return !strings.Contains(name, "://") &&
		literal.ContainsAny(name, "registry index-url find-links uv-index default-index")
}
