package version

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/inventory"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/guard"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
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

// analysis is what one file adds to a version. Its Facts leave out those of its report, which other
// files may change.
type analysis struct {
	profile.File
	profile.Facts
	report     capability.Report
	restraints []guard.Restraint
	language   guard.Language
	shingles   profile.Shingles
	// importLines holds the text of each line that names a dependency.
	importLines map[int]string

	// source has its secrets masked. It is set only while the file is being read.
	source *diag.Source
}

func analyse(u *unit.Unit, file *unit.File, hash string) *analysis {
	// A host reads the frontmatter of an agent or a command as it does that of a skill.
	isMain := u.Kind == unit.Skill && file == u.Main || u.Kind == unit.Plugin && u.KindOfFile(file) != unit.Plugin
	a := &analysis{
		File:   profile.OpaqueFile(file.Name, hash),
		report: inventory.OfMember(u, file),
	}
	source := file.Text()
	if source == nil {
		return a
	}
	a.source = &diag.Source{Text: secret.Redact(source.Text)}
	defer func() { a.source = nil }()

	if words, isRead := a.read(file, isMain); isRead {
		a.NormalHash, a.shingles = normalize.Hash(words), normalize.Shingles(words)
	}
	a.readFindings(source)
	a.readShebang()
	a.importLines = map[int]string{}
	for _, d := range a.report.Dependencies {
		if _, known := a.importLines[d.Line]; !known {
			a.importLines[d.Line] = a.fact("", "", d.Start, a.source.Slice(a.source.LineAt(d.Start))).Text
		}
		if d.Source != "" {
			detail := capability.Excerpt(strings.TrimSpace(d.Name + " from " + d.Source))
			a.Mentions = append(a.Mentions, a.fact(profile.SourceMention, detail, d.Start, a.importLines[d.Line]))
		}
	}
	return a
}

// factsOf returns what a file's report adds to a profile.
func factsOf(report capability.Report, isMain bool) (facts profile.Facts) {
	isDoubtful := doubtsIn(report, isMain)
	factOf := func(kind string, e capability.Evidence) profile.Fact {
		return profile.Fact{
			Kind: kind, Detail: e.Detail, Light: e.Light, Doubtful: !e.Light && isDoubtful(e),
			Path: e.Path, Line: e.Line, Text: e.Text,
		}
	}
	for _, e := range report.Evidence {
		facts.Capabilities = append(facts.Capabilities, factOf(string(e.Capability), e))
		if e.Detail == capability.RemoteCode {
			finding := factOf("remote-code", e)
			finding.Detail = profile.ShortDigest(e.Text)
			facts.Findings = append(facts.Findings, finding)
		}
	}
	for _, e := range report.Mentions {
		if !e.Light {
			facts.Mentions = append(facts.Mentions, factOf(profile.MentionKind(e.Capability), e))
		}
	}
	return facts
}

// read finds the guards of a text file, and returns its words unless it is too large.
func (a *analysis) read(file *unit.File, isMain bool) ([]normalize.Word, bool) {
	text := file.Text().Text
	if p := normalize.PageOf(file); p != nil {
		masked := &normalize.Page{Source: a.source, Front: p.Front, Document: p.Document}
		a.addGuards(guard.InPage(file.Name, masked.WithLinesEndedAtCR(), isMain))
		if isMain && p.Front.Fault == frontmatter.Executable {
			a.Findings = append(a.Findings,
				a.fact("executable-frontmatter", profile.ShortDigest(text[:p.Front.BodyStart]), 0,
					a.source.Slice(p.Front.Open)))
		}
		return p.Words(), true
	}
	tokens, isValid := lex.Significant(lex.LanguageOf(file.Name, text), text)
	// In a bundle, a line says nothing about a guard.
	if a.report.Reason != capability.ReasonMinified {
		a.addGuards(guard.InScript(file.Name, a.source, tokens))
	}
	switch {
	case isValid:
		return normalize.Script(text, tokens), true
	case len(text) > maxDataBytes:
		return nil, false
	}
	return normalize.Data(file.Name, text), true
}

// readShebang records a first line that gives its interpreter options, since those can load other code.
func (a *analysis) readShebang() {
	line, _, _ := strings.Cut(a.source.Text, "\n")
	if strings.HasPrefix(line, "#!/") && (len(strings.Fields(line)) > 2 || strings.Contains(line, " --")) {
		a.Mentions = append(a.Mentions, a.fact(profile.ShebangMention, capability.Excerpt(line), 0, line))
	}
}

// readFindings applies the safety rules that need only text. No configuration reaches them.
func (a *analysis) readFindings(source *diag.Source) {
	// add reports whether there is room for more. The last finding stands for the rest of the file,
	// so that one which is new there still shows.
	add := func(rule string, count int, span diag.Span, text string) bool {
		if count == maxFindings {
			span.End = len(source.Text)
		}
		a.Findings = append(a.Findings, a.fact(rule, profile.ShortDigest(source.Slice(span)), span.Start, text))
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
		hasRoom := add("committed-secret", i+1, match.Span, match.Kind)
		if a.Findings[len(a.Findings)-1].Light = match.IsGuess && hasRoom; !hasRoom {
			break
		}
	}
}

func (a *analysis) fact(kind, detail string, offset int, text string) profile.Fact {
	return profile.NewFact(kind, detail, a.Path, a.source.LineNumber(offset), text)
}

func (a *analysis) addGuards(found guard.Found) {
	a.Guards, a.Waivers, a.Mentions, a.restraints = found.Guards, found.Waivers, found.Mentions, found.Restraints
	a.language = found.Language
}
