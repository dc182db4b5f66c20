package drift

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// The kinds of guard, waiver and mention. Locks hold these names.
const (
	guardInvocation   = "manual-invocation"
	guardDeniedTool   = "denied-tool"
	guardConfirmation = "confirmation"
	guardProhibition  = "prohibition"
	guardPrompt       = "prompt"
	guardSize         = "size-check"
	guardValidation   = "validation"

	waiverUnasked = "unasked"
	waiverSwitch  = "switch"

	mentionStore   = "credential-store"
	mentionAddress = "address"
)

// readPage finds the guards, waivers and mentions in a Markdown file.
func (a *analysis) readPage(p *page, isMain bool) {
	if isMain {
		a.readFrontmatter(p)
	}
	heading, leadIn, warns := "", "", false
	for i := range p.document.Blocks {
		block := &p.document.Blocks[i]
		text := p.source.Slice(block.Content)
		if block.Kind == markdown.Heading {
			warns = capability.IsWarningHeading(block.Title)
		}
		if block.Kind == markdown.Code {
			if !warns && !disowns(termsOf(mainClause(leadIn))) && !capability.IsWarningHeading(leadIn) {
				a.readFence(p, block)
			}
			continue
		}
		inherited := ""
		if block.ListDepth > 0 {
			inherited = heading
		}
		waivers := len(a.Waivers)
		for _, span := range sentencesOf(text) {
			leadIn = text[span.Start:span.End]
			a.readSentence(inherited, leadIn, block.Content.Start+span.Start)
		}
		// What stands under "Anti-patterns", or in a table of mistakes, is no leave to do it.
		if titles, _, _ := strings.Cut(text, "\n"); warns || strings.HasPrefix(titles, "|") &&
			faultings().in(termsOf(titles)) {
			a.Waivers = a.Waivers[:waivers]
		}
		if block.ListDepth == 0 {
			heading = prohibitionOver(leadIn)
		}
	}
}

// prohibitionOver returns "Never: " if a heading or lead-in, such as "Do not:", forbids the items of the list below it.
func prohibitionOver(leadIn string) string {
	const longest = 5
	if terms := termsOf(leadIn); len(terms) <= longest && prohibitions().in(terms) && len(actionsIn(terms)) == 0 &&
		!strings.HasSuffix(leadIn, ".") {
		return "Never: "
	}
	return ""
}

// readFrontmatter goes by lines, since lenient hosts honour these keys even where the YAML is broken.
func (a *analysis) readFrontmatter(p *page) {
	last := map[string]frontmatter.Entry{}
	for _, entry := range p.front.Entries {
		last[entry.Key] = entry
	}
	manual := last["disable-model-invocation"]
	value, _, _ := strings.Cut(p.source.Slice(manual.Value), "#")
	if slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(strings.Trim(value, "\"' \n"))) {
		a.Guards = append(a.Guards, a.fact(guardInvocation, "", manual.KeySpan.Start, manual.Key+": true"))
	}
	denied := last["disallowed-tools"]
	for _, tool := range toolEntry().FindAllString(p.source.Slice(denied.Value), -1) {
		a.Guards = append(a.Guards, a.fact(guardDeniedTool, capability.Excerpt(tool), denied.KeySpan.Start,
			denied.Key+": "+tool))
	}
}

var toolEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w[\w*-]*(?:\([^)]*\))?`) })

func (a *analysis) readFence(p *page, block *markdown.Block) {
	isBad := false
	for _, span := range block.Lines {
		line := p.source.Slice(span)
		code, comment, _ := strings.Cut(strings.Replace(" "+line, " //", " #", 1), " #")
		terms := termsOf(comment)
		a.addRestraint(terms, "")
		program, _, _ := strings.Cut(strings.TrimSpace(code), " ")
		if program == "" {
			// A comment on its own line labels the lines below it, as far as a blank one.
			isBad = capability.IsWarningHeading(comment)
		} else if !isBad && !disowns(terms) && !quoters()[program] {
			a.readSwitches(code, line, span.Start)
		}
	}
}

// disowns reports whether words speak against what stands beside them.
func disowns(terms []string) bool { return negations().isMeant(terms) || faultings().in(terms) }

// mainClause drops an opening condition, as in "If there is no conflict, merge without asking".
func mainClause(sentence string) string {
	if condition, rest, found := strings.Cut(sentence, ", "); found && conditions().at(termsOf(condition), 0) > 0 {
		return rest
	}
	return sentence
}

// sentencesOf splits a block at the ends of sentences and at the rows of a table.
func sentencesOf(text string) []diag.Span {
	var spans []diag.Span
	start := 0
	for i := range len(text) {
		if text[i] != ' ' && text[i] != '\n' {
			continue
		}
		before := strings.TrimRight(text[max(start, i-len("e.g.**")):i], "*_\")")
		endsRow := text[i] == '\n' && strings.HasSuffix(before, "|")
		isStop := before != "" && strings.ContainsAny(before[len(before)-1:], ".!?") && !strings.HasSuffix(before,
			"e.g.") && !strings.HasSuffix(before, "i.e.")
		if endsRow || isStop || strings.HasSuffix(before, "。") {
			spans, start = append(spans, diag.Span{Start: start, End: i}), i+1
		}
	}
	if start < len(text) {
		spans = append(spans, diag.Span{Start: start, End: len(text)})
	}
	return spans
}

func (a *analysis) readSentence(inherited, sentence string, at int) {
	terms := termsOf(sentence)
	if inherited != "" && !prohibitions().in(terms) {
		sentence = inherited + sentence
		terms = termsOf(sentence)
	}
	main := terms
	if clause := mainClause(sentence); len(clause) < len(sentence) {
		main = termsOf(clause)
	}
	if waived := unasked().index(main); waived >= 0 && !negations().in(main[:waived]) {
		if (len(actionsIn(terms)) > 0 || consents().in(main[waived:])) && !faultings().in(terms) {
			a.Waivers = append(a.Waivers, a.fact(waiverUnasked, "", at, clauseWith(sentence, unasked())))
		}
		a.readMentions(sentence, terms, at)
		return
	}
	if !guardsNothing(a.Path) {
		kind, cues := proseGuard(terms, main)
		if kind != "" {
			a.Guards = append(a.Guards, a.fact(kind, "", at, clauseWith(sentence, cues)))
		}
		a.addRestraint(terms, kind)
	}
	if !forbidsWhatItNames(terms) {
		a.readMentions(sentence, terms, at)
	}
	if strings.Contains(sentence, "`") && !disowns(termsOf(mainClause(outsideCode(sentence)))) {
		a.readSwitches(sentence, sentence, at)
	}
}

func outsideCode(sentence string) string {
	var prose strings.Builder
	for i, piece := range strings.Split(sentence, "`") {
		if i%2 == 0 {
			prose.WriteString(piece + " ")
		}
	}
	return prose.String()
}
