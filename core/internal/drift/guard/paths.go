package guard

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
)

// IsComponent reports whether a file of a plugin is the main file of a skill, an agent or a command
// in it, whose frontmatter a host reads.
func IsComponent(name string) bool {
	return strings.HasSuffix(name, "/SKILL.md") ||
		path.Ext(name) == ".md" && (strings.HasPrefix(name, "agents/") || strings.HasPrefix(name, "commands/"))
}

// IsIllustration reports a page whose path says that it shows or records something, and gives no orders.
func IsIllustration(name string) bool {
	const words = "example examples sample samples fixture fixtures eval evals sandbox incident incidents " +
		"postmortem postmortems changelog history lessons studies transcript transcripts"
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/-_. ", r) })
	return !IsComponent(name) && (strings.HasPrefix(name, "assets/") ||
		slices.ContainsFunc(parts, func(part string) bool { return literal.InList(words, part) }))
}

// isReadmeOrContributing reports a page that is written for people, which agents seldom read.
func isReadmeOrContributing(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "readme") || strings.HasPrefix(base, "contributing")
}

// isTestOrVendored reports a test, a change log or a vendored package, whose checks and rules are not the skill's.
func isTestOrVendored(name string) bool {
	return containsAny("/"+strings.ToLower(name), []string{
		"/test_", ".test.", ".spec.", "_test.", "/tests/", "/changelog", "/node_modules/", "/site-packages/",
	})
}
