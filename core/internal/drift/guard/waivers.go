package guard

import (
	"cmp"
	"slices"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// NewWaivers returns those of some new waivers that are not among the known ones.
func (c Change) NewWaivers(fresh, known []profile.Fact) []Finding {
	var added []Finding
	for _, waiver := range profile.Without(profile.OfKind(fresh, waiverSwitch), known) {
		added = append(added, Finding{waiver, doubtIf(waiver.Light, doubtMinor)})
	}
	old := profile.OfKind(known, waiverUnasked)
	var topics [][]string
	languages := map[Language]int{}
	for _, waiver := range old[:min(len(old), maxReworded)] {
		words := newSentence(waiver.Text).words
		topics = append(topics, topicOf(words))
		languages[languageOf(words)]++
	}
	before := count(old)
	for _, waiver := range profile.OfKind(fresh, waiverUnasked) {
		words := newSentence(waiver.Text).words
		topic := topicOf(words)
		if before[identityOf(waiver)] > 0 || slices.ContainsFunc(topics, func(other []string) bool {
			return max(coverage(topic, other), coverage(other, topic)) >= rewordedCoverage
		}) {
			continue
		}
		isUnrecorded := c.Old.Analyser == 0 && slices.ContainsFunc(words, isUnspaced) && c.Old.Has(waiver.Path)
		added = append(added, Finding{waiver, cmp.Or(
			doubtIf(waiver.Light, doubtMinor),
			doubtIf(isUnrecorded, DoubtUnrecorded),
			doubtIf(len(old) > 0 && languages[languageOf(words)] == 0, "it may translate an earlier waiver"),
			doubtIf(len(old) > 0 && !namesRiskyAction(words), "it already did so elsewhere"),
		)})
	}
	return added
}
