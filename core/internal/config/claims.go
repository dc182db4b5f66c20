package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// ClaimMatcher returns a test for whether a finding's claim matches any of the patterns. They are
// those of Python's fnmatchcase: "*" and "?" cross "/", "[a-z]" and "[!a-z]" are sets, and
// anything else stands for itself.
func ClaimMatcher(patterns []string) (func(claim string) bool, error) {
	compiled := make([]*regexp.Regexp, len(patterns))
	for i, pattern := range patterns {
		var err error
		if compiled[i], err = regexp.Compile(`(?s)^` + translate(norm.NFC.String(pattern)) + `$`); err != nil {
			return nil, fmt.Errorf("invalid pattern %s", diag.Quote(pattern))
		}
	}
	return func(claim string) bool {
		claim = norm.NFC.String(claim)
		return slices.ContainsFunc(compiled, func(pattern *regexp.Regexp) bool { return pattern.MatchString(claim) })
	}, nil
}

func translate(pattern string) string {
	var out strings.Builder
	for pattern != "" {
		special := strings.IndexAny(pattern, "*?[")
		if special < 0 {
			return out.String() + regexp.QuoteMeta(pattern)
		}
		out.WriteString(regexp.QuoteMeta(pattern[:special]))
		c, rest := pattern[special], pattern[special+1:]
		switch c {
		case '*':
			out.WriteString(".*")
		case '?':
			out.WriteString(".")
		default:
			var set string
			set, rest = translateSet(rest)
			out.WriteString(set)
		}
		pattern = rest
	}
	return out.String()
}

// translateSet reads what follows a "[". Its first member may be "]", and with no end it is no set.
func translateSet(text string) (set, rest string) {
	members, negated := strings.CutPrefix(text, "!")
	end := 1 + strings.IndexByte(members[min(1, len(members)):], ']')
	switch {
	case end == 0:
		return `\[`, text
	case negated:
		set = "^"
	}
	return "[" + set + regexp.QuoteMeta(members[:end]) + "]", members[end+1:]
}
