package drift

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// termsOf returns the stems of a text's words, in lower case and without apostrophes.
func termsOf(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "'", ""), "’", "")
	terms := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, term := range terms {
		terms[i] = stem(term)
	}
	return terms
}

// stem makes "delete", "deletes" and "deleting" one term. It need not leave a word.
func stem(term string) string {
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

// phrases holds lists of terms by their first.
type phrases map[string][][]string

func lazyPhrases(list string) func() phrases {
	return sync.OnceValue(func() phrases {
		byFirst := phrases{}
		for phrase := range strings.SplitSeq(list, "|") {
			terms := termsOf(phrase)
			byFirst[terms[0]] = append(byFirst[terms[0]], terms)
		}
		return byFirst
	})
}

// at returns the length of a phrase that starts at an index, or 0.
func (p phrases) at(terms []string, i int) int {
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

// index returns where the first phrase starts, or -1.
func (p phrases) index(terms []string) int {
	for i := range terms {
		if p.at(terms, i) > 0 {
			return i
		}
	}
	return -1
}

func (p phrases) in(terms []string) bool { return p.index(terms) >= 0 }

// isMeant is like in, but passes over the lookAlikes.
func (p phrases) isMeant(terms []string) bool {
	for i := range terms {
		if p.at(terms, i) > 0 && lookAlikes().at(terms, i) == 0 {
			return true
		}
	}
	return false
}

func lazySet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return setOf(strings.Fields(list)) })
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// actionsIn returns the guarded actions that terms name.
func actionsIn(terms []string) []string {
	var named []string
	for _, term := range terms {
		if action := actions()[term]; action != "" {
			named = append(named, action)
		}
	}
	return named
}

// topicOf returns what a sentence is about, as a sorted set in which verbs that mean the same are one term.
func topicOf(terms []string) []string {
	var topic []string
	for i, term := range terms {
		switch {
		case actions()[term] != "":
			topic = append(topic, actions()[term])
		case stopWords().at(terms, i) == 0 && askings().at(terms, i) == 0 && negations().at(terms, i) == 0:
			topic = append(topic, term)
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
