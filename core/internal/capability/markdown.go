package capability

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

// prose finds the commands that one Markdown file tells the agent to run.
type prose struct {
	*scanner
	document *markdown.Document
	// wanted, if set, picks the fences and spans worth analysing.
	wanted func(code string) bool
	// heading is the lower-case title of the current section.
	heading string
	// leadIns holds, for each depth of list, the last paragraph seen at that depth.
	leadIns []diag.Span
}

func (s *scanner) scanMarkdown(document *markdown.Document, wanted func(code string) bool) {
	p := prose{scanner: s, document: document, wanted: wanted}
	spans := document.CodeSpans
	for i := range document.Blocks {
		block := &document.Blocks[i]
		count := 0
		for count < len(spans) && spans[count].Start < block.Span.End {
			count++
		}
		switch block.Kind {
		case markdown.Heading:
			p.heading, p.leadIns = block.Title, nil
		case markdown.Code:
			p.fence(block)
		case markdown.Paragraph, markdown.HTML:
			p.paragraph(block, spans[:count])
			p.leadIns = append(p.leadIns[:min(len(p.leadIns), block.ListDepth)], block.Span)
		}
		spans = spans[count:]
	}
}

func (p *prose) slice(at diag.Span) string { return p.text[at.Start:at.End] }

func (p *prose) wants(code string) bool { return p.wanted == nil || p.wanted(code) }

func (p *prose) fence(block *markdown.Block) {
	if len(block.Lines) == 0 || !p.wants(p.slice(block.Span)) {
		return
	}
	leadIn := ""
	if len(p.leadIns) > 0 {
		leadIn = p.lastSentence(p.leadIns[len(p.leadIns)-1])
	}
	if block.Language != "!" && (warnsOfWhatFollows(leadIn) || IsWarningHeading(p.heading) && !recommends(leadIn)) {
		return
	}
	lines := make([]string, len(block.Lines))
	for i, line := range block.Lines {
		lines[i] = p.slice(line)
	}
	language := languageNamed(block.Language)
	switch {
	case language == Shell || has(shellFenceTags, block.Language):
		language, lines = Shell, typedLines(lines, false)
	case block.Language == "" || has(plainFenceTags, block.Language):
		if !strings.Contains(p.slice(block.Span), "$ ") && isOutputLabel(leadIn) {
			return
		}
		language, lines = Shell, typedLines(lines, true)
	case language == PowerShell:
	case language == "" || shebang(lines[0]) == "" && !asksToRun(leadIn):
		return // sample code
	}

	code := strings.Join(lines, "\n")
	starts := lineStarts(code)
	p.analyse(language, code, false, func(offset int) int {
		next, _ := slices.BinarySearch(starts, offset+1)
		line := block.Lines[next-1]
		return min(line.Start+offset-starts[next-1], line.End)
	})
}

// analyse scans code from the document, given a way to turn its offsets into the document's.
func (p *prose) analyse(language Language, code string, mayBeMention bool, place func(offset int) int) {
	if !p.spend(pieceCost+len(code), span{place(0), place(0)}) {
		return
	}
	if language == Shell || language == PowerShell {
		code = fillPlaceholders(code)
	}
	inner := scanner{text: code, inProse: true, mayBeMention: mayBeMention, budget: p.budget}
	inner.scan(language)
	for _, evidence := range inner.found {
		evidence.Start, evidence.End = place(evidence.Start), place(evidence.End)
		p.found = append(p.found, evidence)
	}
}

// typedLines blanks the lines of a fence that are not to be typed: output, lines that a comment
// marks as bad and, if the fence may not be shell at all, lines that start with no known command.
// Every line keeps its length.
func typedLines(lines []string, mayBeText bool) []string {
	hasPrompt := func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "$ ") }
	isSession := slices.ContainsFunc(lines, hasPrompt)
	isBad, keep, continues := false, false, false
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' {
			isBad = isWarningLabel(trimmed) || isBad && trimmed != "" && !recommends(trimmed)
		}
		if !continues {
			_, comment, _ := strings.Cut(trimmed, " #")
			keep = !isBad && !isWarningLabel(comment) &&
				(hasPrompt(line) || !isSession && (!mayBeText || startsWithCommand(trimmed)))
		}
		continues = strings.HasSuffix(trimmed, `\`) || !mayBeText && strings.HasSuffix(trimmed, "|")
		if !keep {
			lines[i] = strings.Repeat(" ", len(line))
		} else if hasPrompt(line) {
			lines[i] = strings.Replace(line, "$", " ", 1)
		}
	}
	return lines
}

// startsWithCommand reports whether text begins as a command line does, and not as a sentence or an expression.
func startsWithCommand(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if name, value, isAssignment := strings.Cut(word, "="); isAssignment && name != "" &&
			identifierLength(name) == len(name) {
			inner, isSubstitution := strings.CutPrefix(strings.TrimPrefix(value, `"`), "$(")
			if !isSubstitution {
				continue
			}
			word = inner
		}
		program := programName(word)
		if strings.HasPrefix(word, "./") || strings.Contains(word, "/") && has("sh py", extension(strings.Trim(word, `"`))) {
			return true
		}
		_, isInterpreter := interpreterNamed(program)
		isKnown := isInterpreter || commandsByProgram()[program] != nil || has(otherCommands, program) ||
			has(plainWrappers, program)
		isPath := strings.Contains(word, "/") && !strings.Contains(word, "bin/")
		return isKnown && !isPath && (strings.HasSuffix(word, program) || strings.HasPrefix(word, program) ||
			isPowerShellCommand(program))
	}
	return false
}

// fillPlaceholders turns "<file name>" into a variable of the same length, lest it read as two redirects.
func fillPlaceholders(code string) string {
	const longestPlaceholder = 80
	if !strings.Contains(code, "<") {
		return code
	}
	filled := []byte(code)
	for i := 0; i+2 < len(code); i++ {
		if code[i] != '<' || strings.IndexByte("<( &#\t", code[i+1]) >= 0 || i > 0 && code[i-1] == '<' {
			continue
		}
		rest := code[i+1 : min(len(code), i+longestPlaceholder)]
		if n := strings.IndexAny(rest, "<>\n"); n > 0 && rest[n] == '>' && rest[n-1] != ' ' &&
			!strings.Contains(rest[:n], "$(") {
			copy(filled[i:], "$"+strings.Repeat("_", n+1))
		}
	}
	return string(filled)
}

// paragraph analyses the inline code of a paragraph or a table.
func (p *prose) paragraph(block *markdown.Block, spans []diag.Span) {
	if !p.wants(p.slice(block.Span)) {
		return
	}
	spans = append(slices.Clip(spans), p.codeTags(block.Span)...)
	var context *paragraphContext
	for _, at := range spans {
		code := p.slice(at)
		if p.isSpent() || !strings.ContainsAny(code, " \n") || !startsWithCommand(strings.TrimPrefix(code, "$ ")) ||
			!p.wants(code) {
			continue
		}
		if !p.spend(cueCost, span{at.Start, at.End}) {
			return
		}
		if context == nil {
			context = p.contextOf(block, spans)
		}
		verdict := context.judge(at)
		if verdict == warning {
			continue
		}
		code = plainPipes(code, context.header != nil)
		if strings.HasPrefix(code, "$ ") {
			code = " " + code[1:]
		}
		first := len(p.found)
		p.analyse(Shell, code, verdict == unclear, func(offset int) int { return at.Start + offset })
		p.markInSentence(first)
	}
}

// markInSentence marks the evidence from an index on.
func (s *scanner) markInSentence(first int) {
	for i := first; i < len(s.found); i++ {
		s.found[i].inSentence = true
	}
}

// codeTags returns the contents of the HTML code elements in a block.
func (p *prose) codeTags(block diag.Span) []diag.Span {
	var spans []diag.Span
	for at := block.Start; ; {
		_, rest, opens := strings.Cut(p.text[at:block.End], "<code>")
		code, _, closes := strings.Cut(rest, "</code>")
		if !opens || !closes {
			return spans
		}
		start := block.End - len(rest)
		at = start + len(code)
		if _, isQuoted := p.document.CodeSpanAt(start); !isQuoted {
			spans = append(spans, diag.Span{Start: start, End: at})
		}
	}
}

// plainPipes undoes the ways of writing a pipe in a table, and joins a wrapped span. The length stays.
func plainPipes(code string, inTable bool) string {
	for _, entity := range []string{"&#124;", "&#x7c;", "&#x7C;", "&vert;"} {
		code = strings.ReplaceAll(code, entity, "     |")
	}
	if inTable {
		code = strings.ReplaceAll(strings.ReplaceAll(code, `\|\|`, "  ||"), `\|`, " |")
	}
	return strings.ReplaceAll(strings.ReplaceAll(code, "\n>", "  "), "\n", " ")
}
