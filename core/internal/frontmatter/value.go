package frontmatter

import (
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/skillvet/skillvet/core/internal/diag"
)

// maxDepth is ten times the nesting of a hooks map, the deepest that any host documents.
const maxDepth = 64

// Kind is the type that YAML gives a value.
type Kind uint8

// The kinds. A date is a String.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Map
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{"empty", "text", "a number", "a boolean", "a list", "a map"}[k]
}

// Style is how a value is written.
type Style uint8

// The styles.
const (
	Plain  Style = iota // unquoted, or an indented list or map
	Quoted              // in single or double quotes
	Block               // after | or >
	Flow                // in brackets or braces
)

// Value is a YAML value. An alias has the kind and text of its anchor, and no children.
type Value struct {
	Kind  Kind
	Style Style
	// Text is a scalar's value, and empty for Null.
	Text string
	// Span is the value as written, with any comment after it. Below the top level it covers the
	// first line only.
	Span   diag.Span
	Items  []Value
	Fields []Field
}

// Field is a key and its value.
type Field struct {
	Key     string
	KeySpan diag.Span
	Value   Value
}

// Repeat is a key that its map already had.
type Repeat struct {
	Field
	First diag.Span
}

// Field returns a field of a map, or nil.
func (v Value) Field(key string) *Field {
	for i := range v.Fields {
		if v.Fields[i].Key == key {
			return &v.Fields[i]
		}
	}
	return nil
}

// loadNode parses one YAML document without expanding aliases. An empty one gives nil.
func loadNode(text string) (*yaml.Node, error) {
	loader, err := yaml.NewLoader(strings.NewReader(text),
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	if err != nil {
		return nil, err
	}
	var document yaml.Node
	if err := loader.Load(&document); err != nil || len(document.Content) == 0 {
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return nil, err
	}
	return document.Content[0], nil
}

func (f *Frontmatter) load(text string) {
	root, err := loadNode(text[f.YAML.Start:f.YAML.End])
	switch {
	case err != nil && strings.Contains(err.Error(), "exceeded max depth"):
		f.Limit = diag.LimitError(fmt.Sprintf("frontmatter nests deeper than the limit of %d", maxDepth))
	case err != nil:
		f.Errors = explain(text, f, err)
	case root == nil:
	default:
		c := converter{positions: newPositions(text, f.YAML)}
		top := c.value(root)
		if top.Kind != Map && top.Kind != Null {
			f.Errors = []SyntaxError{notKeyValue(text, top.Span.Start, "")}
			return
		}
		f.Fields, f.Repeats = top.Fields, c.repeats
		f.widenValues()
	}
}

// widenValues extends each top-level value over all its lines, since a yaml.Node has no end.
func (f *Frontmatter) widenValues() {
	for i := range f.Fields {
		field := &f.Fields[i]
		at := sort.Search(len(f.Entries), func(e int) bool { return f.Entries[e].KeySpan.Start >= field.KeySpan.Start })
		if at < len(f.Entries) && f.Entries[at].KeySpan.Start == field.KeySpan.Start {
			field.KeySpan, field.Value.Span = f.Entries[at].KeySpan, f.Entries[at].Value
		}
	}
}

type converter struct {
	*positions
	repeats []Repeat
}

func (c *converter) value(node *yaml.Node) Value {
	value := Value{Span: c.restOfLine(node.Line, node.Column)}
	switch {
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		value.Style = Quoted
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		value.Style = Block
	case node.Style&yaml.FlowStyle != 0:
		value.Style = Flow
	}
	children := node.Content
	if node.Alias != nil {
		node, children = node.Alias, nil
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		value.Kind = List
		for _, item := range children {
			value.Items = append(value.Items, c.value(item))
		}
	case node.Kind == yaml.MappingNode:
		value.Kind, value.Fields = Map, c.fields(children)
	case node.ShortTag() == "!!null":
	case node.ShortTag() == "!!bool":
		value.Kind, value.Text = Bool, node.Value
	case node.ShortTag() == "!!int" || node.ShortTag() == "!!float":
		value.Kind, value.Text = Number, node.Value
	default:
		value.Kind, value.Text = String, node.Value
	}
	return value
}

func (c *converter) fields(pairs []*yaml.Node) []Field {
	fields := make([]Field, 0, len(pairs)/2)
	seen := map[string]diag.Span{}
	for i := 0; i+1 < len(pairs); i += 2 {
		key := pairs[i]
		field := Field{Key: key.Value, KeySpan: c.restOfLine(key.Line, key.Column)}
		if strings.HasPrefix(c.text[field.KeySpan.Start:field.KeySpan.End], key.Value) && key.Style == 0 {
			field.KeySpan.End = field.KeySpan.Start + len(key.Value)
		}
		field.Value = c.value(pairs[i+1])
		if first, repeated := seen[field.Key]; repeated && key.Kind == yaml.ScalarNode {
			c.repeats = append(c.repeats, Repeat{field, first})
			continue
		}
		seen[field.Key] = field.KeySpan
		fields = append(fields, field)
	}
	return fields
}

// positions turns the YAML library's lines and columns into offsets.
type positions struct {
	text  string
	lines []diag.Span
	// last is the latest position asked for, from which the next on its line is counted.
	last struct{ line, column, offset int }
}

// newPositions breaks lines where the library does, which is at more characters than "\n".
func newPositions(text string, yaml diag.Span) *positions {
	p := &positions{text: text}
	start := yaml.Start
	for i, r := range text[yaml.Start:yaml.End] {
		if r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			p.lines = append(p.lines, diag.Span{Start: start, End: yaml.Start + i})
			start = yaml.Start + i + utf8.RuneLen(r)
		}
	}
	if start < yaml.End || len(p.lines) == 0 {
		p.lines = append(p.lines, diag.Span{Start: start, End: yaml.End})
	}
	return p
}

func (p *positions) restOfLine(line, column int) diag.Span {
	span, at := p.lines[min(max(line, 1), len(p.lines))-1], 1
	if line > 0 && line == p.last.line && column >= p.last.column {
		span.Start, at = p.last.offset, p.last.column
	}
	for ; at < column && span.Start < span.End; at++ {
		_, size := utf8.DecodeRuneInString(p.text[span.Start:])
		span.Start += size
	}
	p.last.line, p.last.column, p.last.offset = line, at, span.Start
	return span
}
