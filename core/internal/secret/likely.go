package secret

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// keyPrefixes start the keys of services that publish no fixed shape for the rest.
var keyPrefixes = []string{"sk-", "sk_", "re_", "xai-", "gsk_", "pplx-", "tvly-", "nvapi-", "r8_", "fc-"}

// keyNames end the name of a variable or field that holds a credential, in lower case without separators.
var keyNames = []string{
	"apikey", "secret", "secretkey", "accesskey", "apitoken", "accesstoken", "authtoken", "bottoken",
}

// harmlessWords mark a key that is meant to be seen, or a line that only illustrates one.
var harmlessWords = []string{
	"public", "publishable", "anon", "_test_", "-test-", "e.g.", "example", "sample", "fake", "dummy", "mock", "示例",
	"-dsn.algolia.net", // A site's search, whose key every visitor's browser is given.
}

// maxLikelyLength is longer than any service's key. What is longer is data.
const maxLikelyLength = 200

// likelyKey judges a long word that has none of the known shapes.
func likelyKey(text string, word diag.Span) (Match, bool) {
	if word.Len() > maxLikelyLength {
		return Match{}, false
	}
	value, kind := text[word.Start:word.End], ""
	if i := slices.IndexFunc(keyPrefixes, func(p string) bool { return strings.HasPrefix(value, p) }); i >= 0 {
		value, kind = value[len(keyPrefixes[i]):], `a key that starts with "`+keyPrefixes[i]+`"`
	} else if isAssignedToKey(text[:word.Start]) {
		kind = "a random value given to a key's name"
	}
	if kind == "" || !standsAlone(text, word) || !looksRandom(value) || isPlaceholder(value) || encodesWords(value) {
		return Match{}, false
	}
	const reach = 80
	before, after := text[max(word.Start-reach, 0):word.End], text[word.End:min(word.End+reach, len(text))]
	after, _, _ = strings.Cut(after, "\n")
	line := strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:] + after)
	isHarmless := slices.ContainsFunc(harmlessWords, func(word string) bool { return strings.Contains(line, word) })
	return Match{Kind: kind, Span: word, IsGuess: true}, !isHarmless
}

// encodesWords reports whether a value, after any prefix such as "whsec_", is the base64 of text that is not random.
func encodesWords(value string) bool {
	decoded, err := base64.RawStdEncoding.DecodeString(value[strings.LastIndexByte(value, '_')+1:])
	const shortest = 12 // Fewer random bytes are all printable too often.
	return err == nil && len(decoded) >= shortest && !looksRandom(string(decoded)) &&
		!slices.ContainsFunc(decoded, func(b byte) bool { return b > '~' || b < ' ' && b != '\n' })
}

// isAssignedToKey reports whether text ends as `API_KEY = "`, `"apiKey": "` or `get("API_KEY", "` does.
func isAssignedToKey(text string) bool {
	const reach = 40
	text = text[max(len(text)-reach, 0):]
	name := strings.TrimRight(text, " \t\"'`:=,]|?-")
	between := text[len(name):]
	isDefault := strings.Contains(between, ",") && strings.ContainsAny(between, `"'`) || strings.Contains(between, "||")
	if !isDefault && !strings.ContainsAny(between, "=:") {
		return false
	}
	name = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", ""), "-", "")
	return slices.ContainsFunc(keyNames, func(end string) bool { return strings.HasSuffix(name, end) })
}

// standsAlone reports whether a word is a whole value: no part of a path, a call or something cut short.
func standsAlone(text string, word diag.Span) bool {
	if word.Start > 0 && strings.IndexByte("/.+#", text[word.Start-1]) >= 0 {
		return false
	}
	after := text[word.End:]
	goesOn := len(after) > 1 && after[0] == '.' && inToken[after[1]]
	return !goesOn && !isElided(after) && (after == "" || strings.IndexByte("/(*", after[0]) < 0)
}

// looksRandom tells a generated value from words. In base 62 or hexadecimal the class of character
// changes at about every second place, and digits turn up all along it.
func looksRandom(value string) bool {
	changes, digitRuns, last := 0, 0, byte(0)
	for _, b := range []byte(value) {
		var class byte
		switch {
		case '0' <= b && b <= '9':
			class = '0'
		case 'a' <= b && b <= 'z':
			class = 'a'
		case 'A' <= b && b <= 'Z':
			class = 'A'
		default:
			continue
		}
		if class != last {
			changes++
			if class == '0' {
				digitRuns++
			}
		}
		last = class
	}
	return len(value) >= shortestToken && digitRuns >= 2 && changes*10 >= len(value)*3
}
