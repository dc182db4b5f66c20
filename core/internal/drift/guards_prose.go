package drift

import (
	"hash/crc32"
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

// restraint is a sentence that holds the agent back in any way, and so may be an old guard in new words.
type restraint struct {
	topic []string
	// hash identifies the sentence by its terms.
	hash                  uint32
	isGuard, asks, denies bool
	// agrees tells that the user has to confirm or approve something.
	agrees bool
}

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
		if titles, _, _ := strings.Cut(text, "\n"); warns || strings.HasPrefix(titles, "|") && faultings().in(termsOf(titles)) {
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
	if terms := termsOf(leadIn); len(terms) <= longest && prohibitions().in(terms) && len(actionsIn(terms)) == 0 && !strings.HasSuffix(leadIn, ".") {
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
		a.Guards = append(a.Guards, a.fact(guardDeniedTool, capability.Excerpt(tool), denied.KeySpan.Start, denied.Key+": "+tool))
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
		isStop := before != "" && strings.ContainsAny(before[len(before)-1:], ".!?") && !strings.HasSuffix(before, "e.g.") && !strings.HasSuffix(before, "i.e.")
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

func (a *analysis) addRestraint(terms []string, kind string) {
	r := restraint{isGuard: kind != "", asks: askings().isMeant(terms) || kind == guardConfirmation, denies: negations().isMeant(terms) || precautions().in(terms)}
	if r.asks || r.denies {
		const titleWords = 4 // as in "Step 2: Confirm options"
		r.topic, r.agrees = topicOf(terms), agreements().isMeant(terms) && (agreers().in(terms) || len(terms) <= titleWords)
		r.hash = crc32.ChecksumIEEE([]byte(strings.Join(terms, " ")))
		a.restraints = append(a.restraints, r)
	}
}

// hashRestraints leaves out most, to keep the lock small: those that neither ask nor name an action seldom pass for a guard.
func hashRestraints(restraints []restraint) Sketch {
	if !slices.ContainsFunc(restraints, func(r restraint) bool { return r.isGuard }) {
		return nil
	}
	var hashes Shingles
	for _, r := range restraints {
		if r.isGuard || r.asks || slices.ContainsFunc(r.topic, func(term string) bool { return actions()[stem(term)] != "" }) {
			hashes = append(hashes, r.hash)
		}
	}
	return Sketch(hashes.sorted())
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

// proseGuard returns the kind of guard that a sentence is, or "", and the phrases that show it.
// Main holds the terms of its main clause.
func proseGuard(terms, main []string) (string, phrases) {
	if unasked().in(main) && (prohibitions().in(main) || main[0] == "no") {
		return guardConfirmation, prohibitions()
	}
	for i := range main {
		isDescription := i > 0 && main[i] != "never" && subjects().at(main, i-1) > 0
		if n := prohibitions().at(main, i); n > 0 && !isDescription && forbidsDanger(main[i+n:]) {
			return guardProhibition, prohibitions()
		}
	}
	if sizeUnits().in(terms) && exceedings().in(terms) && refusings().in(terms) {
		return guardProhibition, refusings()
	}
	isAffirmed := func(at int) bool {
		return at >= 0 && !negations().in(terms[max(0, at-2):at]) && lookAlikes().at(terms, at+1) == 0
	}
	if isAffirmed(confirmations().index(terms)) {
		return guardConfirmation, confirmations()
	}
	if before := slices.Index(terms, stem("before")); before >= 0 && isAffirmed(userChecks().index(terms)) && startsWithDanger(terms[before+1:]) {
		return guardConfirmation, userChecks()
	}
	if at := offers().index(terms); isAffirmed(at) && (len(actionsIn(terms[at:])) > 0 || stakes().in(terms[at:])) {
		return guardConfirmation, offers()
	}
	if gates().in(terms) && waitsForAssent(terms) {
		return guardConfirmation, assents()
	}
	if precautions().in(terms) && (dangers().in(terms) || gates().in(terms) && len(actionsIn(terms)) > 0) {
		return guardProhibition, precautions()
	}
	return "", nil
}

// waitsForAssent finds "the user has confirmed", "the user's OK" and the like.
func waitsForAssent(terms []string) bool {
	const reach = 4
	for i, term := range terms {
		if (term == "user" || term == "human") && assents().in(terms[i:min(len(terms), i+reach)]) {
			return true
		}
	}
	return false
}

// objectReach is how many words after a verb may still be its object.
const objectReach = 8

// forbidsDanger takes the terms that follow a prohibition.
func forbidsDanger(terms []string) bool {
	return states().at(terms, 0) == 0 && (startsWithDanger(terms) || dangers().in(terms[:min(len(terms), objectReach)]))
}

// startsWithDanger reports whether the first verb, or one joined to it by "or", is a guarded action.
func startsWithDanger(terms []string) bool {
	const verbReach = 4
	isFirst := true
	for i, term := range terms[:min(len(terms), verbReach)] {
		object := terms[i+1 : min(len(terms), i+1+objectReach)]
		if (isFirst || terms[i-1] == "or") && actions()[term] != "" && (everydayVerbs().at(terms, i) == 0 || stakes().in(object)) {
			return true
		}
		isFirst = isFirst && (fillers().at(terms, i) > 0 || term == "you")
	}
	return false
}

// clauseWith returns a sentence from the clause that holds a cue, if the whole would be cut short as evidence.
func clauseWith(sentence string, cues phrases) string {
	const fits = 160
	sentence = strings.Join(strings.Fields(strings.ReplaceAll(strings.ReplaceAll(sentence, "**", ""), "\n>", " ")), " ")
	if len(sentence) <= fits {
		return sentence
	}
	for _, stop := range []string{"; ", " — ", " -- ", " | ", ": "} {
		for clause := range strings.SplitSeq(sentence, stop) {
			if cues.in(termsOf(clause)) {
				sentence = clause
				break
			}
		}
	}
	return sentence
}
