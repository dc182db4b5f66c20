// Package clawhub reads the published versions of a skill from ClawHub, or from a site with its API.
// Routes and answers follow docs/http-api.md and convex/httpApiV1 in github.com/openclaw/clawhub.
package clawhub

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// Prefix starts the short address of a skill, as in "clawhub:OWNER/SLUG".
const Prefix = "clawhub:"

// DefaultSite is where a short address leads unless the user names another site.
const DefaultSite = "https://clawhub.ai"

const apiPath = "/api/v1"

var pageHosts = []string{"clawhub.ai", "clawhub.com", "www.clawhub.ai", "www.clawhub.com"}

// Name identifies a skill on a site. A slug alone may belong to several owners.
type Name struct{ Owner, Slug string }

func (n Name) String() string { return strings.TrimPrefix(n.Owner+"/"+n.Slug, "/") }

// IsValid reports whether the parts are plain words, which are safe in a URL, a path and a command line.
func (n Name) IsValid() bool { return isWord(n.Slug) && (n.Owner == "" || isWord(n.Owner)) }

func isWord(text string) bool {
	const longest = 200
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return text != "" && len(text) <= longest && text[0] != '.' && text[0] != '-' &&
		strings.Trim(text, alphanumeric+"._-") == ""
}

// Address is a skill and the site to ask for it.
type Address struct {
	Site *url.URL
	Name
}

// IsAddress reports whether the user typed a short address, or the URL of a page on ClawHub.
func IsAddress(typed string) bool {
	page, err := parseSite(typed)
	return strings.HasPrefix(typed, Prefix) || err == nil && slices.Contains(pageHosts, page.Host)
}

// ParseAddress reads a short address or the URL of a skill's page. The site is the registry if one is
// given, and otherwise the page's own or [DefaultSite].
func ParseAddress(typed, registry string) (Address, error) {
	var site *url.URL
	if registry != "" {
		var err error
		if site, err = parseSite(registry); err != nil {
			return Address{}, fmt.Errorf("--registry: %w", err)
		}
		site = &url.URL{Scheme: site.Scheme, Host: site.Host, Path: strings.TrimSuffix(site.Path, apiPath)}
	}
	if short, isShort := strings.CutPrefix(typed, Prefix); isShort {
		if site == nil {
			site, _ = parseSite(DefaultSite)
		}
		name := Name{Slug: short}
		if owner, slug, found := strings.Cut(short, "/"); found && strings.Trim(owner, "@") != "" {
			name = Name{strings.TrimPrefix(owner, "@"), slug}
		}
		if !name.IsValid() {
			return Address{}, fmt.Errorf("%s names no skill; write %sOWNER/SLUG", diag.Quote(typed), Prefix)
		}
		return Address{site, name}, nil
	}
	page, err := parseSite(typed)
	if err != nil {
		return Address{}, fmt.Errorf("with --registry, name the skill as %sOWNER/SLUG or by its page's URL", Prefix)
	}
	if site == nil {
		site = &url.URL{Scheme: page.Scheme, Host: page.Host}
	}
	if page.Host != site.Host && !slices.Contains(pageHosts, page.Host) {
		return Address{}, fmt.Errorf("%s is not a page of %s", diag.Quote(typed), site)
	}
	name := nameInPage(strings.TrimPrefix(page.Path, site.Path+"/"))
	if !name.IsValid() {
		return Address{}, fmt.Errorf("%s is not the page of a skill, whose path is /OWNER/skills/SLUG", diag.Quote(typed))
	}
	return Address{site, name}, nil
}

func parseSite(text string) (*url.URL, error) {
	site, err := url.Parse(text)
	if err != nil || site.Scheme != "https" && site.Scheme != "http" || site.Hostname() == "" {
		return nil, errors.New("give a site's URL, such as " + DefaultSite)
	}
	if site.User != nil {
		return nil, errors.New("the URL holds a user name or password, and skillvet sends no credentials")
	}
	site.Host, site.Path = strings.ToLower(site.Host), strings.TrimRight(site.Path, "/")
	return site, nil
}

// nameInPage reads /OWNER/skills/SLUG and the older /OWNER/SLUG, and the pages below them.
func nameInPage(path string) Name {
	parts := strings.Split(strings.TrimPrefix(path, "/"), "/")
	owner := strings.TrimPrefix(parts[0], "@")
	switch {
	case len(parts) < 2 || owner == "" || owner == "skills-sh" || parts[1] == "plugins":
		return Name{}
	case len(parts) > 2 && parts[1] == "skills":
		return Name{owner, parts[2]}
	case owner == "skills":
		return Name{Slug: parts[1]}
	}
	return Name{owner, parts[1]}
}
