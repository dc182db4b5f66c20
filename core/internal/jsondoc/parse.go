package jsondoc

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// The limits. A marketplace takes about 600 bytes for each plugin, and a hooks file, the deepest
// format, has 8 levels.
const (
	MaxBytes  = 4 << 20
	maxValues = 200_000
	maxDepth  = 64
)

// Parse reads a file's [diag.Source.Text]. The error is a [*SyntaxError] or a [diag.LimitError],
// and comes with the zero Value.
func Parse(text string) (Value, error) {
	if len(text) > MaxBytes {
		return Value{}, diag.LimitError(
			fmt.Sprintf("JSON has %d bytes; the limit is %d MiB", len(text), MaxBytes>>20))
	}
	// JavaScript, in which most loaders are written, accepts repeated keys and lone surrogates.
	p := parser{text: text, decoder: jsontext.NewDecoder(strings.NewReader(text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	root, err := p.value(1)
	if limit, pastLimit := errors.AsType[diag.LimitError](err); pastLimit {
		return Value{}, limit
	}
	if err != nil {
		return Value{}, explain(text, err)
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return Value{}, errorAt(text, skip(text, root.Span.End, blanks), "text follows the end of the JSON")
	}
	return root, nil
}

const blanks = " \t\r\n"

// skip returns the first offset from at whose byte is not in set.
func skip(text string, at int, set string) int {
	return len(text) - len(strings.TrimLeft(text[at:], set))
}

type parser struct {
	text    string
	decoder *jsontext.Decoder
	values  int
}

// token reads the next token and finds its span, of which the decoder knows only the end.
func (p *parser) token() (jsontext.Token, diag.Span, error) {
	from := int(p.decoder.InputOffset())
	token, err := p.decoder.ReadToken()
	return token, diag.Span{Start: skip(p.text, from, blanks+",:"), End: int(p.decoder.InputOffset())}, err
}

func (p *parser) value(depth int) (Value, error) {
	if p.values++; p.values > maxValues {
		return Value{}, diag.LimitError(fmt.Sprintf("JSON has more values than the limit of %d", maxValues))
	}
	token, span, err := p.token()
	if err != nil {
		return Value{}, err
	}
	switch token.Kind() {
	case 'n':
		return Value{Kind: Null, Span: span}, nil
	case '"':
		return Value{Kind: String, Text: token.String(), Span: span}, nil
	case '0':
		return Value{Kind: Number, Text: p.text[span.Start:span.End], Span: span}, nil
	case 't', 'f':
		return Value{Kind: Bool, Text: p.text[span.Start:span.End], Span: span}, nil
	default:
	}
	if depth > maxDepth {
		return Value{}, diag.LimitError(fmt.Sprintf("JSON nests deeper than the limit of %d", maxDepth))
	}
	value := Value{Kind: List, Span: span}
	if token.Kind() == '[' {
		value.Items, err = p.items(depth)
	} else {
		value.Kind = Object
		value.Fields, err = p.fields(depth)
	}
	if err != nil {
		return Value{}, err
	}
	_, closing, err := p.token()
	value.Span.End = closing.End
	return value, err
}

func (p *parser) items(depth int) (items []Value, err error) {
	for p.decoder.PeekKind() != ']' {
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func (p *parser) fields(depth int) (fields []Field, err error) {
	last := map[string]diag.Span{}
	for p.decoder.PeekKind() != '}' {
		key, keySpan, err := p.token()
		if err != nil {
			return nil, err
		}
		field := Field{Key: key.String(), KeySpan: keySpan}
		if field.Value, err = p.value(depth + 1); err != nil {
			return nil, err
		}
		fields, last[field.Key] = append(fields, field), keySpan
	}
	return slices.DeleteFunc(fields, func(field Field) bool { return last[field.Key] != field.KeySpan }), nil
}
