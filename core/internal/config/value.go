package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// Value is a part of a TOML file other than skillvet.toml. A method that finds it wrong returns a zero
// value, and [ReadTOML] reports the mistake with its line.
type Value struct {
	node
	offsets offsets
}

// ReadTOML hands the file at an FS path to use, and returns the mistake that comes first in it.
func ReadTOML(t *tree.Tree, name string, use func(top Value)) error {
	text, err := t.ReadChosen(name, maxFileBytes)
	if err != nil {
		return fmt.Errorf("cannot read %s: %s", t.Show(name), diag.Cause(err))
	}
	doc, top := newDocument(t.Show(name), text)
	if doc.malformed == nil {
		use(Value{top, locate(doc.source.Text)})
	}
	return doc.err()
}

// Exists reports whether the file has the value.
func (v Value) Exists() bool { return v.value != nil }

// Line returns the line on which the value's key, or the item itself, is written.
func (v Value) Line() int { return v.doc.source.LineNumber(v.offsets[v.path]) }

// Get returns the value of a table's key.
func (v Value) Get(key string) Value { return Value{v.child(key), v.offsets} }

// AllowKeys checks that the value is a table with no other keys.
func (v Value) AllowKeys(keys ...string) { v.allow("key", keys...) }

// Items returns the items of a list, which want describes.
func (v Value) Items(want string) (items []Value) {
	for _, item := range v.items(want) {
		items = append(items, Value{item, v.offsets})
	}
	return items
}

// Text returns a string as check makes it.
func (v Value) Text(check func(string) (string, error)) string {
	if text, ok := as[string](v.node, "text in quotes"); ok {
		return v.checked(text, check)
	}
	return ""
}

// IsSound reports whether no mistake has been recorded at or below the value.
func (v Value) IsSound() bool {
	return !slices.ContainsFunc(v.doc.mistakes, func(m mistake) bool {
		return strings.HasPrefix(string(m.path.then("")), string(v.path.then("")))
	})
}

// Fail records a mistake at the value.
func (v Value) Fail(message string) { v.failf("%s", message) }

// OneOf returns the check of a word that must be one of some choices.
func OneOf(kind string, choices []string) func(string) (string, error) {
	return func(word string) (string, error) { return word, checkWord(kind, word, choices) }
}

// MatchGlobs reports whether a relative path is at or below one that a pattern names.
func MatchGlobs(patterns []string, relative string) bool { return globs(patterns).match(relative) }
