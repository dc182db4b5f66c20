package manifest

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
	"github.com/skillvet/skillvet/core/internal/tomldoc"
)

// maxDepth is far more than settings nest, and far less than overflows a decoder's stack.
const maxDepth = 64

// node is a value of JSON, YAML or TOML, with the key that it has in its parent.
type node struct {
	key      string
	text     string
	children []node
	// keySpan and span are where the key and the value stand, as near as the format tells.
	keySpan, span diag.Span
}

// get returns the node at a path of keys, or the zero node. The last of repeated keys wins.
func (n node) get(keys ...string) node {
	for _, key := range keys {
		parent := n
		n = node{}
		for _, child := range parent.children {
			if child.key == key {
				n = child
			}
		}
	}
	return n
}

// texts returns a string, or each string of a list.
func (n node) texts() []string {
	if n.text != "" {
		return []string{n.text}
	}
	var texts []string
	for _, child := range n.children {
		texts = append(texts, child.text)
	}
	return texts
}

// walk calls visit with every node below n and the keys above that node.
func (n node) walk(visit func(child node, above []string)) {
	n.walkWithArgs(nil, func(child, _ node, above []string) { visit(child, above) })
}

// walkWithArgs also gives visit the "args" beside each node, which it looks up once for all siblings.
func (n node) walkWithArgs(above []string, visit func(child, args node, above []string)) {
	args := n.get("args")
	for _, child := range n.children {
		visit(child, args, above)
		if len(child.children) > 0 {
			child.walkWithArgs(append(slices.Clip(above), child.key), visit)
		}
	}
}

// hasAny reports whether one of some keys is in a list.
func hasAny(list string, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return has(list, key) })
}

func (s reader) parseJSON() (node, bool) {
	value, err := jsondoc.Parse(s.Text)
	return fromJSON(value), err == nil
}

func fromJSON(value jsondoc.Value) node {
	n := node{span: value.Span}
	if value.Kind == jsondoc.String {
		n.text = value.Text
	}
	for _, item := range value.Items {
		n.children = append(n.children, fromJSON(item))
	}
	for _, field := range value.Fields {
		child := fromJSON(field.Value)
		child.key, child.keySpan = field.Key, field.KeySpan
		n.children = append(n.children, child)
	}
	return n
}

// parseYAML returns the documents of the file as the children of one node.
func (s reader) parseYAML() (root node, ok bool) {
	loader, err := yaml.NewLoader(strings.NewReader(s.Text),
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	starts := scan.LineStarts(s.Text)
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err == nil {
			root.children = append(root.children, s.fromYAML(&document, starts).children...)
		}
	}
	return root, errors.Is(err, io.EOF)
}

func (s reader) fromYAML(value *yaml.Node, lineStarts []int) node {
	startOf := func(line int) int {
		if line > len(lineStarts) {
			return len(s.Text) + 1
		}
		return lineStarts[max(line, 1)-1]
	}
	first, count := value.Line, 1
	if value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		first, count = first+1, strings.Count(strings.TrimSuffix(value.Value, "\n"), "\n")+1
	}
	end := startOf(first+count) - 1
	n := node{span: diag.Span{Start: min(startOf(first), end), End: end}}
	switch value.Kind {
	case yaml.ScalarNode:
		n.text = strings.TrimSuffix(value.Value, "\n")
	case yaml.AliasNode:
		// A list or a map is read where it is defined, since aliases can multiply it without bound.
		if value.Alias != nil && value.Alias.Kind == yaml.ScalarNode {
			n.text = value.Alias.Value
		}
	case yaml.MappingNode:
		for i := 0; i+1 < len(value.Content); i += 2 {
			child := s.fromYAML(value.Content[i+1], lineStarts)
			child.key = value.Content[i].Value
			n.children = append(n.children, child)
		}
	default:
		for _, item := range value.Content {
			n.children = append(n.children, s.fromYAML(item, lineStarts))
		}
	}
	return n
}

// parseTOML reads the whole file, or the TOML of a script's block, which starts at an offset.
func (s reader) parseTOML(text string, offset int) (node, bool) {
	var value map[string]any
	if tomldoc.Decode(text, &value) != nil {
		return node{}, false
	}
	return s.fromTOML(value, offset, 0), true
}

func (s reader) fromTOML(value any, offset, depth int) (n node) {
	if depth == maxDepth {
		s.Refuse(diag.Span{Start: offset, End: offset})
		return n
	}
	n.span = diag.Span{Start: offset, End: offset}
	switch value := value.(type) {
	case string:
		firstLine, _, _ := strings.Cut(value, "\n")
		n.text, n.span = value, s.find(firstLine, offset)
	case []any:
		for _, item := range value {
			n.children = append(n.children, s.fromTOML(item, offset, depth+1))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			keySpan := s.find(key, offset)
			child := s.fromTOML(value[key], keySpan.Start, depth+1)
			child.key, child.keySpan = key, keySpan
			n.children = append(n.children, child)
		}
	}
	return n
}

// find returns the place of some text, which a decoder does not tell, or the offset from which it looked.
func (s reader) find(text string, from int) diag.Span {
	if s.Spend(len(s.Text)/scan.SearchDiscount, diag.Span{Start: from, End: from}) {
		if n := strings.Index(s.Text[from:], text); n >= 0 {
			return diag.Span{Start: from + n, End: from + n + len(text)}
		}
	}
	return diag.Span{Start: from, End: from}
}
