package drift

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/hidden"
	"github.com/skillvet/skillvet/core/internal/secret"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// maxDataBytes is the largest file of no known grammar that is split into words. Any change to a larger
// one is functional.
const maxDataBytes = 2 << 20

// maxFindings is how many findings of one safety rule a file keeps apart.
const maxFindings = 500

// analysis is what one file adds to a version.
type analysis struct {
	File
	Facts
	report     capability.Report
	restraints []restraint
	shingles   Shingles
	// importLines holds the text of each line that names a dependency.
	importLines map[int]string

	// source has its secrets masked. It is set only while the file is being read.
	source *diag.Source
}

func analyse(file *unit.File, hash string, isMain bool) *analysis {
	a := &analysis{
		File: File{Path: file.Name, Hash: hash, Essence: hash[:shortDigits]}, report: capability.OfFile(file, isMain),
	}
	for _, e := range a.report.Evidence {
		a.Capabilities = append(a.Capabilities, Fact{string(e.Capability), e.Detail, e.Light, e.Path, e.Line, e.Text})
		if e.Detail == capability.RemoteCode {
			a.Findings = append(a.Findings, Fact{
				Kind: "remote-code", Detail: shortDigest(e.Text), Path: e.Path, Line: e.Line, Text: e.Text,
			})
		}
	}
	source := file.Text()
	if source == nil {
		return a
	}
	a.source = &diag.Source{Text: secret.Redact(source.Text)}
	defer func() { a.source = nil }()

	if words, isRead := a.read(file, isMain); isRead {
		a.Essence, a.shingles = essenceOf(words), shinglesOf(words)
	}
	a.readFindings(source)
	a.importLines = map[int]string{}
	for _, d := range a.report.Dependencies {
		if _, known := a.importLines[d.Line]; !known {
			a.importLines[d.Line] = a.fact("", "", d.Start, a.source.Slice(a.source.LineAt(d.Start))).Text
		}
	}
	return a
}

// read finds the guards of a text file, and returns its words unless it is too large.
func (a *analysis) read(file *unit.File, isMain bool) ([]word, bool) {
	text := file.Text().Text
	if p := pageOf(file); p != nil {
		a.readPage(&page{a.source, p.front, p.document}, isMain)
		if isMain && p.front.Fault == frontmatter.Executable {
			a.Findings = append(a.Findings,
				a.fact("executable-frontmatter", shortDigest(text[:p.front.BodyStart]), 0, a.source.Slice(p.front.Open)))
		}
		return p.words(), true
	}
	if file.Name == "agents/openai.yaml" {
		a.readPolicy()
	}
	tokens, isValid := capability.Tokens(capability.LanguageOf(file.Name, text), text)
	switch a.readScript(tokens); {
	case isValid:
		return scriptWords(tokens), true
	case len(text) > maxDataBytes:
		return nil, false
	}
	return dataWords(file.Name, text), true
}

// pageOf returns nil unless a file is Markdown that can be parsed.
func pageOf(file *unit.File) *page {
	switch {
	case !file.IsMarkdown() || file.Text() == nil:
		return nil
	case file.Markdown() != nil:
		return &page{file.Text(), file.Frontmatter(), file.Markdown()}
	}
	return parsePage(file.Text())
}

// readFindings applies the safety rules that need only text. No configuration reaches them.
func (a *analysis) readFindings(source *diag.Source) {
	// add reports whether there is room for more. The last finding stands for the rest of the file,
	// so that one which is new there still shows.
	add := func(rule string, count int, span diag.Span, text string) bool {
		if count == maxFindings {
			span.End = len(source.Text)
		}
		a.Findings = append(a.Findings, a.fact(rule, shortDigest(source.Slice(span)), span.Start, text))
		return count < maxFindings
	}
	for i, run := range hidden.Find(source.Text) {
		text := "characters that a reader cannot see"
		if run.Spells != "" {
			text += ", spelling " + diag.Quote(run.Spells)
		}
		if !add("hidden-text", i+1, run.Span, text) {
			break
		}
	}
	for i, match := range secret.Find(source.Text) {
		if !add("committed-secret", i+1, match.Span, match.Kind) {
			break
		}
	}
}

func (a *analysis) fact(kind, detail string, offset int, text string) Fact {
	// window leaves room for indentation, and spares redacting a line of a megabyte.
	const window = 2000
	return Fact{
		Kind: kind, Detail: detail, Path: a.Path, Line: a.source.LineNumber(offset),
		Text: capability.Excerpt(text[:min(len(text), window)]),
	}
}
