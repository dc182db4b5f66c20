package claim

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// maxPathBytes is the longest token that is taken for a path. It is Windows' MAX_PATH.
const maxPathBytes = 260

// scan collects the mentions of every block.
func (p *page) scan() {
	for _, entry := range p.file.Frontmatter().Entries {
		if entry.Key == "hooks" && p.keepsAll {
			p.scanSpan(-1, entry.Value)
		}
	}
	for i := range p.doc.Blocks {
		if block := &p.doc.Blocks[i]; block.Kind != markdown.Definition {
			p.scanSpan(i, block.Content)
		}
	}
}

func (p *page) scanSpan(block int, content diag.Span) {
	bareNames := p.keepsAll || p.doc.Blocks[block].Kind != markdown.Code || p.settingOf(block) < inSample
	for at := content.Start; at < content.End && p.limit == nil; {
		next := nextSlashOrDot(p.text[at:content.End], bareNames)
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

// nextSlashOrDot returns the offset of the next slash, or with bareNames of the next dot before a letter.
func nextSlashOrDot(text string, bareNames bool) int {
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
	first = max(first, start-prose.Reach)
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
	if p.wants != nil && !p.wants(m.Path) || !m.isWorthKeeping() || p.inLink(token) || p.doc.InComment(token.Start) {
		return
	}
	if len(p.mentions) == maxMentions {
		p.limit = diag.LimitError(fmt.Sprintf("file names more paths than the limit of %d", maxMentions))
		return
	}
	kept := m
	kept.Target = kept.resolve()
	kept.takeOwnPrefix()
	p.mentions = append(p.mentions, &kept)
}

// isWorthKeeping drops "and/or", "CI/CD" and the like before any work is spent on them.
func (m *Mention) isWorthKeeping() bool {
	p := m.page
	switch {
	case p.keepsAll && m.setting != inProse && m.Text == m.Path && m.startsInRootFolder():
		return true // In code, "bin/deploy" needs no extension to be a path.
	case m.origin == fromElsewhere:
		// A dot-folder, or a variable that may be the project's root, can still be looked for.
		return p.keepsAll && (hasExtension(m.Path) || m.isFolder()) && !strings.ContainsAny(m.Path[:1], "/~@-") &&
			!strings.ContainsAny(m.Path, `:\`) && !strings.Contains(m.Text, "HOME")
	case m.origin != fromHere:
		return true
	case m.IsBareName():
		if !hasExtension(m.Text) {
			return false
		}
		_, isNeighbour := p.tree.LookupFolded(p.dir, m.Text)
		return p.keepsAll || isNeighbour || m.isEntry()
	}
	top := m.topFolder()
	return hasExtension(m.Path) || m.isFolder() || strings.HasPrefix(m.Text, "./") || bundleFolders.has(top) ||
		auditedFolders.has(top)
}

func (m *Mention) startsInRootFolder() bool {
	entry, found := m.page.tree.Lookup(m.page.repo, m.topFolder())
	return found && entry.Type.IsDir()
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
		m.frame, m.setting = block.Lines[min(line, len(block.Lines)-1)], p.settingOf(m.block)
		m.frame.Start = min(m.frame.Start, m.Span.Start)
	} else if span, isCode := p.doc.CodeSpanAt(m.Span.Start); isCode {
		m.frame, m.setting = span, inCodeSpan
		if whole := p.text[span.Start:span.End]; span.Start == m.Span.Start && isSpacedName(m.Text, whole) {
			m.Span, m.Text = span, whole
		}
	}
	m.frame.End = max(m.frame.End, m.Span.End)
	if p.samples.Contains(m.Span.Start) {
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

// settingOf tells what kind of text a code block holds.
func (p *page) settingOf(index int) setting {
	block := &p.doc.Blocks[index]
	switch fence, mayBeShell := command.FenceSetting(block); {
	case mayBeShell && fence == command.InPlainFence:
		return inPlainFence
	case mayBeShell || command.LanguageNamed(block.Language) == command.PowerShell:
		return inShell
	case block.Language == "markdown" || block.Language == "md" || block.Language == "mdx":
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
