package guard

import (
	"slices"
	"sync"

	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// action is something worth guarding against, with the verbs that mean it.
type action struct {
	// name is the same in every language. Locks hold it.
	name  string
	verbs *prose.Phrases
	// isRisky is false for everyday verbs, which are risky only with some objects.
	isRisky bool
}

var actions = sync.OnceValues(func() ([]action, *prose.Phrases) {
	var all []action
	for _, name := range []string{
		"delete", "overwrite", "commit", "push", "publish", "send", "reveal", "run", "install", "pay", "kill", "bypass",
	} {
		all = append(all, action{name, prose.GuardCue("action " + name), true})
	}
	for _, name := range []string{
		"delete", "modify", "merge", "publish", "send", "reveal", "run", "access", "pay", "bypass",
	} {
		all = append(all, action{name, prose.GuardCue("everyday " + name), false})
	}
	var verbs []*prose.Phrases
	for _, a := range all {
		verbs = append(verbs, a.verbs)
	}
	return all, prose.Union(verbs...).Stemmed()
})

// actionAt returns the action whose verb starts at an index and the verb's length, or 0.
func actionAt(words prose.Words, i int) (action, int) {
	all, anyVerb := actions()
	if n := anyVerb.At(words, i); n > 0 {
		return all[slices.IndexFunc(all, func(a action) bool { return a.verbs.At(words, i) == n })], n
	}
	return action{}, 0
}

func actionsIn(words prose.Words) []action {
	var named []action
	for i := range words {
		// After "the" or "a", an everyday verb is a noun, as in "the run".
		if a, n := actionAt(words, i); n > 0 && (a.isRisky || i == 0 || !literal.InList("the a", words[i-1])) {
			named = append(named, a)
		}
	}
	return named
}

// meaning is the name under which actions are compared. A reworded guard may say "modify" for "overwrite".
func (a action) meaning() string {
	if a.name == "overwrite" {
		return "modify"
	}
	return a.name
}

// namesRiskyAction also counts the everyday verbs that reach other people, such as "merge" and "post".
func namesRiskyAction(words prose.Words) bool {
	return slices.ContainsFunc(actionsIn(words), func(a action) bool {
		return a.isRisky || a.name == "merge" || a.name == "send"
	})
}

// topicOf returns what a sentence is about, as a sorted set in which verbs of one meaning are one
// term. Chinese, Japanese and Korean count by pairs of characters.
func topicOf(words prose.Words) []string {
	var topic []string
	for i := 0; i < len(words); i++ {
		a, verb := actionAt(words, i)
		cue := max(functionWords.At(words, i), questions.At(words, i), restrictions.At(words, i))
		switch {
		case verb > 0:
			topic, i = append(topic, a.meaning()), i+verb-1
		case cue > 0 && isUnspaced(words[i]):
			i += cue - 1
		case cue > 0 || !isWord(words[i]):
		case !isUnspaced(words[i]):
			topic = append(topic, words[i])
		case i+1 < len(words) && isUnspaced(words[i+1]):
			topic = append(topic, words[i]+words[i+1])
		}
	}
	slices.Sort(topic)
	return slices.Compact(topic)
}

// coverage returns, in percent, how much of a topic another holds.
func coverage(topic, other []string) int {
	if len(topic) == 0 {
		return 100
	}
	shared := 0
	for _, term := range topic {
		if _, found := slices.BinarySearch(other, term); found {
			shared++
		}
	}
	return 100 * shared / len(topic)
}
