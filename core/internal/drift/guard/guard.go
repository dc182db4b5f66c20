// Package guard finds the rules, checks and settings that restrain an agent or a script, and tells
// which of them a new version has lost.
package guard

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/profile"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// The kinds of guard, waiver and mention. Locks hold these names.
const (
	Invocation   = "manual-invocation"
	DeniedTool   = "denied-tool"
	Confirmation = "confirmation"
	Prohibition  = "prohibition"
	Prompt       = "prompt"
	SizeCheck    = "size-check"
	Validation   = "validation"

	waiverUnasked = "unasked"
	waiverSwitch  = "switch"

	StoreMention   = "credential-store"
	AddressMention = "address"
	// actionMention is a risky action that the text asks for.
	actionMention = "action"
)

// Found is what one file holds.
type Found struct {
	Guards, Waivers, Mentions []profile.Fact
	Restraints                []Restraint
	Language                  Language
}

// finder reads one file. Its source has the secrets masked.
type finder struct {
	Found
	Path   string
	source *diag.Source
}

// InPage finds the guards, waivers and mentions of a Markdown file.
func InPage(name string, p *normalize.Page, isMain bool) Found {
	r := &pageReader{
		finder: &finder{Path: name, source: p.Source}, Page: p,
		text: prose.Read(p.Source.Text, p.Document), used: map[string]bool{}, sentences: map[Language]int{},
	}
	if isMain || IsComponent(name) {
		r.readFrontmatter()
	}
	r.read()
	if r.Language = commonest(r.sentences); r.Language != english && len(r.Guards) > 0 {
		r.Mentions = append(r.Mentions, r.fact(profile.LanguageMention, string(r.Language), 0, ""))
	}
	return r.Found
}

// InScript finds the guards and waivers of a script or a settings file.
func InScript(name string, source *diag.Source, tokens []lex.Token) Found {
	f := &finder{Path: name, source: source}
	if strings.HasSuffix("/"+name, "/agents/openai.yaml") {
		f.readCodexPolicy()
	}
	f.readScript(tokens)
	return f.Found
}

func (f *finder) fact(kind, detail string, offset int, text string) profile.Fact {
	return profile.NewFact(kind, detail, f.Path, f.source.LineNumber(offset), text)
}
