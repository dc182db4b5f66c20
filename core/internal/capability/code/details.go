package code

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
)

// The functions below find a signature's detail or test its condition.

func argument(position int) func(*code, site) string {
	return func(c *code, at site) string { return c.value(c.argumentIndex(at, position, "")) }
}

func namedArgument(name string) func(*code, site) string {
	return func(c *code, at site) string { return c.value(c.named(at.open, name)) }
}

func receiver(c *code, at site) string { return c.valueBefore(at.first, at.dot) }

func always(detail string) func(*code, site) string {
	return func(*code, site) string { return detail }
}

// address finds the host in whichever argument is a URL.
func address(c *code, at site) string {
	const urlArguments = 2 // request("GET", url)
	for position := range urlArguments {
		if host := signature.HostOfURL(c.value(c.argumentIndex(at, position, ""))); host != "" {
			return host
		}
	}
	if named := c.named(at.open, "url base_url baseURL baseUrl endpoint endpoint_url host hostname"); named > 0 {
		return signature.HostOfOperand(c.value(named))
	}
	// A page's own server is the only one that a relative address reaches.
	if first := c.value(c.argumentIndex(at, 0, "")); at.name == "globalThis.fetch" && len(first) > 1 &&
		first[0] == '/' && first[1] != '/' {
		return "localhost"
	}
	return ""
}

// addressOr is for the client of a service that has a default host.
func addressOr(host string) func(*code, site) string {
	return func(c *code, at site) string {
		if c.named(at.open, "base_url baseURL baseUrl") > 0 {
			return address(c, at)
		}
		return host
	}
}

// server finds a host that is given without a scheme, alone or paired with a port.
func server(c *code, at site) string {
	first := c.argumentIndex(at, 0, "host hostname")
	if pair, ok := c.list(first); ok && len(pair) > 0 {
		return signature.HostOfOperand(pair[0])
	}
	return signature.HostOfOperand(c.value(first))
}

func writingMode(position int) func(*code, site) bool {
	return func(c *code, at site) bool {
		mode, _, _ := strings.Cut(c.value(c.argumentIndex(at, position, "mode")), ":")
		return len(mode) <= len("wb+") && strings.ContainsAny(mode, "wax+") && strings.Trim(mode, "rwaxbts+") == ""
	}
}

func not(condition func(*code, site) bool) func(*code, site) bool {
	return func(c *code, at site) bool { return !condition(c, at) }
}

func hasArgument(c *code, at site) bool {
	return c.argumentIndex(at, 0, "path path_or_buf file filename fname folder") > 0
}

func hasNamed(names string) func(*code, site) bool {
	return func(c *code, at site) bool { return c.named(at.open, names) > 0 }
}

// mentions reports whether the first tokens of a call's arguments hold any of some words.
func mentions(words string) func(*code, site) bool {
	return func(c *code, at site) bool {
		const reach = 64
		if at.open == 0 {
			return false
		}
		end := min(c.tokens[at.open].Partner, at.open+reach)
		return slices.ContainsFunc(c.tokens[at.open:end], func(token lex.Token) bool { return has(words, token.Text) })
	}
}

func startsWithURL(c *code, at site) bool { return signature.HostOfURL(argument(0)(c, at)) != "" }

func opensLocalPage(c *code, at site) bool {
	page := argument(0)(c, at)
	return strings.HasPrefix(page, "file:") || strings.HasPrefix(page, "about:") || strings.HasPrefix(page, "data:")
}
