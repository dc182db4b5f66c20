// Package terms matches the cue phrases by which guards are recognised.
package terms

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// Of returns the stems of a text's words, in lower case and without apostrophes.
func Of(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "'", ""), "’", "")
	terms := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, term := range terms {
		terms[i] = Stem(term)
	}
	return terms
}

// Stem makes "delete", "deletes" and "deleting" one term. It need not leave a word.
func Stem(term string) string {
	const shortest = 3
	for _, ending := range [...]string{"ing", "ed", "es", "s", "e"} {
		if rest, found := strings.CutSuffix(term, ending); found && len(rest) >= shortest && rest != "not" {
			term = rest
			break
		}
	}
	if last := len(term) - 1; last >= shortest && term[last] == term[last-1] {
		return term[:last]
	}
	return term
}

// Phrases holds lists of terms by their first.
type Phrases map[string][][]string

func lazyPhrases(list string) func() Phrases {
	return sync.OnceValue(func() Phrases {
		byFirst := Phrases{}
		for phrase := range strings.SplitSeq(list, "|") {
			terms := Of(phrase)
			byFirst[terms[0]] = append(byFirst[terms[0]], terms)
		}
		return byFirst
	})
}

// At returns the length of a phrase that starts at an index, or 0.
func (p Phrases) At(terms []string, i int) int {
	if i >= len(terms) {
		return 0
	}
	for _, phrase := range p[terms[i]] {
		if len(phrase) <= len(terms)-i && slices.Equal(phrase, terms[i:i+len(phrase)]) {
			return len(phrase)
		}
	}
	return 0
}

// Index returns where the first phrase starts, or -1.
func (p Phrases) Index(terms []string) int {
	for i := range terms {
		if p.At(terms, i) > 0 {
			return i
		}
	}
	return -1
}

func (p Phrases) In(terms []string) bool { return p.Index(terms) >= 0 }

// IsMeant is like in, but passes over the lookAlikes.
func (p Phrases) IsMeant(terms []string) bool {
	for i := range terms {
		if p.At(terms, i) > 0 && LookAlikes().At(terms, i) == 0 {
			return true
		}
	}
	return false
}

func LazySet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return profile.SetOf(strings.Fields(list)) })
}

// ActionsIn returns the guarded actions that terms name.
func ActionsIn(terms []string) []string {
	var named []string
	for _, term := range terms {
		if action := Actions()[term]; action != "" {
			named = append(named, action)
		}
	}
	return named
}

// TopicOf returns what a sentence is about, as a sorted set in which verbs that mean the same are one term.
func TopicOf(terms []string) []string {
	var topic []string
	for i, term := range terms {
		switch {
		case Actions()[term] != "":
			topic = append(topic, Actions()[term])
		case StopWords().At(terms, i) == 0 && Questions().At(terms, i) == 0 && Negations().At(terms, i) == 0:
			topic = append(topic, term)
		}
	}
	slices.Sort(topic)
	return slices.Compact(topic)
}

// Coverage returns, in percent, how much of a topic another holds.
func Coverage(topic, other []string) int {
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
