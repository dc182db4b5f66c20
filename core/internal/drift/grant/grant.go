// Package grant compares tool grants, hooks and on-load commands.
package grant

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// Trigger returns when a host runs a hook, a server or an on-load command, or "" for any other grant. What
// the command does is judged as any other command is.
func Trigger(grant string) string {
	prefixes := []string{capability.HookPrefix, capability.OnLoadPrefix, "mcp ", "lsp ", "monitor "}
	if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(grant, prefix) }) {
		when, _, _ := strings.Cut(grant, ":")
		return when
	}
	return ""
}

// Triggers returns the set of the grants' triggers.
func Triggers(grants []profile.Fact) map[string]bool {
	runners := map[string]bool{}
	for _, grant := range grants {
		runners[Trigger(grant.Detail)] = true
	}
	delete(runners, "")
	return runners
}

// maxPatterns bounds the wildcard grants that others are matched against.
const maxPatterns = 500

// Uncovered returns the grants that none of the others includes.
func Uncovered(grants, others []profile.Fact) []profile.Fact {
	isGranted := profile.SetOf(profile.Details(others))
	patterns := profile.Where(others, func(f profile.Fact) bool {
		return Trigger(f.Detail) == "" && strings.Contains(f.Detail, "*")
	})
	patterns = patterns[:min(len(patterns), maxPatterns)]
	return profile.Where(profile.Without(grants, others), func(grant profile.Fact) bool {
		// A bare tool allows every use of it.
		tool, _, _ := strings.Cut(grant.Detail, "(")
		return Trigger(grant.Detail) != "" || !isGranted[tool] && !slices.ContainsFunc(patterns, func(p profile.Fact) bool {
			return includes(p.Detail, grant.Detail)
		})
	})
}

// includes reports whether one allowed-tools entry allows all that another does. A bare tool allows
// every use of it, and "Bash(git:*)" is the older spelling of "Bash(git *)".
func includes(wide, narrow string) bool {
	split := func(grant string) (tool, pattern string) {
		tool, pattern, found := strings.Cut(grant, "(")
		if !found {
			return tool, "*"
		}
		pattern = strings.TrimSuffix(pattern, ")")
		if command, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
			pattern = command + " *"
		}
		return tool, pattern
	}
	wideTool, widePattern := split(wide)
	tool, pattern := split(narrow)
	return matches(wideTool, tool) && (matches(widePattern, pattern) || widePattern == pattern+" *")
}

// matches takes "*" in the pattern for any text, and in the text for itself.
func matches(pattern, text string) bool {
	pieces := strings.Split(pattern, "*")
	if len(pieces) == 1 {
		return pattern == text
	}
	text, found := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if found {
			_, text, found = strings.Cut(text, piece)
		}
	}
	return found && strings.HasSuffix(text, pieces[len(pieces)-1])
}
