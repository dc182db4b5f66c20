// Package policy reads an organisation's rules for skills, and finds what breaks them. It takes no
// configuration, suppression or baseline into account.
package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/config"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/provenance"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Policy is the contents of a policy file.
type Policy struct {
	// Path is the file's, as reports show it.
	Path string

	// denied holds the line of each denied capability.
	denied         map[capability.Name]int
	deny           list
	hosts, sources list
	exceptions     []exception
}

// list is the value of a key. Its line is 0 if the file does not have the key.
type list struct {
	line  int
	items []string
}

type exception struct{ paths, allow, hosts, sources []string }

// Read reads the policy at an FS path. The error for a mistake starts with its file and line.
func Read(t *tree.Tree, name string) (*Policy, error) {
	p := &Policy{Path: t.Show(name), denied: map[capability.Name]int{}}
	var isEmpty bool
	err := config.ReadTOML(t, name, func(top config.Value) {
		top.AllowKeys("deny", "network", "sources", "exceptions")
		p.deny = readList(top.Get("deny"), checkCapability)
		for i, item := range top.Get("deny").Items(wantList) {
			p.denied[capability.Name(p.deny.items[i])] = item.Line()
		}
		p.hosts, p.sources = readList(top.Get("network"), checkHost), readList(top.Get("sources"), checkSource)
		for _, table := range top.Get("exceptions").Items("a list of tables, each under [[exceptions]]") {
			p.exceptions = append(p.exceptions, readException(table))
		}
		isEmpty = p.deny.line+p.hosts.line+p.sources.line == 0
	})
	// A download that failed, or keys that slipped below [[exceptions]], must not pass everything.
	if err == nil && isEmpty {
		err = fmt.Errorf("%s:1: the policy has no rule; give deny, network or sources, above any [[exceptions]]", p.Path)
	}
	return p, err
}

const wantList = "a list in square brackets"

func readList(value config.Value, check func(string) (string, error)) (l list) {
	if value.Exists() {
		l.line = value.Line()
	}
	for _, item := range value.Items(wantList) {
		l.items = append(l.items, item.Text(check))
	}
	return l
}

func readException(table config.Value) exception {
	table.AllowKeys("paths", "allow", "reason")
	e := exception{paths: readList(table.Get("paths"), config.Glob).items}
	for _, allowed := range readList(table.Get("allow"), checkAllowed).items {
		switch kind, pattern, _ := strings.Cut(allowed, ":"); {
		case pattern == "":
			e.allow = append(e.allow, kind)
		case kind == string(capability.Network):
			e.hosts = append(e.hosts, pattern)
		default:
			e.sources = append(e.sources, pattern)
		}
	}
	reason := table.Get("reason").Text(func(text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			return "", errors.New("the reason is empty")
		}
		return text, nil
	})
	// A key that is wrong has been reported on its own line, and says more than one that is missing.
	switch {
	case !table.IsSound():
	case len(e.paths) == 0:
		table.Fail("the exception needs paths")
	case len(e.allow)+len(e.hosts)+len(e.sources) == 0:
		table.Fail("the exception needs allow")
	case reason == "":
		table.Fail("the exception needs a reason")
	}
	return e
}

func checkCapability(word string) (string, error) {
	var names []string
	for _, name := range capability.Names() {
		names = append(names, string(name))
	}
	return config.OneOf("capability", names)(word)
}

// checkAllowed takes a capability, "network:HOST" or "source:PATTERN".
func checkAllowed(word string) (string, error) {
	checks := map[string]func(string) (string, error){string(capability.Network): checkHost, "source": checkSource}
	if kind, pattern, found := strings.Cut(word, ":"); found && checks[kind] != nil {
		pattern, err := checks[kind](strings.TrimSpace(pattern))
		return kind + ":" + pattern, err
	}
	return checkCapability(word)
}

func checkHost(typed string) (string, error) {
	host := strings.ToLower(typed)
	name := strings.TrimPrefix(host, "*.")
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" ||
		slices.Contains(strings.Split(name, "."), "") {
		return "", fmt.Errorf(`%s is not a host; write a name such as "api.example.com" or "*.example.com", `+
			"with no scheme, port or path", diag.Quote(typed))
	}
	return host, nil
}

func checkSource(typed string) (string, error) {
	// The host may be a pattern too, which the parser of a URL might refuse.
	pattern := typed
	if !strings.HasPrefix(typed, "*") {
		pattern = provenance.Normal(typed)
	}
	if pattern == "" || pattern[0] == '?' || strings.ContainsAny(typed, "? ") || !doublestar.ValidatePattern(pattern) {
		return "", fmt.Errorf(`%s is not a source; write a pattern such as "github.com/acme/*"`, diag.Quote(typed))
	}
	return strings.TrimSuffix(pattern, "/"), nil
}

// allowsHost takes a host in which * stands for a part that is not known. Only a pattern's own
// wildcard can cover that part.
func allowsHost(patterns []string, host string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		domain, isWild := strings.CutPrefix(pattern, "*")
		return isWild && strings.HasSuffix(host, domain) || host == pattern
	})
}

// allowsSource lets a pattern cover all that lies below what it names.
func allowsSource(patterns []string, origin string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern+"/**", origin) || doublestar.MatchUnvalidated(pattern, origin)
	})
}
