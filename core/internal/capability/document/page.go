package document

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// ScanPage analyses the scripts inside an HTML or SVG file, and mentions what it loads.
func ScanPage(s *scan.Scanner) {
	s.InProse = true // a template's placeholders are not valid JavaScript
	s.NoteAddresses(diag.Span{End: len(s.Text)}, true)
	for rest := s.Text; ; {
		_, element, found := strings.Cut(rest, "<script")
		attributes, content, _ := strings.Cut(element, ">")
		script, after, _ := strings.Cut(content, "</script")
		if !found {
			return
		}
		start := len(s.Text) - len(content)
		switch {
		case strings.Contains(attributes, "json") || strings.Contains(attributes, "template"):
		case lex.IsTooLarge(command.JavaScript, script):
			s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{Start: start, End: start})
		default:
			s.Embed(command.JavaScript, script, diag.Span{Start: start, End: start + len(script)}, false)
		}
		rest = after
	}
}
