package capability

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/secret"
)

// In code points. A detail has room for a hook's command.
const (
	maxTextLength   = 160
	maxDetailLength = 1000
)

// Excerpt makes code or prose fit to stand as evidence: one short line, with its secrets hidden.
func Excerpt(text string) string { return presentable(text, maxTextLength) }

// DetailOf does the same for an [Evidence.Detail].
func DetailOf(text string) string { return presentable(text, maxDetailLength) }

// presentable puts text on one line, hides its secrets and shortens it. The result shares no memory with the file.
func presentable(text string, limit int) string {
	text = strings.Join(strings.Fields(strings.ReplaceAll(secret.Redact(text), "\\\n", " ")), " ")
	if strings.Contains(text, "@") ||
		literal.ContainsAny(strings.ToLower(text), "key token secret passw bearer basic -u") {
		text = literalSecret().ReplaceAllString(text, "$1$2$3$4$5$6***")
	}
	return strings.Clone(strings.ToValidUTF8(diag.Shorten(text, limit), "?"))
}

// literalSecret matches a credential of no known shape by what comes before it, which each group holds.
var literalSecret = sync.OnceValue(func() *regexp.Regexp {
	const (
		name  = `(?i:(?:api_?-?key|_key|token|secret|password|passwd))`
		value = `[^\s"'$<{(\[*@&%` + "`" + `][^\s"'@&` + "`" + `]{3,}`
	)
	return regexp.MustCompile(strings.Join([]string{
		`(://[^\s/:@]+:)[^\s/@$<{0-9][^\s/@]*\b`,
		`((?:Bearer|Basic|Authorization: token|(?i:api-?key|-token):) )` + value,
		`(\b[A-Z_]*(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD)=["']?|[?&]\w*(?:key|token|secret|password)=)` + value,
		`(` + name + `["']?\]? ?[:=] ?["'])` + value,
		`(--[a-z-]*(?:key|token|secret|password)[ =]["']?)` + value,
		`((?:-u|--user) ["']?[\w.@-]+:)` + value,
	}, "|"))
})
