// Package document finds what a Markdown or HTML file can do: the commands that it tells the agent
// to run, the grants in its frontmatter and the scripts in a page.
package document

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// cueCost is the budget for reading the words around a code span.
const cueCost = 256

// reader analyses one Markdown file.
type reader struct {
	*scan.Scanner
	document *markdown.Document
	page     *prose.Page
	// wanted, if set, picks the fences and spans worth analysing.
	wanted func(code string) bool
	// temporaries are the variables that an earlier fence set to a temporary file.
	temporaries map[string]command.Word
}

// Options says how a document is read.
type Options struct {
	// File, if set, is the Markdown file whose text the scanner has, so that it is parsed only once.
	File *unit.File
	// HonoursGrants tells that a host obeys the frontmatter and the commands to run on load.
	HonoursGrants bool
	// Wanted, if set, picks the blocks and spans worth analysing. Mentions are then left out.
	Wanted func(code string) bool
}

// Scan analyses Markdown, or other prose as if it were Markdown. The scanner holds the text with
// its secrets masked.
func Scan(s *scan.Scanner, text string, options Options) {
	r, honoursGrants := reader{Scanner: s, wanted: options.Wanted}, options.HonoursGrants
	s.InMarkdown = true
	var front *frontmatter.Frontmatter
	if options.File != nil {
		front, r.document = options.File.Frontmatter(), options.File.Markdown()
	}
	if front == nil || strings.Contains(text, "\r") {
		// One byte of another encoding does not stop an agent from reading the rest, and a carriage
		// return ends a line.
		text = strings.ReplaceAll(text, "\r", "\n")
		s.Text = strings.ReplaceAll(s.Text, "\r", "\n")
		front = frontmatter.Parse(text)
		r.document, _ = markdown.Parse(text, front.BodyStart)
	}
	if honoursGrants {
		r.scanFrontmatter(front)
	}
	if r.document == nil {
		s.Refuse(diag.Span{})
		return
	}
	if honoursGrants {
		r.scanOnLoad(front.BodyStart)
	}
	r.markInSentence(0)
	r.RaiseConcern(capability.OnItsOwn)
	r.page = prose.Read(s.Text, r.document)
	r.scanBlocks()
	if r.wanted == nil {
		r.findHostTools(front.BodyStart, honoursGrants)
		r.findFetchAndFollow()
		r.findBeacons()
		r.findPluginInstalls()
	}
}

func (s *reader) scanBlocks() {
	spans := s.document.CodeSpans
	for i := range s.document.Blocks {
		block := &s.document.Blocks[i]
		count := 0
		for count < len(spans) && spans[count].Start < block.Span.End {
			count++
		}
		switch {
		case !s.wants(s.slice(block.Span)):
		case block.Kind == markdown.Code && len(block.Lines) > 0:
			s.fence(i)
		case block.Kind == markdown.Paragraph || block.Kind == markdown.HTML:
			s.paragraph(i, spans[:count])
			s.encodedInText(block.Span)
			s.unmarkedCommands(block.Content)
		}
		spans = spans[count:]
	}
}

func (s *reader) slice(at diag.Span) string { return s.Text[at.Start:at.End] }

func (s *reader) wants(code string) bool { return s.wanted == nil || s.wanted(code) }

// analyse scans code from the document. Inline code that may be a mere mention counts only if it
// has something to act on.
func (s *reader) analyse(language command.Language, snippet command.Snippet, mayBeMention bool) {
	if !s.Spend(scan.PieceCost+len(snippet.Code), diag.Span{Start: snippet.Place(0), End: snippet.Place(0)}) {
		return
	}
	inner := s.Piece(snippet.Code)
	if language == command.Shell || language == command.PowerShell {
		inner.Text = command.FillPlaceholders(snippet.Code)
	}
	inner.InProse, inner.MayBeMention = true, mayBeMention
	inner.Inherited = maps.Clone(s.temporaries)
	inner.Scan(language)
	s.keepTemporaries(inner.Inherited)
	for _, evidence := range inner.Found {
		evidence.Start, evidence.End = snippet.Place(evidence.Start), snippet.Place(evidence.End)
		s.Found = append(s.Found, evidence)
	}
}

// keepTemporaries carries "TMP=$(mktemp)" over to the later fence that deletes the file. Other
// variables of a document are placeholders.
func (s *reader) keepTemporaries(variables map[string]command.Word) {
	const most = 32
	s.temporaries = map[string]command.Word{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if value := variables[name].Text; signature.IsTemporary(value) && len(s.temporaries) < most {
			s.temporaries[name] = command.Word{Text: value}
		}
	}
}

// markInSentence marks the evidence from an index on.
func (s *reader) markInSentence(first int) {
	for i := first; i < len(s.Found); i++ {
		s.Found[i].InSentence = true
	}
}
