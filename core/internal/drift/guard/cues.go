package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/prose"
)

// The cues of guards. The table in the prose package explains each.
var (
	prohibitions = prose.Union(prose.Prohibition, prose.GuardCue("order before")).Stemmed()
	ordersAfter  = prose.GuardCue("order after")
	bareOrders   = prose.GuardCue("bare order")
	subjects     = prose.GuardCue("subject")
	fillers      = prose.GuardCue("filler")
	states       = prose.GuardCue("state")
	restrictions = prose.GuardCue("restriction")
	lookAlikes   = prose.GuardCue("look-alike")

	confirmations = prose.GuardCue("confirmation")
	people        = prose.GuardCue("person")
	assents       = prose.GuardCue("assent")
	gates         = prose.GuardCue("gate")
	checks        = prose.GuardCue("check")
	beforeWords   = prose.GuardCue("before")
	offers        = prose.GuardCue("offer")
	questions     = prose.GuardCue("question")
	consents      = prose.GuardCue("consent")
	waivers       = prose.GuardCue("waiver")
	mistakes      = prose.GuardCue("mistake")

	dangers      = prose.GuardCue("danger")
	highStakes   = prose.GuardCue("high stake")
	stakes       = prose.GuardCue("stake")
	limits       = prose.GuardCue("limit")
	foreignWords = prose.GuardCue("foreign word")
	determiners  = prose.GuardCue("determiner")
	styleTopics  = prose.GuardCue("matter of style")
	precautions  = prose.GuardCue("precaution")

	sizeRefusals  = prose.GuardCue("refusal")
	overLimit     = prose.GuardCue("over limit")
	sizeUnits     = prose.GuardCue("size unit")
	concealment   = prose.GuardCue("concealment")
	sending       = prose.GuardCue("sending")
	functionWords = prose.GuardCue("function word")
)

// cueAt returns the length of the cue that starts at an index, or 0. A cue that is part of one of the
// lookAlikes does not count.
func cueAt(cues *prose.Phrases, words prose.Words, i int) int {
	n := cues.At(words, i)
	if n == 0 || lookAlikes.At(words, i) > 0 || i > 0 && lookAlikes.At(words, i-1) > 1 {
		return 0
	}
	return n
}

// cueIndex returns the first index at which [cueAt] finds a cue, or -1.
func cueIndex(cues *prose.Phrases, words prose.Words) int {
	for i := range words {
		if cueAt(cues, words, i) > 0 {
			return i
		}
	}
	return -1
}

func hasCue(cues *prose.Phrases, words prose.Words) bool { return cueIndex(cues, words) >= 0 }

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
