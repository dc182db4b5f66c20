package lint

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Issue is a fault as a rule reports it.
type Issue struct {
	// File holds the fault. Nil means the file given to CheckFile, or else SKILL.md.
	File *unit.File
	// Span is the cause. The zero span means the file as a whole.
	Span diag.Span
	// Claim is the text at fault, as written; with the rule and the file it makes the fingerprint.
	Claim, Expected string
	// Message says what is wrong and Suggestion what to do, in lower case with no full stop.
	Message, Suggestion string
	// AtMost, when set, caps the configured severity, for the milder form of a fault.
	AtMost diag.Severity
	Fix    *diag.Fix
}

// Pass is what a rule gets for one skill.
type Pass struct {
	*sink
	// Unit is nil for a Markdown file outside any skill.
	Unit *unit.Unit

	file *unit.File
	// redacted is the text of the file most recently reported on, with its secrets masked.
	redacted struct {
		of   *diag.Source
		text string
	}
}

// Collection is what a rule gets for a whole run.
type Collection struct {
	*sink
	Skills []Summary
	Strays []unit.Stray
}

// Summary is what is kept of a skill after its pass. Name and Description are empty when the
// frontmatter does not give them.
type Summary struct {
	*unit.Location
	Name, Description     string
	NameAt, DescriptionAt diag.Place
}

// Options returns the running rule's options. T is the type of its Rule.Options.
func Options[T any](from interface{ options() any }) T { return from.options().(T) }

// Report records a fault.
func (p *Pass) Report(issue Issue) {
	file := issue.File
	if file == nil {
		file = p.file
	}
	if issue.Fix != nil && issue.Fix.File == "" {
		issue.Fix.File = file.Target.Path
		if len(issue.Fix.Edits) > 0 {
			issue.Fix.Checksum = file.Text().Checksum()
		}
	}
	owner := ""
	if p.Unit != nil {
		owner, issue = p.Unit.Path(), p.excuse(p.Unit.Location, issue)
	}
	p.record(file.Spot, owner, issue, func() diag.Place { return p.place(file, issue.Span) })
}

// HasReported tells whether a rule that ran earlier found something in the skill, so that a later one
// need not repeat the cause.
func (p *Pass) HasReported(rule string) bool {
	return slices.ContainsFunc(p.findings, func(finding diag.Finding) bool { return finding.Rule == rule })
}

// ReportSkill records a fault at a place in a skill's SKILL.md. The issue's File and Span are unused.
func (c *Collection) ReportSkill(s *Summary, at diag.Place, issue Issue) {
	c.record(unit.Spot{Tree: s.Tree, Path: s.MainPath(), Repo: s.Repo}, s.Path(), c.excuse(s.Location, issue),
		func() diag.Place { return at })
}

// ReportStray records a fault in something that is not a skill. The issue's File and Span are unused.
func (c *Collection) ReportStray(stray unit.Stray, issue Issue) {
	shown := stray.Tree.Show(stray.Path)
	c.record(stray.Spot, shown, issue, func() diag.Place { return wholeFile(shown) })
}

func wholeFile(shown string) diag.Place {
	return diag.Place{Path: shown, Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
}

// excerptBytes is how much of a line is kept on each side of a fault, and of the fault itself.
const excerptBytes = 240

// place turns a span into lines and columns. The result shares no memory with the file.
func (p *Pass) place(file *unit.File, span diag.Span) diag.Place {
	place := wholeFile(file.Shown())
	if span == (diag.Span{}) || file.Text() == nil {
		return place
	}
	source := file.Text()
	place.Line, place.Column = source.Position(span.Start)
	place.EndLine, place.EndColumn = source.Position(span.End)
	if p.redacted.of != source {
		p.redacted.of, p.redacted.text = source, secret.Redact(source.Text)
	}
	text, line := p.redacted.text, source.LineAt(span.Start)
	from := max(line.Start, runeStart(text, span.Start-excerptBytes))
	end := min(line.End, span.End, runeStart(text, span.Start+excerptBytes))
	kept := strings.Clone(text[from:min(line.End, runeStart(text, end+excerptBytes))])
	start, end := min(span.Start-from, len(kept)), max(end, span.Start)-from
	place.Excerpt = diag.Excerpt{
		Before: kept[:start], Fault: kept[start:min(end, len(kept))], After: kept[min(end, len(kept)):],
	}
	return place
}

// runeStart moves an offset into the text, and forward to the start of a character.
func runeStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset++
	}
	return offset
}

func (p *Pass) summarize() Summary {
	summary := Summary{Location: p.Unit.Location}
	front := p.Unit.Fields()
	if front == nil {
		return summary
	}
	if field := front.Field("name"); field != nil {
		summary.Name, summary.NameAt = strings.Clone(front.Text("name")), p.place(p.Unit.Main, field.Value.Span)
	}
	if field := front.Field("description"); field != nil {
		summary.Description, summary.DescriptionAt = strings.Clone(front.Text("description")), p.place(p.Unit.Main,
			field.Value.Span)
	}
	return summary
}
