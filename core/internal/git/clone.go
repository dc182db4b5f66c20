package git

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// IsURL reports whether git would take an address for a remote rather than a folder.
func IsURL(address string) bool {
	before, _, found := strings.Cut(address, ":")
	return strings.Contains(address, "://") || found && strings.Contains(before, "@") && !strings.ContainsAny(before, `/\`)
}

// ShowURL returns an address without the password or token that it may hold.
func ShowURL(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(authority, '@'); found && at >= 0 && authority[:at] != "git" {
		return scheme + "://" + rest[at+1:]
	}
	return address
}

// marketplaceSites list skills on web pages, and serve no git.
var marketplaceSites = []string{
	"skills.sh", "clawhub.ai", "clawhub.com", "skillsmp.com", "smithery.ai", "aitmpl.com", "mcpmarket.com",
	"claude-plugins.dev", "claudemarketplaces.com",
}

const passRepository = "pass the git URL of the repository that the skill comes from, such as " +
	"https://github.com/OWNER/REPO, or download its versions and use --chain"

// CheckURL refuses, without contacting it, an address that is plainly no repository.
func CheckURL(address string) error {
	if strings.HasPrefix(address, "-") {
		return fmt.Errorf("%s is not a git URL", ShowURL(address))
	}
	if !strings.Contains(address, "://") {
		return nil
	}
	parsed, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, parsed.Scheme) {
		return fmt.Errorf("%s is not a git URL; use https, http, ssh, git or file", ShowURL(address))
	}
	if slices.Contains(marketplaceSites, strings.TrimPrefix(parsed.Hostname(), "www.")) {
		return fmt.Errorf("%s is a marketplace's web page, not a git URL; %s", ShowURL(address), passRepository)
	}
	repository, _, isPage := strings.Cut(parsed.Path, "/-/")
	if parts := strings.Split(parsed.Path, "/"); parsed.Hostname() == "github.com" && len(parts) > 3 && parts[3] != "" {
		repository, isPage = strings.Join(parts[:3], "/"), true
	}
	if isPage && strings.HasPrefix(parsed.Scheme, "http") {
		return fmt.Errorf("%s is a web page, not a git URL; pass %s://%s%s", ShowURL(address), parsed.Scheme,
			parsed.Host, repository)
	}
	return nil
}

// Clone fetches the default branch at an address that passed [CheckURL] into an empty folder, bare.
func Clone(runner Runner, address, into string) (*Repo, error) {
	if runner == nil {
		return nil, ErrUnavailable
	}
	_, err := runner(into, nil, "-c", "protocol.ext.allow=never", "clone", "--quiet", "--bare", "--single-branch",
		"--no-tags", "--template=", "--", address, ".")
	if err != nil {
		cause := strings.ReplaceAll(reason(err).Error(), address, ShowURL(address))
		if strings.HasPrefix(address, "http") {
			cause += "; if this is a marketplace's web page, it is not a git URL: " + passRepository
		}
		return nil, fmt.Errorf("cannot clone %s: %s", ShowURL(address), cause)
	}
	return OpenNamed(runner, into)
}

// OpenNamed is [Open] for a repository that the user asked for. Under safe.bareRepository=explicit, git
// reads a bare one only if --git-dir names it; one that merely lies in a skill stays refused.
func OpenNamed(runner Runner, dir string) (*Repo, error) {
	repo, err := Open(runner, dir)
	if err == nil || !strings.Contains(err.Error(), "safe.bareRepository") {
		return repo, err
	}
	return Open(func(dir string, stdin []byte, args ...string) ([]byte, error) {
		return runner(dir, stdin, append([]string{"--git-dir=."}, args...)...)
	}, dir)
}
