package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tomldoc"
)

// keyPath leads from the top of a document to a value, through keys and list indexes.
type keyPath string

func (p keyPath) then(key string) keyPath { return p + "\x00" + keyPath(key) }

// LineError is a mistake in a TOML file. Path is the file as it is shown.
type LineError struct {
	Path string
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

type mistake struct {
	path keyPath
	err  error
}

// document is the text of a layer, and what is wrong with it.
type document struct {
	shown     string
	source    *diag.Source
	malformed error
	mistakes  []mistake
}

func newDocument(shown, raw string) (*document, node) {
	d := &document{shown: shown, source: diag.NewSource(raw)}
	top, err := d.decode()
	d.malformed = err
	return d, node{doc: d, value: top}
}

func (d *document) decode() (map[string]any, error) {
	text := d.source.Text
	if diag.IsUTF16(text) {
		return nil, &LineError{d.shown, 1, errors.New("file is UTF-16; save it as UTF-8")}
	}
	var top map[string]any
	err := tomldoc.Decode(text, &top)
	if _, pastLimit := errors.AsType[diag.LimitError](err); pastLimit {
		return nil, &LineError{d.shown, 1, err}
	} else if err != nil {
		reason := strings.TrimPrefix(err.Error(), "toml: ")
		return nil, &LineError{d.shown, max(tomldoc.LineOf(err), 1), errors.New("invalid TOML: " + reason)}
	}
	return top, nil
}

// err returns the mistake that comes first in the file.
func (d *document) err() error {
	if len(d.mistakes) == 0 {
		return d.malformed
	}
	offsets := locate(d.source.Text)
	first := slices.MinFunc(d.mistakes, func(a, b mistake) int { return cmp.Compare(offsets[a.path], offsets[b.path]) })
	return &LineError{d.shown, d.source.LineNumber(offsets[first.path]), first.err}
}

// offsets holds where each key and list item of a document is first written.
type offsets map[keyPath]int

// locate reads valid TOML again, because decoding keeps no positions.
func locate(text string) offsets {
	found, lengths := offsets{}, map[keyPath]int{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table keyPath
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			found.addPair(table, expression)
			continue
		}
		table = ""
		for keys := expression.Key(); keys.Next(); {
			offset := int(keys.Node().Raw.Offset)
			table = found.add(table, string(keys.Node().Data), offset)
			if keys.IsLast() && expression.Kind == unstable.ArrayTable {
				lengths[table]++
			}
			// A header that passes through a list of tables means the latest of them.
			if lengths[table] > 0 {
				table = found.add(table, strconv.Itoa(lengths[table]-1), offset)
			}
		}
	}
	return found
}

// maxPathBytes is far more than the way to any setting, and keeps a key of endless dots linear.
const maxPathBytes = 4096

func (o offsets) add(parent keyPath, key string, offset int) keyPath {
	if len(parent) > maxPathBytes {
		return parent
	}
	path := parent.then(key)
	if _, seen := o[path]; !seen {
		o[path] = offset
	}
	return path
}

func (o offsets) addPair(path keyPath, pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		path = o.add(path, string(keys.Node().Data), int(keys.Node().Raw.Offset))
	}
	o.addValue(path, pair.Value())
}

func (o offsets) addValue(path keyPath, value *unstable.Node) {
	for i, children := 0, value.Children(); children.Next(); i++ {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			o.addPair(path, child)
		} else {
			// A nested list has no position of its own.
			o.addValue(o.add(path, strconv.Itoa(i), max(int(child.Raw.Offset), o[path])), child)
		}
	}
}
