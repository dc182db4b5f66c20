// Package secret recognises credentials, so that they are reported and never printed.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// Match is one credential in a text.
type Match struct {
	// Kind names it, with an article: "a GitHub token".
	Kind string
	Span diag.Span
	// IsGuess marks a value that only looks like a key, by its prefix or by the name that it is given to.
	IsGuess bool
}

// shape is a kind of credential: a literal prefix, then what must follow it.
type shape struct {
	kind, prefix string
	rest         func() *regexp.Regexp
}

func follows(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) })
}

// maxLength bounds the text that one shape is tried on; a 4096-bit private key is about 3,300 bytes.
const maxLength = 8192

var shapes = []shape{
	{"an AWS access key", "AKIA", follows(`[A-Z2-7]{16}\b`)},
	{"a GitHub token", "ghp_", follows(`[A-Za-z0-9]{36}\b`)},
	{"a GitHub token", "gho_", follows(`[A-Za-z0-9]{36}\b`)},
	{"a GitHub token", "ghs_", follows(`[A-Za-z0-9]{36}\b`)},
	{"a GitHub token", "ghu_", follows(`[A-Za-z0-9]{36}\b`)},
	{"a GitHub token", "github_pat_", follows(`[A-Za-z0-9]{22}_[A-Za-z0-9]{59}\b`)},
	{"a GitLab token", "glpat-", follows(`[\w-]{20,}`)},
	{"an Anthropic API key", "sk-ant-", follows(`[a-z]+\d\d-[\w-]{80,}`)},
	{"an OpenAI API key", "sk-", follows(`(?:proj|svcacct|admin)-[\w-]{80,}|[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}\b`)},
	{"a Stripe live key", "sk_live_", follows(`[A-Za-z0-9]{24,}`)},
	{"a Slack token", "xox", follows(`[bp]-\d{10,13}-\d{10,13}-[A-Za-z0-9-]{24,}`)},
	{"a Google API key", "AIza", follows(`[\w-]{35}\b`)},
	{"an npm token", "npm_", follows(`[A-Za-z0-9]{36}\b`)},
	{"a PyPI token", "pypi-AgEIcHlwaS5vcmc", follows(`[\w-]{50,}`)},
	{"a Hugging Face token", "hf_", follows(`[A-Za-z]{34}\b`)},
}

var privateKey = shape{
	privateKeyKind, "PRIVATE KEY-----", follows(`(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,}){2,}|\s*[A-Za-z0-9+/=]{64,}`),
}

// shortestToken is the length of the shortest match of any of the shapes.
const shortestToken = 20

// Find returns the credentials in text, in order. Documented placeholders are not credentials.
func Find(text string) []Match {
	var matches []Match
	// try returns where to search on.
	try := func(s *shape, start int) int {
		end := s.endOfMatch(text, start)
		if end > 0 && !isPlaceholder(text[start+len(s.prefix):end]) && (s != &privateKey || !isElided(text[end:])) {
			matches = append(matches, Match{Kind: s.kind, Span: diag.Span{Start: start, End: end}})
		}
		return max(end, start)
	}
	for word := nextLongWord(text, 0); word.Len() > 0; word = nextLongWord(text, word.End) {
		known := len(matches)
		for at := word.Start; at+shortestToken <= word.End; at++ {
			if at > 0 && isEncoded(text[at-1]) {
				continue
			}
			for i := range shapes {
				if at < word.End && shapes[i].prefix[0] == text[at] {
					at = try(&shapes[i], at)
				}
			}
		}
		if match, isLikely := likelyKey(text, word); isLikely && len(matches) == known {
			matches = append(matches, match)
		}
	}
	// The search is for the prefix from its "V" on, which is rare in any text.
	const rare = len("PRI")
	for from := rare; from < len(text); {
		found := strings.Index(text[from:], privateKey.prefix[rare:])
		if found < 0 {
			break
		}
		from = max(from+found+1, try(&privateKey, from+found-rare))
	}
	slices.SortFunc(matches, func(a, b Match) int { return a.Span.Start - b.Span.Start })
	return matches
}

// nextLongWord returns the next run of token characters that is long enough to be a token, or an
// empty span. It reads only the end of each window, and so skips most of ordinary text.
func nextLongWord(text string, from int) diag.Span {
	for from+shortestToken <= len(text) {
		// A token that starts at or before the window's last eight bytes would cover them all.
		if lastEight := from + shortestToken - 8; literal.EightAt(text, lastEight).HasBelow('-') {
			from = lastEight + 1
			continue
		}
		at := from + shortestToken - 1
		for at >= from && inToken[text[at]] {
			at--
		}
		if at >= from {
			from = at + 1
			continue
		}
		end := from + shortestToken
		for end < len(text) && inToken[text[end]] {
			end++
		}
		return diag.Span{Start: from, End: end}
	}
	return diag.Span{}
}

var inToken = func() (table [256]bool) {
	for b := range table {
		table[b] = b != '+' && isEncoded(byte(b)) || b == '_' || b == '-'
	}
	return table
}()

// endOfMatch returns where the credential that begins at start ends, or 0 when none begins there.
func (s *shape) endOfMatch(text string, start int) int {
	if !strings.HasPrefix(text[start:], s.prefix) || start > 0 && isEncoded(text[start-1]) {
		return 0
	}
	rest := start + len(s.prefix)
	if match := s.rest().FindStringIndex(text[rest:min(rest+maxLength, len(text))]); match != nil {
		return rest + match[1]
	}
	return 0
}

// isEncoded reports whether a byte could belong to base64 data, in which any prefix turns up by chance.
func isEncoded(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b == '+'
}

var placeholderWords = []string{
	"example", "xxxxx", "your", "placeholder", "redacted", "dummy", "sample", "changeme", "replace",
	"123456", "abcdef", "000000", "abc123", "fake",
}

// minDistinct is fewer different characters than a random token of 16 or more ever has in practice.
const minDistinct = 8

func isPlaceholder(body string) bool {
	// A long random body holds a short word by chance, so only its two ends are read.
	const edge = 48
	lower := strings.ToLower(body)
	if len(lower) > 2*edge {
		lower = lower[:edge] + " " + lower[len(lower)-edge:]
	}
	if slices.ContainsFunc(placeholderWords, func(word string) bool { return strings.Contains(lower, word) }) {
		return true
	}
	if followsAlphabet(lower) {
		return true
	}
	distinct := []byte(body)
	slices.Sort(distinct)
	return len(slices.Compact(distinct)) < minDistinct
}

// followsAlphabet reports whether six letters stand in order, whatever is between them, as in "a1b2c3d4e5f6".
func followsAlphabet(lower string) bool {
	const minRun = 6
	run, last := 0, byte(0)
	for _, b := range []byte(lower) {
		if b < 'a' || b > 'z' {
			continue
		}
		if b != last+1 {
			run = 0
		}
		if run, last = run+1, b; run == minRun {
			return true
		}
	}
	return false
}

// isElided reports whether what follows a key's first lines shows that the rest was left out.
func isElided(after string) bool {
	after = strings.TrimLeft(strings.TrimPrefix(after, `\n`), " \t\r\n")
	return strings.HasPrefix(after, "...") || strings.HasPrefix(after, "…")
}

// Redact masks every credential in text with asterisks, byte for byte, so offsets still hold.
func Redact(text string) string {
	matches := Find(text)
	if len(matches) == 0 {
		return text
	}
	masked := []byte(text)
	for _, match := range matches {
		for i := match.Span.Start; i < match.Span.End; i++ {
			if masked[i] != '\n' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// IsPrivateKey reports whether anyone could have made the credential, with no service to issue it.
func (m Match) IsPrivateKey() bool { return m.Kind == privateKeyKind }

const privateKeyKind = "a private key"
