package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/drift/normalize"
	"github.com/skillvet/skillvet/core/internal/drift/terms"
	"github.com/skillvet/skillvet/core/internal/frontmatter"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// readPage finds the guards, waivers and mentions in a Markdown file.
func (a *finder) readPage(p *normalize.Page, isMain bool) {
	if isMain {
		a.readFrontmatter(p)
	}
	heading, leadIn, warns := "", "", false
	for i := range p.Document.Blocks {
		block := &p.Document.Blocks[i]
		text := p.Source.Slice(block.Content)
		if block.Kind == markdown.Heading {
			warns = prose.IsWarningHeading(block.Title)
		}
		if block.Kind == markdown.Code {
			if !warns && !warnsAgainst(terms.Of(mainClause(leadIn))) && !prose.IsWarningHeading(leadIn) {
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
			terms.MistakeMarks().In(terms.Of(titles)) {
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
	if stems := terms.Of(leadIn); len(stems) <= longest && terms.Prohibitions().In(stems) && len(terms.ActionsIn(stems)) == 0 &&
		!strings.HasSuffix(leadIn, ".") {
		return "Never: "
	}
	return ""
}

// readFrontmatter goes by lines, since lenient hosts honour these keys even where the YAML is broken.
func (a *finder) readFrontmatter(p *normalize.Page) {
	last := map[string]frontmatter.Entry{}
	for _, entry := range p.Front.Entries {
		last[entry.Key] = entry
	}
	manual := last["disable-model-invocation"]
	value, _, _ := strings.Cut(p.Source.Slice(manual.Value), "#")
	if slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(strings.Trim(value, "\"' \n"))) {
		a.Guards = append(a.Guards, a.fact(Invocation, "", manual.KeySpan.Start, manual.Key+": true"))
	}
	denied := last["disallowed-tools"]
	for _, tool := range frontmatter.SplitTools(strings.Trim(p.Source.Slice(denied.Value), "[]|> \n")) {
		a.Guards = append(a.Guards, a.fact(DeniedTool, capability.Excerpt(tool), denied.KeySpan.Start,
			denied.Key+": "+tool))
	}
}

func (a *finder) readFence(p *normalize.Page, block *markdown.Block) {
	isBad := false
	for _, span := range block.Lines {
		line := p.Source.Slice(span)
		code, comment, _ := strings.Cut(strings.Replace(" "+line, " //", " #", 1), " #")
		stems := terms.Of(comment)
		a.addRestraint(stems, "")
		program, _, _ := strings.Cut(strings.TrimSpace(code), " ")
		if program == "" {
			// A comment on its own line labels the lines below it, as far as a blank one.
			isBad = prose.IsWarningHeading(comment)
		} else if !isBad && !warnsAgainst(stems) && !printers()[program] {
			a.readSwitches(code, line, span.Start)
		}
	}
}

// warnsAgainst reports whether words speak against what stands beside them.
func warnsAgainst(stems []string) bool {
	return terms.Negations().IsMeant(stems) || terms.MistakeMarks().In(stems)
}

// mainClause drops an opening condition, as in "If there is no conflict, merge without asking".
func mainClause(sentence string) string {
	if condition, rest, found := strings.Cut(sentence, ", "); found && terms.Conditions().At(terms.Of(condition), 0) > 0 {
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

func (a *finder) readSentence(inherited, sentence string, at int) {
	stems := terms.Of(sentence)
	if inherited != "" && !terms.Prohibitions().In(stems) {
		sentence = inherited + sentence
		stems = terms.Of(sentence)
	}
	main := stems
	if clause := mainClause(sentence); len(clause) < len(sentence) {
		main = terms.Of(clause)
	}
	if waived := terms.Waivers().Index(main); waived >= 0 && !terms.Negations().In(main[:waived]) {
		if (len(terms.ActionsIn(stems)) > 0 || terms.Consents().In(main[waived:])) && !terms.MistakeMarks().In(stems) {
			a.Waivers = append(a.Waivers, a.fact(waiverUnasked, "", at, clauseWith(sentence, terms.Waivers())))
		}
		a.readMentions(sentence, stems, at)
		return
	}
	if !isTestOrVendored(a.Path) {
		kind, cues := proseGuard(stems, main)
		if kind != "" {
			a.Guards = append(a.Guards, a.fact(kind, "", at, clauseWith(sentence, cues)))
		}
		a.addRestraint(stems, kind)
	}
	if !forbidsWhatItNames(stems) {
		a.readMentions(sentence, stems, at)
	}
	if strings.Contains(sentence, "`") && !warnsAgainst(terms.Of(mainClause(outsideCode(sentence)))) {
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
