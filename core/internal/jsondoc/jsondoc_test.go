package jsondoc_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

func TestValuesKnowTheirPlace(t *testing.T) {
	const text = `{"a": 1, "é" : [ true , null, "x\n" ], "a": {"b": -2e3}}`
	root, err := jsondoc.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	written := func(span diag.Span) string { return text[span.Start:span.End] }
	list := root.Get("é")
	for _, pair := range [][2]string{
		{written(root.Span), text},
		{written(root.Field("é").KeySpan), `"é"`},
		{written(list.Span), `[ true , null, "x\n" ]`},
		{written(list.Items[1].Span), "null"},
		{list.Items[2].Text, "x\n"},
		{root.Get("a", "b").Text, "-2e3"},
		{root.TextOf("a", "b"), ""},
		{root.Get("a", "c", "d").Kind.String(), "missing"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
	if len(root.Fields) != 2 {
		t.Errorf("a repeated key left %d fields, want 2", len(root.Fields))
	}
}

// In each text, § stands before the fault.
var mistakes = []struct {
	text, message string
	cause         jsondoc.Cause
}{
	{"§", "empty", jsondoc.Other},
	{"{\"a\": 1§,\n}", "comma follows", jsondoc.TrailingComma},
	{`{"a": [1§, ]}`, "comma follows", jsondoc.TrailingComma},
	{`[§,]`, "not expected", jsondoc.Other},
	{"§// note\n{}", "comments", jsondoc.Comment},
	{"{\"a\": 1, §/* b */ \"b\": 2}", "comments", jsondoc.Comment},
	{"{} §// note", "comments", jsondoc.Comment},
	{"{\"a\": 1\n §\"b\": 2}", "comma is missing", jsondoc.Other},
	{`{"a" §"b"}`, "not expected", jsondoc.Other},
	{`{§'a': 1}`, "not expected", jsondoc.Other},
	{`{"a": §“b”}`, `"“"`, jsondoc.Other},
	{`{"a": "c:§\dir"}`, "backslash", jsondoc.Other},
	{"{\"a\": \"b§\nc\"}", "line break", jsondoc.Other},
	{"{\"a\": [1§]\n", "ends before", jsondoc.Other},
	{`{}§}`, "follows the end", jsondoc.Other},
}

func TestMistakesAreNamedAndPlaced(t *testing.T) {
	for _, mistake := range mistakes {
		_, err := jsondoc.Parse(strings.Replace(mistake.text, "§", "", 1))
		got, ok := errors.AsType[*jsondoc.SyntaxError](err)
		if !ok || got.Cause != mistake.cause || got.Span.Start != strings.Index(mistake.text, "§") ||
			!strings.Contains(got.Message, mistake.message) {
			t.Errorf("%q: got %#v", mistake.text, err)
		}
	}
}

func TestBothSidesOfEachLimit(t *testing.T) {
	for name, build := range map[string]func(past int) string{
		"depth":  func(past int) string { return strings.Repeat("[", 64+past) + strings.Repeat("]", 64+past) },
		"values": func(past int) string { return "[" + strings.Repeat("0,", 199_998+past) + "0]" },
		"bytes":  func(past int) string { return "0" + strings.Repeat(" ", jsondoc.MaxBytes-1+past) },
	} {
		if _, err := jsondoc.Parse(build(0)); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		_, err := jsondoc.Parse(build(1))
		if _, pastLimit := errors.AsType[diag.LimitError](err); !pastLimit {
			t.Errorf("%s past the limit: %v", name, err)
		}
	}
}

// FuzzParse holds the reader to the standard library's idea of JSON, and each span to its value.
func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, true, null, {"b": "\ud800"}], "a": ""}`)
	for _, mistake := range mistakes {
		f.Add(strings.Replace(mistake.text, "§", "", 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := jsondoc.Parse(text)
		if _, pastLimit := errors.AsType[diag.LimitError](err); pastLimit {
			return
		}
		if json.Valid([]byte(text)) != (err == nil) {
			t.Fatalf("encoding/json disagrees with %v", err)
		}
		if syntax, ok := errors.AsType[*jsondoc.SyntaxError](err); ok {
			_ = text[syntax.Span.Start:syntax.Span.End]
			return
		}
		checkSpans(t, text, root)
	})
}

func checkSpans(t *testing.T, text string, value jsondoc.Value) {
	t.Helper()
	again, err := jsondoc.Parse(text[value.Span.Start:value.Span.End])
	if err != nil || again.Kind != value.Kind || again.Text != value.Text || again.Span.Len() != value.Span.Len() {
		t.Fatalf("the span of %+v reads as %+v, %v", value, again, err)
	}
	for _, item := range value.Items {
		checkSpans(t, text, item)
	}
	for _, field := range value.Fields {
		checkSpans(t, text, jsondoc.Value{Kind: jsondoc.String, Text: field.Key, Span: field.KeySpan})
		checkSpans(t, text, field.Value)
	}
}
