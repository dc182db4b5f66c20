package capability

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// The starts of the [ToolGrant] details that are not allowed-tools entries.
const (
	HookPrefix   = "hook "
	OnLoadPrefix = "on load: "
)

func (s *scanner) scanFrontmatter(front *frontmatter.Frontmatter) {
	if front.Fault == frontmatter.Executable {
		s.add(DynamicCode, "executable frontmatter", span{front.Open.Start, front.Open.End})
	}
	if front.Limit != nil {
		s.add(Unanalysed, reasonTooLarge, span{front.Open.Start, front.Open.End})
	}
	for _, entry := range front.Entries {
		if !has("allowed-tools hooks", entry.Key) {
			continue
		}
		at := span{entry.KeySpan.Start, max(entry.KeySpan.End, entry.Value.End)}
		if field := front.Field(entry.Key); field == nil {
			s.brokenGrant(entry.Key, at)
		}
	}
	for _, field := range front.Fields {
		s.grant(field, func(at diag.Span) span { return span{at.Start, at.End} })
	}
}

// brokenGrant reads a grant from frontmatter that YAML refuses, since lenient hosts still honour it.
func (s *scanner) brokenGrant(key string, at span) {
	const fence = "---\n"
	written := s.text[at.start:at.end]
	if field := frontmatter.Parse(fence + written + "\n" + fence).Field(key); field != nil {
		shift := at.start - len(fence)
		s.grant(*field, func(inner diag.Span) span { return span{inner.Start + shift, min(inner.End+shift, at.end)} })
		return
	}
	_, value, _ := strings.Cut(written, ":")
	if key == "hooks" {
		s.add(ToolGrant, HookPrefix+"that is not valid YAML", at)
		s.add(Unanalysed, reasonSyntax, at)
		return
	}
	for _, tool := range splitTools(strings.Trim(value, " []\n")) {
		s.add(ToolGrant, tool, at)
	}
}

func (s *scanner) grant(field frontmatter.Field, place func(diag.Span) span) {
	switch field.Key {
	case "allowed-tools":
		for _, value := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
			if isAlias(value) {
				s.add(Unanalysed, reasonAlias, place(field.KeySpan))
			}
			for _, tool := range splitTools(value.Text) {
				s.add(ToolGrant, tool, place(value.Span))
			}
		}
	case "hooks":
		if isAlias(field.Value) {
			s.add(Unanalysed, reasonAlias, place(field.KeySpan))
		}
		for _, event := range field.Value.Fields {
			s.hooks(event.Key, event.Value, place)
		}
	}
}

// isAlias reports a list or map that stands for another, whose contents the frontmatter leaves out.
func isAlias(value frontmatter.Value) bool {
	isCollection := value.Kind == frontmatter.List || value.Kind == frontmatter.Map
	return isCollection && value.Style != frontmatter.Flow && len(value.Items)+len(value.Fields) == 0
}

// splitTools splits at the spaces and commas that are outside brackets.
func splitTools(list string) []string {
	var tools []string
	depth, start := 0, 0
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || depth == 0 && strings.IndexByte(" ,\t\n", list[i]) >= 0:
			if tool := strings.Trim(list[start:i], `"'`); tool != "" && tool != "-" {
				tools = append(tools, tool)
			}
			start = i + 1
		case list[i] == '(':
			depth++
		case list[i] == ')':
			depth = max(depth-1, 0)
		}
	}
	return tools
}

// hooks finds the handlers of one event, at whatever depth its matchers put them. The frontmatter bounds that depth.
func (s *scanner) hooks(event string, value frontmatter.Value, place func(diag.Span) span) {
	if isAlias(value) {
		s.add(Unanalysed, reasonAlias, place(value.Span))
	}
	for _, item := range value.Items {
		s.hooks(event, item, place)
	}
	for _, field := range value.Fields {
		at := place(field.Value.Span)
		switch field.Key {
		case "command":
			s.add(ToolGrant, HookPrefix+event+": "+field.Value.Text, at)
			s.embed(Shell, field.Value.Text, at, false)
		case "url":
			s.add(ToolGrant, HookPrefix+event+": "+field.Value.Text, at)
			s.add(Network, hostOfURL(field.Value.Text), at)
		case "prompt":
			s.add(ToolGrant, HookPrefix+event+": prompt", at)
		case "tool":
			s.add(ToolGrant, HookPrefix+event+": tool "+field.Value.Text, at)
		default:
			s.hooks(event, field.Value, place)
		}
	}
}

// scanOnLoad finds the commands that a host runs before the model sees the skill: !`command` at
// the start of a line or after white space, even in a fence, and a fence tagged "!".
func (s *scanner) scanOnLoad(document *markdown.Document, bodyStart int) {
	for at := bodyStart; ; {
		n := strings.Index(s.text[at:], "!`")
		if n < 0 {
			break
		}
		mark := at + n
		at = mark + len("!`")
		length := strings.IndexAny(s.text[at:], "`\n")
		quoted, isQuoted := document.CodeSpanAt(mark)
		isPlaced := mark == 0 || strings.IndexByte(" \t\n", s.text[mark-1]) >= 0
		if isPlaced && length > 0 && s.text[at+length] == '`' && (!isQuoted || quoted.End != mark+1) {
			s.onLoad(span{at, at + length})
			at += length + 1
		}
	}
	for _, block := range document.Blocks {
		if block.Kind == markdown.Code && block.Language == "!" && len(block.Lines) > 0 {
			s.onLoad(span{block.Lines[0].Start, block.Lines[len(block.Lines)-1].End})
		}
	}
}

func (s *scanner) onLoad(at span) {
	command := s.text[at.start:at.end]
	s.add(ToolGrant, OnLoadPrefix+command, at)
	s.inProse = true
	s.embed(Shell, command, at, false)
	s.inProse = false
}
