// Package claim finds the paths that a skill's text points to, resolves them, and judges whether
// one that leads nowhere was presented as a file that the skill ships.
package claim

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Mention is a path in SKILL.md's prose or code, outside any link.
type Mention struct {
	Span diag.Span
	// Text is the path as written, and Path is what follows its variable, install prefix or "./".
	Text, Path string
	// Target is what the path leads to from the skill or a folder above it.
	Target tree.Target
	IsLink bool

	page    *page
	block   int
	origin  origin
	setting setting
	// installedAs is the skill's name in an install prefix.
	installedAs string
	// frame is the code span or line of code that holds the path, or else its paragraph.
	frame diag.Span
	// read is its sentence, once a signal has asked for it.
	read *sentence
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

// page is a skill's SKILL.md with its mentions, and what has been worked out about it so far.
type page struct {
	*finder
	file  *unit.File
	prose *prose.Page
	// wide keeps the paths that are never judged, too.
	wide     bool
	hooks    []*Mention
	text     string
	doc      *markdown.Document
	mentions []*Mention
	samples  []diag.Span
	limit    error

	commands   map[int]*commandBlock
	uses       map[diag.Span][]use
	programs   map[string][]*command.Command
	usersPaths map[string]bool
	listings   map[listing]bool
	traits     *traits
}

// maxMentions bounds the paths judged in one SKILL.md. Real ones have a few hundred at most.
const maxMentions = 10_000

func pageOf(s *unit.Unit) *page {
	type pageKey struct{}
	return unit.Memo(s, pageKey{}, func() *page {
		p := &page{finder: finderOf(s), file: s.Main, doc: s.Main.Markdown()}
		if p.doc != nil {
			p.text, p.samples = s.Main.Text().Text, spilledSamples(p.doc)
			p.prose = prose.Read(p.text, p.doc)
			p.uses, p.programs = map[diag.Span][]use{}, map[string][]*command.Command{}
			p.scan()
		}
		return p
	})
}

// Mentions returns the paths in the body of a skill's SKILL.md, in order.
func Mentions(s *unit.Unit) []*Mention { return pageOf(s).mentions }

// Limit returns a [diag.LimitError] when [Mentions] left paths out.
func Limit(s *unit.Unit) error { return pageOf(s).limit }

// Exists reports whether the path leads to something, and to a folder if it ends in a slash.
func (m *Mention) Exists() bool { return m.Target.Exists() }

func (m *Mention) inFence() bool { return m.setting >= inShell }

func (m *Mention) isFolder() bool { return strings.HasSuffix(m.Path, "/") }

func (m *Mention) isBareName() bool { return !strings.Contains(m.Text, "/") }

// topFolder is the first part of the path, or "" when it has only one.
func (m *Mention) topFolder() string {
	if top, _, nested := strings.Cut(m.Path, "/"); nested {
		return top
	}
	return ""
}

func (m *Mention) isMarkdown() bool { return strings.EqualFold(path.Ext(m.Path), ".md") }

// looksOwn reports whether the path is one that a user's project would hardly have, so that only
// the words right beside it can say that it is not shipped.
func (m *Mention) looksOwn() bool {
	top := m.topFolder()
	return top == "references" && m.isMarkdown() ||
		top == "scripts" && scriptExtensions.has(path.Ext(m.Path)) && (m.origin != fromHere || m.page.ships(top))
}

const longestExtension = len(".template")

// hasExtension reports whether a path ends as a file's name does, and not as a version or a sentence.
func hasExtension(name string) bool {
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= longestExtension && isLetter(extension[1]) &&
		!strings.ContainsFunc(extension[1:], func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && !isDigit(byte(r)) })
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
