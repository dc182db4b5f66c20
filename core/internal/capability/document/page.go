package document

import (
	"regexp"
	"strings"
	"sync"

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
	for rest := lowerASCII(s.Text); ; {
		_, element, found := strings.Cut(rest, "<script")
		attributes, content, _ := strings.Cut(element, ">")
		script, after, _ := strings.Cut(content, "</script")
		if !found {
			return
		}
		start := len(s.Text) - len(content)
		switch script = s.Text[start : start+len(script)]; {
		case strings.Contains(attributes, "type") && dataType().MatchString(attributes):
		case lex.IsTooLarge(command.JavaScript, script):
			s.Add(capability.Unanalysed, capability.ReasonTooLarge, diag.Span{Start: start, End: start})
		default:
			s.Embed(command.JavaScript, script, diag.Span{Start: start, End: start + len(script)}, false)
		}
		rest = after
	}
}

// dataType matches the type attribute of a script element that a browser does not run.
var dataType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\stype\s*=\s*["']?[^\s"']*(?:json|template)`)
})

// lowerASCII keeps every offset, which [strings.ToLower] does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}
