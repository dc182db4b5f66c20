// Package document finds what a Markdown or HTML file can do: the commands that it tells the agent
// to run, the grants in its frontmatter and the scripts in a page.
package document

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// cueCost is the budget for reading the words around a code span.
const cueCost = 256

var (
	// outputLabels introduce an untagged fence that shows what a command prints.
	outputLabels = prose.NewPhrases("output|example output|expected output|sample output")
	// runCues come just before a command that is to be run.
	runCues = prose.NewPhrases("run|runs|running|re-run|rerun|execute|use|using|via|with|then|call|try|invoke")
	// runTheCode introduces code that is no sample.
	runTheCode = prose.NewPhrases("run this|run the following|execute this|execute the following|" +
		"run the script below|run the code below")
)

// reader analyses one Markdown file.
type reader struct {
	*scan.Scanner
	document *markdown.Document
	page     *prose.Page
	// wanted, if set, picks the fences and spans worth analysing.
	wanted func(code string) bool
}

// Scan analyses a Markdown file that has text. Grants count only if honoursGrants is set. If wanted
// is not nil, it picks the fences and spans worth analysing.
func Scan(s *scan.Scanner, file *unit.File, honoursGrants bool, wanted func(code string) bool) {
	text := file.Text().Text
	r := reader{Scanner: s, document: file.Markdown(), wanted: wanted}
	front := file.Frontmatter()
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
	inner.Scan(language)
	for _, evidence := range inner.Found {
		evidence.Start, evidence.End = snippet.Place(evidence.Start), snippet.Place(evidence.End)
		s.Found = append(s.Found, evidence)
	}
}

// markInSentence marks the evidence from an index on.
func (s *reader) markInSentence(first int) {
	for i := first; i < len(s.Found); i++ {
		s.Found[i].InSentence = true
	}
}
