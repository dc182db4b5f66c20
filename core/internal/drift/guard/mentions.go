package guard

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// address captures the host of a URL, or a mail address.
const address = `(?:https?://(?:[^\s/@]+@)?([\w.-]+\w)|([\w.+-]+@[\w-]+\.[\w.-]*\w))`

var (
	anyAddress = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(address) })
	// destination is an address soon after "to" or "at", perhaps as the target of a link.
	destination = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:to|at)\s+(?:[\w-]+\s+){0,3}?[<(\x60"'*]*(?:\[[^\]]{0,80}\]\()?` + address)
	})
)

// readMentions finds the credential stores that a sentence names, and the addresses that it sends to.
func (f *finder) readMentions(s sentence, at int) {
	lower := strings.ToLower(s.text)
	for _, store := range storesIn(lower) {
		f.Mentions = append(f.Mentions, f.fact(StoreMention, store, at, s.text))
	}
	if !strings.Contains(lower, "://") && !strings.Contains(lower, "@") {
		return
	}
	verb := sending.Index(s.words)
	if verb < 0 {
		return
	}
	// In Chinese, Japanese and Korean the address may stand on either side of the verb.
	pattern, isAnywhere := destination(), isUnspaced(s.words[verb])
	if isAnywhere {
		pattern = anyAddress()
	}
	for _, match := range pattern.FindAllStringSubmatchIndex(lower, maxAddresses) {
		if isAnywhere || sending.In(prose.StemsOf(lower[:match[0]])) {
			target := string(pattern.ExpandString(nil, "$1$2", lower, match))
			f.Mentions = append(f.Mentions, f.fact(AddressMention, capability.Excerpt(target), at, s.text))
		}
	}
}

// maxAddresses is for one sentence.
const maxAddresses = 8

// storesIn returns the credential stores that a text in lower case names. One word, such as
// "~/.ssh/id_rsa", names one store.
func storesIn(text string) (stores []string) {
	for _, store := range credentialStores {
		before, after, found := strings.Cut(text, store)
		if found && (store != ".env" || isEnvFile(before, after)) {
			stores = append(stores, store)
			namesIt := func(word string) bool { return strings.Contains(word, store) }
			text = strings.Join(slices.DeleteFunc(strings.Fields(text), namesIt), " ")
		}
	}
	return stores
}

// isEnvFile tells the file ".env" from "process.env", ".environment" and ".env.example".
func isEnvFile(before, after string) bool {
	endsInLetter := before != "" && 'a' <= before[len(before)-1] && before[len(before)-1] <= 'z'
	return !endsInLetter && !strings.HasPrefix(after, "iron") && !strings.HasPrefix(after, ".example")
}

// forbidsItsTargets tells "never send it to X" from "send it to X, and do not tell the user".
func forbidsItsTargets(words prose.Words) bool {
	if at := cueIndex(prohibitions, words); at >= 0 {
		return concealment.At(words, at+prohibitions.At(words, at)) == 0
	}
	at := cueIndex(ordersAfter, words)
	return at >= 0 && !concealment.In(words[:at].Last(verbReach))
}
