package claim

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// maxPathBytes is the longest token that is taken for a path. It is Windows' MAX_PATH.
const maxPathBytes = 260

// scan collects the mentions of every block.
func (p *page) scan() {
	// A name without a slash matters only when it could be a neighbour of SKILL.md in the wrong case.
	neighbours, _ := p.tree.List(p.dir)
	for i := range p.doc.Blocks {
		block := &p.doc.Blocks[i]
		switch block.Kind {
		case markdown.Definition, markdown.Rule:
		case markdown.Code:
			p.scanSpan(i, block.Content, p.wide)
		default:
			p.scanSpan(i, block.Content, p.wide || len(neighbours) > 1)
		}
	}
}

func (p *page) scanSpan(block int, content diag.Span, bareNames bool) {
	for at := content.Start; at < content.End && p.limit == nil; {
		next := nextSign(p.text[at:content.End], bareNames)
		if next < 0 {
			return
		}
		token := tokenAround(p.text, at+next, diag.Span{Start: at, End: content.End})
		token.Start = quotedVariableStart(p.text[:token.End], content.Start, token.Start)
		at = max(token.End, at+next+1)
		if token.Len() <= maxPathBytes {
			p.add(block, trim(p.text, token))
		}
	}
}

// nextSign returns the offset of the next slash, or with bareNames of the next dot before a letter.
func nextSign(text string, bareNames bool) int {
	if !bareNames {
		return strings.IndexByte(text, '/')
	}
	for i := range len(text) {
		if c := text[i]; c == '/' || c == '.' && i+1 < len(text) && isLetter(text[i+1]) {
			return i
		}
	}
	return -1
}

// inToken reports whether a character can be part of a path, or of a placeholder or URL that must
// not be mistaken for one.
func inToken(r rune) bool {
	if r >= utf8.RuneSelf {
		return r == '…' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
	}
	switch r {
	case '`', '"', '\'', '(', ')', '|', ';', '=', '&', '!', ',':
		return false
	}
	return r > ' '
}

func tokenAround(text string, at int, within diag.Span) diag.Span {
	token := diag.Span{Start: at, End: at}
	for token.Start > within.Start {
		r, size := utf8.DecodeLastRuneInString(text[within.Start:token.Start])
		if !inToken(r) {
			break
		}
		token.Start -= size
	}
	for token.End < within.End {
		r, size := utf8.DecodeRuneInString(text[token.End:within.End])
		if !inToken(r) || endsName(text[max(at, token.End-longestExtension):token.End], r) {
			break
		}
		token.End += size
	}
	return token
}

// quotedVariableStart moves a token's start back over the variable of "$DIR"/a.py, but not before first.
func quotedVariableStart(text string, first, start int) int {
	if !strings.HasPrefix(text[max(first, start-1):], `"/`) {
		return start
	}
	first = max(first, start-reachBytes)
	if open := strings.LastIndex(text[first:start], `"$`); open >= 0 &&
		!strings.ContainsAny(text[first+open:start], " \n") {
		return first + open
	}
	return start
}

// endsName reports whether a character after an extension belongs to the text around the path.
// Chinese and Japanese put no space there.
func endsName(before string, next rune) bool {
	return (next == '<' || prose.IsUnspaced(next)) && hasExtension(before)
}

// trim drops the punctuation and emphasis around a path, and a fragment or line number after it.
func trim(text string, token diag.Span) diag.Span {
	word := text[token.Start:token.End]
	word = strings.TrimRight(word, ".:?\\")
	inner := strings.TrimLeft(word, "*")
	if inner != word && !strings.HasPrefix(inner, "/") || strings.HasSuffix(word, "**") &&
		hasExtension(strings.TrimRight(word, "*.:")) {
		token.Start += len(word) - len(inner)
		word = strings.TrimRight(inner, "*.:")
	}
	if inner = strings.TrimLeftFunc(word, prose.IsUnspaced); inner != "" && isLetter(inner[0]) {
		token.Start += len(word) - len(inner)
		word = inner
	}
	if start, end := unwrap(word); start > 0 {
		token.Start, word = token.Start+start, word[start:end]
	}
	if end := strings.LastIndexAny(word, "#:"); end > 0 && hasExtension(strings.TrimRight(word[:end], ":")) &&
		!strings.Contains(word[end:], "/") {
		word = strings.TrimRight(word[:end], ":")
	}
	token.End = token.Start + len(word)
	return token
}

// unwrap finds a bundled file's path inside _emphasis_, brackets or a tag, or after a redirection or
// an @. Around any other path these mark a placeholder or a package.
func unwrap(word string) (start, end int) {
	head, _, _ := strings.Cut(word, "/")
	start, end = strings.LastIndexAny(head, "_[<>@")+1, len(strings.TrimRight(word, "_]>"))
	if start == 0 || start >= end {
		return 0, 0
	}
	wrapper, inner := word[:start], word[start:end]
	top, _, _ := strings.Cut(strings.TrimPrefix(inner, "./"), "/")
	isWrapper := strings.Trim(wrapper, "_[<>") == "" || wrapper[0] == '<' && wrapper[start-1] == '>' ||
		wrapper == "@" && strings.HasSuffix(inner, ".md")
	if !isWrapper || !bundleFolders.has(top) && !auditedFolders.has(top) || !hasExtension(inner) {
		return 0, 0
	}
	return start, end
}

func (p *page) add(block int, token diag.Span) {
	text := p.text[token.Start:token.End]
	if len(text) < len("a/") || strings.Contains(text, "://") || strings.Trim(text, "./") == "" {
		return
	}
	m := Mention{Span: token, Text: text, page: p, block: block}
	p.place(&m)
	m.origin, m.Path, m.installedAs = splitOrigin(m.Text)
	if p.wide && m.origin == fromElsewhere && !strings.ContainsAny(m.Path[:min(1, len(m.Path))], "/~@-") &&
		!strings.ContainsAny(m.Path, `:\`) && !strings.Contains(m.Text, "HOME") {
		m.origin = fromHere
	}
	if m.origin == fromElsewhere || m.origin == fromHere && !m.couldBePath() || p.inLink(token) ||
		p.doc.InComment(token.Start) {
		return
	}
	if len(p.mentions) == maxMentions {
		p.limit = diag.LimitError(fmt.Sprintf("file names more paths than the limit of %d", maxMentions))
		return
	}
	if m.Target = p.resolve(&m); p.wide && !m.Exists() {
		m.Target = p.resolveWidely(&m)
	}
	kept := m
	p.mentions = append(p.mentions, &kept)
}

// couldBePath drops "and/or", "CI/CD" and the like before any work is spent on them.
func (m *Mention) couldBePath() bool {
	if m.isBareName() {
		_, isNeighbour := m.page.tree.LookupFolded(m.page.dir, m.Text)
		return (isNeighbour || m.page.wide) && hasExtension(m.Text)
	}
	top := m.topFolder()
	return hasExtension(m.Path) || m.isFolder() || strings.HasPrefix(m.Text, "./") || bundleFolders.has(top) ||
		auditedFolders.has(top)
}

// place works out a mention's setting and frame.
func (p *page) place(m *Mention) {
	if m.block < 0 {
		m.frame, m.setting = m.Span, inShell
		return
	}
	block := &p.doc.Blocks[m.block]
	m.frame = block.Content
	if block.Kind == markdown.Code {
		line := sort.Search(len(block.Lines), func(i int) bool { return block.Lines[i].End > m.Span.Start })
		m.frame, m.setting = block.Lines[min(line, len(block.Lines)-1)], settingOf(block.Language)
		m.frame.Start = min(m.frame.Start, m.Span.Start)
	} else if span, isCode := p.doc.CodeSpanAt(m.Span.Start); isCode {
		m.frame, m.setting = span, inCodeSpan
		if whole := p.text[span.Start:span.End]; span.Start == m.Span.Start && isSpacedName(m.Text, whole) {
			m.Span, m.Text = span, whole
		}
	}
	m.frame.End = max(m.frame.End, m.Span.End)
	if within(p.samples, m.Span.Start) {
		m.setting = inSample
	}
}

// isSpacedName reports whether a code span is one document's path with spaces in its name.
func isSpacedName(first, whole string) bool {
	top, _, _ := strings.Cut(first, "/")
	return len(whole) <= maxPathBytes && top != "scripts" && bundleFolders.has(top) && !hasExtension(first) &&
		!strings.HasSuffix(first, "/") &&
		hasExtension(whole) && strings.Count(whole, "/") == strings.Count(first, "/") && !strings.Contains(whole, "\n")
}

func settingOf(language string) setting {
	switch {
	case shellLanguages.has(language):
		return inShell
	case language == "" || plainLanguages.has(language):
		return inPlainFence
	case language == "markdown" || language == "md" || language == "mdx":
		return inSample
	}
	return inProgram
}

// inLink reports whether a token is part of a link's text or target, which the link rules judge.
func (p *page) inLink(token diag.Span) bool {
	links := p.doc.Links
	i := sort.Search(len(links), func(i int) bool { return links[i].Span.End > token.Start })
	if i == len(links) {
		return false
	}
	start := links[i].Start
	// A reference stands at its definition, far from the text that uses it.
	if p.doc.BlockAt(start) != p.doc.BlockAt(links[i].Span.Start) {
		start = links[i].Span.Start
	}
	return start < token.End
}

// spilledSamples returns the stretches that their author meant to be inside a fence, but that a
// fence nested in it has turned out.
func spilledSamples(doc *markdown.Document) []diag.Span {
	var spans []diag.Span
	open := false
	for i := range doc.Blocks {
		block := &doc.Blocks[i]
		if open {
			spans[len(spans)-1].End = block.Span.End
			// What was meant to close the sample opens a block that has no language.
			open = !block.Fenced || block.Language != ""
		} else if _, open = doc.InnerFence(block); open {
			spans = append(spans, block.Span)
		}
	}
	return spans
}

func within(spans []diag.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Contains(offset)
}
