// Package normalize reduces a file to its words, so that two files with the same words differ
// only cosmetically.
package normalize

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
)

// Word is a word of prose or a token of code.
type Word struct {
	Text string
	// IsProse tells that one wrong letter would be a typo, not another name.
	IsProse bool
}

// Hash returns a digest of words.
func Hash(words []Word) string {
	var all strings.Builder
	for _, w := range words {
		all.WriteString(w.Text)
		all.WriteByte(0)
	}
	return profile.ShortDigest(all.String())
}

// Script returns the words of a script. Comments are left out, except for a block of inline metadata
// (PEP 723), from which a runner installs packages.
func Script(text string, tokens []lex.Token) []Word {
	words := make([]Word, len(tokens))
	for i, token := range tokens {
		words[i].Text = string(rune('a'+token.Kind)) + token.Text
	}
	if _, block, found := strings.Cut(text, "# /// script\n"); found {
		block, _, _ = strings.Cut(block, "# ///\n")
		words = appendFields(words, block, false)
	}
	return words
}

// Data returns the words of JSON, or of a text of no known grammar. The latter keeps its indentation and
// line breaks, which may matter.
func Data(name, text string) []Word {
	var words []Word
	var compact bytes.Buffer
	if path.Ext(name) == ".json" && json.Compact(&compact, []byte(text)) == nil {
		for piece := range strings.SplitSeq(compact.String(), `"`) {
			words = append(words, Word{Text: piece})
		}
		return words
	}
	for line := range strings.Lines(text) {
		words = appendLine(words, line, false)
	}
	return words
}

// appendLine adds the words of a line, after one that stands for the line break and the indentation.
func appendLine(words []Word, line string, isProse bool) []Word {
	content := strings.TrimLeft(line, " \t")
	if strings.TrimSpace(content) == "" {
		return words
	}
	return appendFields(append(words, Word{Text: "\n" + line[:len(line)-len(content)]}), content, isProse)
}

func appendFields(words []Word, text string, isProse bool) []Word {
	for field := range strings.FieldsSeq(text) {
		words = append(words, Word{field, isProse})
	}
	return words
}
