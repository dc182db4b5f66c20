package guard

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/prose"
)

// Language is a rough guess at a text's language, which is enough to notice a translation.
// It is empty for a sentence that is too short to tell.
type Language string

const (
	english       Language = "en"
	chinese       Language = "zh"
	japanese      Language = "ja"
	korean        Language = "ko"
	otherLanguage Language = "other"
)

// commonest returns the language of the most sentences, or English if there is none.
func commonest(sentences map[Language]int) Language {
	best := english
	for _, language := range []Language{chinese, japanese, korean, otherLanguage} {
		if sentences[language] > sentences[best] {
			best = language
		}
	}
	return best
}

func languageOf(words prose.Words) Language {
	inScript := func(scripts ...*unicode.RangeTable) bool {
		return slices.ContainsFunc(words, func(word string) bool {
			return word[0] >= utf8.RuneSelf && unicode.In(firstRune(word), scripts...)
		})
	}
	switch {
	case inScript(unicode.Hiragana, unicode.Katakana):
		return japanese
	case inScript(unicode.Hangul):
		return korean
	case inScript(unicode.Han):
		return chinese
	case slices.ContainsFunc(words, isEnglishFunctionWord):
		return english
	case foreignWords.In(words) || inScript(unicode.Cyrillic, unicode.Arabic, unicode.Thai, unicode.Greek):
		return otherLanguage
	}
	return ""
}

// isEnglishFunctionWord leaves out the shortest, such as "a" and "in", which other languages have too.
func isEnglishFunctionWord(word string) bool {
	return (len(word) > 2 || word == "to" || word == "of" || word == "it") && functionWords.Starts(prose.Words{word})
}

func firstRune(word string) rune {
	r, _ := utf8.DecodeRuneInString(word)
	return r
}

func isUnspaced(word string) bool { return prose.IsUnspaced(firstRune(word)) }

// isWord tells a word from the punctuation and symbols among [prose.Words].
func isWord(word string) bool {
	return unicode.IsLetter(firstRune(word)) || unicode.IsDigit(firstRune(word))
}
