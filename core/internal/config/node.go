package config

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/near"
)

// node is a TOML value and the way to it. A method that finds it wrong records a mistake in the
// document and returns a zero value. An absent value is nil, and is never wrong.
type node struct {
	doc   *document
	path  keyPath
	key   string
	value any
}

func (n node) fail(err error) { n.doc.mistakes = append(n.doc.mistakes, mistake{n.path, err}) }

func (n node) failf(format string, args ...any) { n.fail(fmt.Errorf(format, args...)) }

// as returns a node's value when it has type T, which want describes.
func as[T any](n node, want string) (T, bool) {
	value, ok := n.value.(T)
	if !ok && n.value != nil {
		n.failf("%s must be %s, not %s", n.key, want, describe(n.value))
	}
	return value, ok
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return "the text " + diag.Quote(value)
	case []any:
		return "a list"
	case map[string]any:
		return "a table"
	case float64:
		return "a decimal number"
	}
	return fmt.Sprint(value)
}

func (n node) table() map[string]any {
	table, _ := as[map[string]any](n, "a table")
	return table
}

func (n node) child(key string) node {
	table, _ := n.value.(map[string]any)
	return node{n.doc, n.path.then(key), key, table[key]}
}

func (n node) items(want string) []node {
	list, _ := as[[]any](n, want)
	items := make([]node, len(list))
	for i, value := range list {
		items[i] = node{n.doc, n.path.then(strconv.Itoa(i)), "each item of " + n.key, value}
	}
	return items
}

// allow checks that a table has no other keys.
func (n node) allow(kind string, keys ...string) {
	for key := range n.table() {
		if err := checkWord(kind, key, keys); err != nil {
			n.child(key).fail(err)
		}
	}
}

// words reads a list of strings, each through check. It is nil only when the list is absent.
func (n node) words(check func(string) (string, error)) []string {
	if n.value == nil {
		return nil
	}
	words := []string{}
	for _, item := range n.items("a list in square brackets") {
		if text, ok := as[string](item, "text in quotes"); ok {
			words = append(words, item.checked(text, check))
		}
	}
	return words
}

func (n node) checked(text string, check func(string) (string, error)) string {
	word, err := check(text)
	if err != nil {
		n.fail(err)
	}
	return word
}

func (n node) oneOf(choices []string) string {
	text, ok := as[string](n, "text in quotes")
	if err := checkWord(n.key, text, choices); ok && err != nil {
		n.fail(err)
	}
	return text
}

// decode converts the value to the type of a rule's option. A `oneof` tag closes a string's choices,
// and a `glob` tag makes it one of [globs].
func (n node) decode(to reflect.Type, tag reflect.StructTag) reflect.Value {
	result := reflect.New(to).Elem()
	switch to.Kind() {
	case reflect.Bool:
		value, _ := as[bool](n, "true or false")
		result.SetBool(value)
	case reflect.Int:
		value, _ := as[int64](n, "a whole number")
		if value < 0 || value > math.MaxInt32 {
			n.failf("%s must be from 0 to %d, not %d", n.key, math.MaxInt32, value)
		}
		result.SetInt(value)
	case reflect.String:
		if choices := tag.Get("oneof"); choices != "" {
			result.SetString(n.oneOf(strings.Fields(choices)))
			break
		}
		value, isText := as[string](n, "text in quotes")
		if isText && tag.Get("glob") != "" {
			value = n.checked(value, Glob)
		}
		result.SetString(value)
	case reflect.Slice:
		for _, item := range n.items("a list in square brackets") {
			result = reflect.Append(result, item.decode(to.Elem(), tag))
		}
	case reflect.Map:
		result = reflect.MakeMap(to)
		for key := range n.table() {
			result.SetMapIndex(reflect.ValueOf(key), n.child(key).decode(to.Elem(), tag))
		}
	case reflect.Struct:
		if n.table() == nil {
			break
		}
		var keys []string
		for field, slot := range result.Fields() {
			keys = append(keys, field.Tag.Get("toml"))
			if given := n.child(field.Tag.Get("toml")); given.value != nil {
				slot.Set(given.decode(field.Type, field.Tag))
			}
			if field.Tag.Get("required") != "" && slot.IsZero() {
				n.failf("%s needs a %s", n.key, field.Tag.Get("toml"))
			}
		}
		n.allow("key", keys...)
	default:
		n.failf("%s cannot be set from a file", n.key)
	}
	return result
}

// checkWord returns an error, with the nearest choice, for a word that is none of them.
func checkWord(kind, word string, choices []string) error {
	if slices.Contains(choices, word) {
		return nil
	}
	nearest := near.Word(word, choices)
	if i := slices.IndexFunc(choices, func(choice string) bool {
		return len(word) > 2 && (strings.HasPrefix(choice, word) || strings.HasPrefix(word, choice))
	}); nearest == "" && i >= 0 {
		nearest = choices[i]
	}
	if nearest != "" {
		return fmt.Errorf("unknown %s %s; did you mean %s?", kind, diag.Quote(word), nearest)
	}
	return fmt.Errorf("unknown %s %s; use one of %s", kind, diag.Quote(word), strings.Join(choices, ", "))
}
