package document

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

func (s *reader) scanFrontmatter(front *frontmatter.Frontmatter) {
	if front.Fault == frontmatter.Executable {
		s.Add(capability.DynamicCode, "executable frontmatter", front.Open)
	}
	if front.Limit != nil {
		s.Add(capability.Unanalysed, capability.ReasonTooLarge, front.Open)
	}
	for _, entry := range front.Entries {
		if !has("allowed-tools hooks", entry.Key) {
			continue
		}
		at := diag.Span{Start: entry.KeySpan.Start, End: max(entry.KeySpan.End, entry.Value.End)}
		if field := front.Field(entry.Key); field == nil {
			s.brokenGrant(entry.Key, at)
		}
	}
	for _, field := range front.Fields {
		s.grant(field, func(at diag.Span) diag.Span { return at })
	}
}

// brokenGrant reads a grant from frontmatter that YAML refuses, since lenient hosts still honour it.
func (s *reader) brokenGrant(key string, at diag.Span) {
	const fence = "---\n"
	written := s.Text[at.Start:at.End]
	if field := frontmatter.Parse(fence + written + "\n" + fence).Field(key); field != nil {
		shift := at.Start - len(fence)
		s.grant(*field, func(inner diag.Span) diag.Span {
			return diag.Span{Start: inner.Start + shift, End: min(inner.End+shift, at.End)}
		})
		return
	}
	_, value, _ := strings.Cut(written, ":")
	if key == "hooks" {
		s.Add(capability.ToolGrant, capability.HookPrefix+"that is not valid YAML", at)
		s.Add(capability.Unanalysed, capability.ReasonSyntax, at)
		return
	}
	for _, tool := range frontmatter.SplitTools(strings.Trim(value, " []\n")) {
		s.Add(capability.ToolGrant, tool, at)
	}
}

func (s *reader) grant(field frontmatter.Field, place func(diag.Span) diag.Span) {
	switch field.Key {
	case "allowed-tools":
		for _, value := range append([]frontmatter.Value{field.Value}, field.Value.Items...) {
			if isAlias(value) {
				s.Add(capability.Unanalysed, capability.ReasonAlias, place(field.KeySpan))
			}
			for _, tool := range frontmatter.SplitTools(value.Text) {
				s.Add(capability.ToolGrant, tool, place(value.Span))
			}
		}
	case "hooks":
		if isAlias(field.Value) {
			s.Add(capability.Unanalysed, capability.ReasonAlias, place(field.KeySpan))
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

// hooks finds the handlers of one event, at whatever depth its matchers put them. The frontmatter bounds that depth.
func (s *reader) hooks(event string, value frontmatter.Value, place func(diag.Span) diag.Span) {
	if isAlias(value) {
		s.Add(capability.Unanalysed, capability.ReasonAlias, place(value.Span))
	}
	for _, item := range value.Items {
		s.hooks(event, item, place)
	}
	for _, field := range value.Fields {
		at := place(field.Value.Span)
		switch field.Key {
		case "command":
			s.Add(capability.ToolGrant, capability.HookPrefix+event+": "+field.Value.Text, at)
			s.Embed(command.Shell, field.Value.Text, at, false)
		case "url":
			s.Add(capability.ToolGrant, capability.HookPrefix+event+": "+field.Value.Text, at)
			s.Add(capability.Network, signature.HostOfURL(field.Value.Text), at)
		case "prompt":
			s.Add(capability.ToolGrant, capability.HookPrefix+event+": prompt", at)
		case "tool":
			s.Add(capability.ToolGrant, capability.HookPrefix+event+": tool "+field.Value.Text, at)
		default:
			s.hooks(event, field.Value, place)
		}
	}
}

// scanOnLoad finds the commands that a host runs before the model sees the skill: !`command` at
// the start of a line or after white space, even in a fence, and a fence tagged "!".
func (s *reader) scanOnLoad(bodyStart int) {
	for at := bodyStart; ; {
		n := strings.Index(s.Text[at:], "!`")
		if n < 0 {
			break
		}
		mark := at + n
		at = mark + len("!`")
		length := strings.IndexAny(s.Text[at:], "`\n")
		quoted, isQuoted := s.document.CodeSpanAt(mark)
		isPlaced := mark == 0 || strings.IndexByte(" \t\n", s.Text[mark-1]) >= 0
		if isPlaced && length > 0 && s.Text[at+length] == '`' && (!isQuoted || quoted.End != mark+1) {
			s.onLoad(diag.Span{Start: at, End: at + length})
			at += length + 1
		}
	}
	for _, block := range s.document.Blocks {
		if block.Kind == markdown.Code && block.Language == "!" && len(block.Lines) > 0 {
			s.onLoad(diag.Span{Start: block.Lines[0].Start, End: block.Lines[len(block.Lines)-1].End})
		}
	}
}

func (s *reader) onLoad(at diag.Span) {
	line := s.Text[at.Start:at.End]
	s.Add(capability.ToolGrant, capability.OnLoadPrefix+line, at)
	s.InProse = true
	s.Embed(command.Shell, line, at, false)
	s.InProse = false
}

func has(list, word string) bool { return literal.InList(list, word) }
