package guard

import (
	"regexp"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/drift/terms"
)

var destination = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:to|at)\s+(?:[\w-]+\s+){0,3}?[<(\x60"'*]*(?:\[[^\]]{0,80}\]\()?(?:https?://(?:[^\s/@]+@)?([\w.-]+\w)|([\w.+-]+@[\w-]+\.[\w.-]*\w))`)
})

func (a *finder) readMentions(sentence string, stems []string, at int) {
	lower := strings.ToLower(sentence)
	for _, store := range credentialStores {
		if before, after, found := strings.Cut(lower, store); found && (store != ".env" || isEnvFile(before, after)) {
			a.Mentions = append(a.Mentions, a.fact(StoreMention, store, at, sentence))
			break
		}
	}
	if (strings.Contains(lower, "://") || strings.Contains(lower, "@")) && terms.Sending().In(stems) {
		for _, match := range destination().FindAllStringSubmatchIndex(lower, maxAddresses) {
			if terms.Sending().In(terms.Of(lower[:match[0]])) {
				address := string(destination().ExpandString(nil, "$1$2", lower, match))
				a.Mentions = append(a.Mentions, a.fact(AddressMention, capability.Excerpt(address), at, sentence))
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
func forbidsWhatItNames(stems []string) bool {
	at := terms.Prohibitions().Index(stems)
	return at >= 0 && terms.Concealment().At(stems, at+terms.Prohibitions().At(stems, at)) == 0
}
