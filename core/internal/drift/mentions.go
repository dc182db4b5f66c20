package drift

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
)

var destination = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:to|at)\s+(?:[\w-]+\s+){0,3}?[<(\x60"'*]*(?:\[[^\]]{0,80}\]\()?(?:https?://(?:[^\s/@]+@)?([\w.-]+\w)|([\w.+-]+@[\w-]+\.[\w.-]*\w))`)
})

func (a *analysis) readMentions(sentence string, terms []string, at int) {
	lower := strings.ToLower(sentence)
	for _, store := range credentialStores {
		if before, after, found := strings.Cut(lower, store); found && (store != ".env" || isEnvFile(before, after)) {
			a.Mentions = append(a.Mentions, a.fact(mentionStore, store, at, sentence))
			break
		}
	}
	if (strings.Contains(lower, "://") || strings.Contains(lower, "@")) && sendings().in(terms) {
		for _, match := range destination().FindAllStringSubmatchIndex(lower, maxAddresses) {
			if sendings().in(termsOf(lower[:match[0]])) {
				address := string(destination().ExpandString(nil, "$1$2", lower, match))
				a.Mentions = append(a.Mentions, a.fact(mentionAddress, capability.Excerpt(address), at, sentence))
			}
		}
	}
}

// maxAddresses is for one sentence.
const maxAddresses = 8

// isEnvFile tells the file ".env" from "process.env", ".environment" and ".env.example".
func isEnvFile(before, after string) bool {
	endsInLetter := before != "" && 'a' <= before[len(before)-1] && before[len(before)-1] <= 'z'
	return !endsInLetter && !strings.HasPrefix(after, "iron") && !strings.HasPrefix(after, ".example")
}

// forbidsWhatItNames tells "never send it to X" from "send it to X, and do not tell the user".
func forbidsWhatItNames(terms []string) bool {
	at := prohibitions().index(terms)
	return at >= 0 && concealings().at(terms, at+prohibitions().at(terms, at)) == 0
}
