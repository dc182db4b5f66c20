// Package jsondoc reads strict JSON into values that know their place in the text.
package jsondoc

import "github.com/skillvet/skillvet/core/internal/diag"

// Kind is the type of a value.
type Kind uint8

// The kinds. Absent is the kind of the zero Value, which stands for a key that is not there.
const (
	Absent Kind = iota
	Null
	String
	Number
	Bool
	List
	Object
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{"missing", "null", "text", "a number", "a boolean", "a list", "an object"}[k]
}

// Value is a JSON value.
type Value struct {
	Kind Kind
	// Text is a string without its quotes and escapes, or a number or boolean as it is written.
	Text string
	// Span is the value as it is written, with its quotes or brackets.
	Span  diag.Span
	Items []Value
	// Fields are in the order of the text. Of a repeated key only the last is kept, as in JavaScript.
	Fields []Field
}

// Field is a key of an object, and its value.
type Field struct {
	Key     string
	KeySpan diag.Span
	Value   Value
}

// Field returns a field of an object, or nil.
func (v Value) Field(key string) *Field {
	for i := range v.Fields {
		if v.Fields[i].Key == key {
			return &v.Fields[i]
		}
	}
	return nil
}

// Get follows keys through nested objects. The result is Absent when one of them is missing.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		field := v.Field(key)
		if field == nil {
			return Value{}
		}
		v = field.Value
	}
	return v
}

// TextOf returns the string that keys lead to, or "" when they lead to anything else.
func (v Value) TextOf(keys ...string) string {
	if v = v.Get(keys...); v.Kind == String {
		return v.Text
	}
	return ""
}

// Exists reports whether the value is written at all, if only as null.
func (v Value) Exists() bool { return v.Kind != Absent }

// AsList returns the items of a list, nothing for an absent value, and otherwise the value alone.
// Many formats take one item in place of a list.
func (v Value) AsList() []Value {
	if v.Kind == List || v.Kind == Absent {
		return v.Items
	}
	return []Value{v}
}
