package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// commonMark leaves out emphasis, which no rule needs, and tables, with which a crafted 16 KB
// file takes gigabytes.
var commonMark = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized[parser.BlockParser](fences{parser.NewFencedCodeBlockParser()}, 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](paragraphs{}, 100)),
	)
})

// fences takes the lines of an unindented, top-level fence in runs, as far as one that may close it.
// They are a third of all lines, and need no parsing.
type fences struct{ parser.BlockParser }

func (f fences) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	source, open := reader.Source(), node.Pos()
	if _, isTopLevel := node.Parent().(*ast.Document); isTopLevel && (open == 0 || source[open-1] == '\n') {
		number, line := reader.Position()
		run, _, _ := bytes.Cut(source[line.Start:], source[open:open+len("```")])
		if end := line.Start + bytes.LastIndexByte(run, '\n') + 1; end > line.Start {
			node.(*ast.CodeBlock).Value.AppendSegment(text.NewSegment(line.Start, end))
			reader.SetPosition(number, text.NewSegment(end-1, end))
			return parser.Continue | parser.NoChildren
		}
	}
	return f.BlockParser.Continue(node, reader, context)
}

// paragraphs takes link definitions out of each paragraph, and spares the inline parser the rest
// where it would find nothing, which is most of them.
type paragraphs struct{}

func (paragraphs) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	source, lines := reader.Source(), node.Source()
	if len(lines) > 0 && bytes.IndexByte(source[lines[0].Start:lines[0].Stop], '[') >= 0 {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
		lines = node.Source()
	}
	if len(lines) == 0 {
		return
	}
	start, stop := lines[0].Start, lines[len(lines)-1].Stop
	if !hasMarkup(source[start:stop]) && !isUnderlined(source[stop:]) {
		// Two empty lines keep the paragraph's place.
		node.SetSource(append(lines[:0], text.NewSegment(start, start), text.NewSegment(stop, stop)))
	}
}

func hasMarkup(paragraph []byte) bool {
	return bytes.IndexByte(paragraph, '`') >= 0 || bytes.IndexByte(paragraph, '[') >= 0 ||
		bytes.IndexByte(paragraph, '<') >= 0
}

// isUnderlined reports whether what follows a paragraph may turn it into a heading, whose text is needed.
func isUnderlined(rest []byte) bool {
	_, rest, _ = bytes.Cut(rest, []byte("\n"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	line = bytes.TrimLeft(bytes.TrimSpace(line), "> \t")
	return len(line) > 0 && (line[len(line)-1] == '-' || line[len(line)-1] == '=')
}
