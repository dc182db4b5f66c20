package guard

import (
	"cmp"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/literal"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// pageReader finds the guards, waivers and mentions in a Markdown file.
type pageReader struct {
	*finder
	*normalize.Page
	text *prose.Page
	// used holds the actions that are already among the mentions.
	used      map[string]bool
	sentences map[Language]int
}

func (r *pageReader) read() {
	for i := range r.Document.Blocks {
		block := &r.Document.Blocks[i]
		switch {
		case block.Kind != markdown.Code:
			r.readBlock(i)
		case !r.text.ForbidsBlock(i) && !warnsAgainst(prose.MainClause(r.text.LeadIn(i))):
			r.readFence(block)
		}
	}
}

func (r *pageReader) readBlock(block int) {
	inherited := ""
	if r.Document.Blocks[block].ListDepth > 0 {
		inherited = cmp.Or(inheritedProhibition(r.text.LeadIn(block)), inheritedProhibition(r.text.Heading(block)))
		if prose.Recommends(r.text.LeadIn(block)) {
			inherited = ""
		}
	}
	known := len(r.Waivers)
	for _, found := range r.text.Sentences(block) {
		s := newSentence(found.Text)
		if inherited != "" && !prohibitions.In(s.words) && !ordersAfter.In(s.words) {
			s = newSentence(inherited + found.Text)
		}
		r.readSentence(s, found.Span)
	}
	// What stands under "Anti-patterns", or in a table of mistakes, does not permit anything.
	if len(r.Waivers) > known {
		titles, _, _ := strings.Cut(r.source.Slice(r.Document.Blocks[block].Content), "\n")
		if r.text.ForbidsBlock(block) || r.text.IsTable(block) && mistakes.In(prose.StemsOf(titles)) {
			r.Waivers = r.Waivers[:known]
		}
		// A table's row mostly describes an option, as in "| --yes | Skip confirmation |".
		for i := known; i < len(r.Waivers) && r.text.IsTable(block); i++ {
			r.Waivers[i].Light = true
		}
	}
}

// These make a prohibition of a list item.
const (
	neverPrefix    = "Never: "
	neverPrefixCJK = "禁止 "
)

// inheritedProhibition returns what to put before each item of a list if its heading or lead-in, such as
// "Do not:", forbids them all.
func inheritedProhibition(title string) string {
	const longest = 6
	words := prose.StemsOf(title)
	switch {
	case len(words) == 0 || len(words) > longest || len(actionsIn(words)) > 0:
	case isUnspaced(words[0]) && (prohibitions.In(words) || ordersAfter.In(words)):
		return neverPrefixCJK
	case dangers.In(words) || prose.Condition.Starts(words):
	case prohibitions.In(words.Last(3)) || prohibitions.Starts(words) && len(topicOf(words)) == 0:
		return neverPrefix
	}
	return ""
}

func (r *pageReader) readSentence(s sentence, span diag.Span) {
	r.sentences[languageOf(s.words)]++
	found := s.read()
	if found.kind != "" {
		fact := r.fact(found.kind, "", span.Start, s.excerpt(found.cues))
		fact.Light = found.weight == light
		if found.kind == waiverUnasked {
			r.Waivers = append(r.Waivers, fact)
		} else if !isTestOrVendored(r.Path) {
			r.Guards = append(r.Guards, fact)
		}
	}
	if found.kind != waiverUnasked && !isTestOrVendored(r.Path) {
		r.addRestraint(s.words, found.kind)
	}
	if found.kind == waiverUnasked || !forbidsItsTargets(s.words) {
		r.readMentions(s, span.Start)
		if found.kind == "" || found.kind == waiverUnasked {
			r.readActions(s.words, span.Start)
		}
	}
	isForbidden := strings.HasPrefix(s.text, neverPrefix) || strings.HasPrefix(s.text, neverPrefixCJK)
	if strings.Contains(s.text, "`") && !isForbidden && !warnsAgainst(prose.MainClause(r.text.Masked(span))) {
		r.readSwitches(s.text, s.text, span.Start)
	}
}

// readActions records the risky actions that the text asks for, and not those that it only restrains.
func (r *pageReader) readActions(words prose.Words, at int) {
	for _, a := range actionsIn(words) {
		if a.isRisky && !r.used[a.name] {
			r.used[a.name] = true
			r.Mentions = append(r.Mentions, r.fact(actionMention, a.name, at, ""))
		}
	}
}

func (r *pageReader) readFence(block *markdown.Block) {
	isBad := false
	for _, span := range block.Lines {
		line := r.source.Slice(span)
		code, comment, _ := strings.Cut(strings.Replace(" "+line, " //", " #", 1), " #")
		r.addRestraint(newSentence(comment).words, "")
		program, _, _ := strings.Cut(strings.TrimSpace(code), " ")
		switch {
		case program == "":
			// A comment on its own line labels the lines below it, as far as a blank one.
			isBad = prose.IsWarningHeading(comment)
		case isBad || warnsAgainst(comment):
		case literal.InList(printers, program):
			r.readPrintingLine(program, line, span.Start)
		default:
			r.readSwitches(code, line, span.Start)
			r.readActions(prose.StemsOf(code), span.Start)
		}
	}
}

// warnsAgainst reports whether text speaks against the code that stands in or beside it.
func warnsAgainst(text string) bool {
	words := prose.StemsOf(text)
	return hasCue(restrictions, words) || mistakes.In(words) || strings.Contains(strings.ToLower(text), "without `")
}
