package routing

import (
	"sort"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// value is a frontmatter scalar, or a list of them, on one line, with the way back to where its words are written.
type value struct {
	text  string
	whole diag.Span
	// words ends at the first that an escape spells differently in the file.
	words []word
}

type word struct{ inText, inFile, length int }

// read returns a key's value, which is empty when the key is absent or the frontmatter is broken.
func read(s *unit.Unit, key string) *value {
	type valueKey string
	return unit.Memo(s, valueKey(key), func() *value {
		front := s.Fields()
		if front == nil || front.Field(key) == nil {
			return &value{}
		}
		words, field := strings.Fields(front.Text(key)), front.Field(key).Value
		for _, item := range field.Items {
			words = append(words, strings.Fields(item.Text)...)
		}
		v := &value{text: strings.Join(words, " "), whole: field.Span}
		file, inText, inFile := s.Main.Text(), 0, field.Span.Start
		if field.Style == frontmatter.Block {
			inFile = min(file.LineAt(inFile).End, field.Span.End)
		}
		for _, w := range words {
			// Only blanks, quotes and the marks of a list lie between one word and the next.
			rest := file.Text[inFile:field.Span.End]
			gap := strings.Index(rest, w)
			if gap < 0 || strings.Trim(rest[:gap], " \t\n\"'-[,") != "" {
				break
			}
			v.words = append(v.words, word{inText, inFile + gap, len(w)})
			inText, inFile = inText+len(w)+1, inFile+gap+len(w)
		}
		return v
	})
}

// span returns where a range of the text is written or, failing that, the whole value.
func (v *value) span(start, end int) diag.Span {
	wordAt := func(offset int) int {
		return sort.Search(len(v.words), func(i int) bool { return v.words[i].inText+v.words[i].length >= offset })
	}
	if wordAt(end) == len(v.words) {
		return v.whole
	}
	first, last := v.words[wordAt(start)], v.words[wordAt(end)]
	return diag.Span{Start: first.inFile + start - first.inText, End: last.inFile + end - last.inText}
}
