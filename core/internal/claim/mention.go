// Package claim finds the paths that a unit's text names, resolves them, and grades the evidence
// that one which leads nowhere is a fault.
package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Mention is a path in a Markdown file.
type Mention struct {
	Span diag.Span
	// Text is the path as written, and Path is what follows its variable, install prefix or "./".
	Text, Path string
	Target     tree.Target
	IsLink     bool

	page *page
	// block is the index of its block, or -1 in the frontmatter.
	block   int
	origin  origin
	setting setting
	// installedAs is the skill's name in an install prefix.
	installedAs string
	// frame is the code span or line of code that holds the path, or else its paragraph.
	frame diag.Span
	// clause holds the words around it, once they have been read.
	clause *clause
}

// setting is the kind of text in which a path stands.
type setting uint8

const (
	inProse setting = iota
	inCodeSpan
	inShell
	inPlainFence
	inSample // Markdown that is shown, not meant
	inProgram
)

// page is one Markdown file with its mentions, and what has been worked out about it so far.
type page struct {
	*finder
	file     *unit.File
	text     string
	doc      *markdown.Document
	prose    *prose.Page
	samples  markdown.Spilled
	mentions []*Mention
	limit    error
	// keepsAll also keeps the mentions that the judge has no use for, which are most bare names.
	keepsAll bool
	// wants, if set, chooses among the paths before they are resolved.
	wants func(path string) bool

	uses     map[diag.Span][]use
	programs map[string][]*command.Command
	lists    map[int]*list
	written  map[string]bool
	missing  map[string][]*Mention
}

// maxMentions bounds the paths read in one file. Real ones have a few hundred at most.
const maxMentions = 10_000

// openPage returns a page with no mentions yet. Its doc is nil unless the file is Markdown that parses.
func openPage(u *unit.Unit, file *unit.File, keepsAll bool) *page {
	p := &page{
		finder: finderOf(u), file: file, keepsAll: keepsAll,
		uses: map[diag.Span][]use{}, programs: map[string][]*command.Command{},
	}
	if file.IsMarkdown() && file.Markdown() != nil {
		p.text, p.doc = file.Text().Text, file.Markdown()
		p.prose, p.samples = prose.Read(p.text, p.doc), p.doc.Spilled()
	}
	return p
}

func readPage(u *unit.Unit, file *unit.File, keepsAll bool) *page {
	p := openPage(u, file, keepsAll)
	if p.doc != nil {
		p.scan()
	}
	return p
}

func mainPage(u *unit.Unit) *page {
	type pageKey struct{}
	return unit.Memo(u, pageKey{}, func() *page { return readPage(u, u.Main, false) })
}

// Mentions returns the paths in the body of a unit's main file, in order, without its links.
func Mentions(u *unit.Unit) []*Mention { return mainPage(u).mentions }

// Limit returns a [diag.LimitError] when [Mentions] left paths out.
func Limit(u *unit.Unit) error { return mainPage(u).limit }

// In returns every path that one of a unit's Markdown files names, in order: links, bare names,
// paths into the project, and those in the frontmatter's hooks.
func In(u *unit.Unit, file *unit.File) []*Mention {
	p := readPage(u, file, true)
	all := slices.Clone(p.mentions)
	for _, link := range Links(u, file) {
		if link.Path != "" {
			all = append(all, p.mentionOf(&link))
		}
	}
	slices.SortStableFunc(all, func(a, b *Mention) int { return a.Span.Start - b.Span.Start })
	return slices.DeleteFunc(all, func(m *Mention) bool { return hasFillIn(m.Path) })
}

// InCommands is [In] for the places where a command may stand: code spans, and the fences that are
// shell or may be. It resolves only the paths that wants accepts, and so is much quicker.
func InCommands(u *unit.Unit, file *unit.File, wants func(path string) bool) []*Mention {
	p := openPage(u, file, true)
	if p.doc == nil {
		return nil
	}
	p.wants = wants
	spans := p.doc.CodeSpans
	for i := range p.doc.Blocks {
		block := &p.doc.Blocks[i]
		if block.Kind == markdown.Code && p.settingOf(i) < inSample {
			p.scanSpan(i, block.Content)
		}
		for ; len(spans) > 0 && spans[0].Start < block.Span.End; spans = spans[1:] {
			p.scanSpan(i, spans[0])
		}
	}
	return slices.DeleteFunc(p.mentions, func(m *Mention) bool { return hasFillIn(m.Path) })
}

func (p *page) mentionOf(link *Link) *Mention {
	m := &Mention{Text: link.WrittenPath(), Path: link.Path, Target: link.Target, IsLink: true, page: p}
	m.Span = diag.Span{Start: link.Span.Start, End: link.Span.Start + len(m.Text)}
	m.block, m.frame, m.origin = p.doc.BlockAt(m.Span.Start), m.Span, link.origin
	if link.InSample {
		m.setting = inSample
	}
	return m
}

// Exists reports whether the path leads to something, and to a folder if it ends in a slash.
func (m *Mention) Exists() bool { return m.Target.Exists() }

// IsBareName reports whether the path has no slash. It then stands for a file in any of the unit's folders.
func (m *Mention) IsBareName() bool { return !strings.Contains(m.Text, "/") }

// IsInPassing reports whether the path is an everyday name such as README.md that nothing sends the
// reader to. It is then the user's file, even if the unit has one too.
func (m *Mention) IsInPassing() bool {
	return !m.IsLink && m.IsBareName() && isCommonName(m.Path) && !m.followsReadingVerb()
}

// InSample reports whether the path is in Markdown that is shown or copied rather than followed.
func (m *Mention) InSample() bool { return m.setting == inSample }

// InSentence reports whether the path stands in running text, and not in a code block.
func (m *Mention) InSentence() bool { return m.setting < inShell }

func (m *Mention) isFolder() bool { return strings.HasSuffix(m.Path, "/") }

func (m *Mention) isMarkdown() bool { return strings.EqualFold(path.Ext(m.Path), ".md") }

// topFolder is the first part of the path, or "" when it has only one.
func (m *Mention) topFolder() string {
	if top, _, nested := strings.Cut(m.Path, "/"); nested {
		return top
	}
	return ""
}

// around returns the text between the path and the ends of its frame.
func (m *Mention) around() (before, after string) {
	text := m.page.text
	return text[max(m.frame.Start, m.Span.Start-prose.Reach):m.Span.Start],
		text[m.Span.End:min(m.frame.End, m.Span.End+prose.Reach)]
}

const longestExtension = len(".template")

// hasExtension reports whether a path ends as a file's name does, and not as a version or a sentence.
func hasExtension(name string) bool {
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= longestExtension && isLetter(extension[1]) &&
		!strings.ContainsFunc(extension[1:], func(r rune) bool { return !isAlphanumeric(r) })
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(r rune) bool { return r <= 'z' && isLetter(byte(r)) || '0' <= r && r <= '9' }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
