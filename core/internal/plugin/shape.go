package plugin

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/near"
)

// shape is what a format asks of a JSON value. The zero shape takes anything.
type shape struct {
	// kinds are the types allowed.
	kinds []jsondoc.Kind
	// oneOf closes the list of texts.
	oneOf []string
	isURL bool
	// each is the shape of every item of a list, or of every value of an object.
	each *shape
	keys []key
	// isClosed forbids any other key.
	isClosed bool
}

// key is one key of an object.
type key struct {
	name       string
	shape      shape
	isRequired bool
	// wrong is what a bad value costs. It is used at the top level of a manifest or an entry.
	wrong Effect
}

var (
	anything = shape{}
	text     = is(jsondoc.String)
	boolean  = is(jsondoc.Bool)
	number   = is(jsondoc.Number)
	object   = is(jsondoc.Object)
	list     = is(jsondoc.List)
	webURL   = shape{kinds: text.kinds, isURL: true}
	textList = listOf(text)
	paths    = shape{kinds: []jsondoc.Kind{jsondoc.String, jsondoc.List}, each: &text}
	// pathsOrInline is a path, an object, or a list of either.
	pathsOrInline = is(jsondoc.String, jsondoc.List, jsondoc.Object)
)

func is(kinds ...jsondoc.Kind) shape { return shape{kinds: kinds} }
func oneOf(texts ...string) shape    { return shape{kinds: text.kinds, oneOf: texts} }
func listOf(item shape) shape        { return shape{kinds: list.kinds, each: &item} }
func mapOf(value shape) shape        { return shape{kinds: object.kinds, each: &value} }
func objectOf(keys ...key) shape     { return shape{kinds: object.kinds, keys: keys} }
func required(name string, s shape) key {
	return key{name: name, shape: s, isRequired: true}
}
func optional(name string, s shape) key { return key{name: name, shape: s} }

func (s shape) closed() shape { s.isClosed = true; return s }

// withEffect gives keys the effect of a bad value.
func withEffect(wrong Effect, keys ...key) []key {
	for i := range keys {
		keys[i].wrong = wrong
	}
	return keys
}

// mismatch is the first place at which a value does not have its shape.
type mismatch struct {
	span    diag.Span
	message string
}

// check returns nil for a value that has the shape. The label is what a message calls the value.
func (s shape) check(value jsondoc.Value, label string) *mismatch {
	switch {
	case len(s.kinds) > 0 && !slices.Contains(s.kinds, value.Kind):
		return &mismatch{pointAt(value), fmt.Sprintf("%s is %s, not %s", label, value.Kind, either(s.kinds))}
	case len(s.oneOf) > 0 && !slices.Contains(s.oneOf, value.Text):
		return &mismatch{value.Span, fmt.Sprintf("%s is %s, not %s", label, diag.Quote(value.Text), either(s.oneOf))}
	case s.isURL && !isURL(value.Text):
		return &mismatch{value.Span, label + " is not a URL"}
	}
	for _, key := range s.keys {
		if found := key.check(value, label); found != nil {
			return found
		}
	}
	for _, field := range value.Fields {
		if s.isClosed && !hasKey(s.keys, field.Key) {
			return &mismatch{field.KeySpan, label + " has the unknown key " + diag.Quote(field.Key)}
		}
		if found := s.checkMember(field.Value, diag.Quote(field.Key)); found != nil {
			return found
		}
	}
	for _, item := range value.Items {
		if found := s.checkMember(item, "an item of "+label); found != nil {
			return found
		}
	}
	return nil
}

func (s shape) checkMember(value jsondoc.Value, label string) *mismatch {
	if s.each == nil {
		return nil
	}
	return s.each.check(value, label)
}

// check looks at the key in an object, which a message calls label.
func (k key) check(parent jsondoc.Value, label string) *mismatch {
	value := parent.Get(k.name)
	switch {
	case value.Exists():
		return k.shape.check(value, diag.Quote(k.name))
	case k.isRequired:
		return &mismatch{opening(parent.Span), label + " has no " + diag.Quote(k.name)}
	}
	return nil
}

func hasKey(keys []key, name string) bool {
	return slices.ContainsFunc(keys, func(k key) bool { return k.name == name })
}

func isURL(text string) bool {
	parsed, err := url.Parse(strings.TrimSpace(text))
	// Go refuses some addresses that JavaScript takes, such as one with a stray "%".
	return err == nil && parsed.Scheme != "" || err != nil && strings.Contains(text, "://")
}

func pointAt(value jsondoc.Value) diag.Span {
	if value.Kind == jsondoc.List || value.Kind == jsondoc.Object {
		return opening(value.Span)
	}
	return value.Span
}

// either words a choice: "a, b or c".
func either[T any](choices []T) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = fmt.Sprint(choice)
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// checkKeys reports each top-level key of a manifest or entry that is missing, wrong or misspelt.
func (r *reporter) checkKeys(file string, value jsondoc.Value, label string, keys []key) {
	var absent []string
	for _, key := range keys {
		if !value.Get(key.name).Exists() {
			absent = append(absent, key.name)
		}
		if found := key.check(value, label); found != nil {
			r.report(file, Problem{
				Fault: InvalidManifest, Effect: key.wrong, Span: found.span, Claim: key.name, Message: found.message,
			})
		}
	}
	// Loaders ignore the keys of other tools, and a key that is near no known one may be new.
	for _, field := range value.Fields {
		if hasKey(keys, field.Key) || strings.HasPrefix(field.Key, "_") {
			continue
		}
		if meant := misspelt(field.Key, absent, 1); meant != "" {
			r.report(file, Problem{
				Fault: MisspeltKey, Effect: Effect{Loses, "ignores it"}, Span: field.KeySpan, Claim: field.Key,
				Message: "the key " + diag.Quote(field.Key) + " is unknown", Suggestion: didYouMean(meant),
				Fix: respell(field, meant),
			})
		}
	}
}

// misspelt returns the nearest known word that is at most so many slips away, not counting case and
// separators, or "".
func misspelt(word string, known []string, slips int) (meant string) {
	word = fold(word)
	for _, choice := range known {
		if distance := near.Distance(word, fold(choice), slips); distance <= slips {
			meant, slips = choice, distance-1
		}
	}
	return meant
}

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}

// respell is the fix for a key that has the right letters, or nil for any other.
func respell(field jsondoc.Field, meant string) *diag.Fix {
	if fold(field.Key) != fold(meant) {
		return nil
	}
	return diag.Replace(field.KeySpan, `"`+meant+`"`)
}

func didYouMean(word string) string { return "did you mean " + diag.Quote(word) + "?" }
