package claim

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// Link is a relative link in a Markdown file.
type Link struct {
	// Span and Text are the target as written.
	Span diag.Span
	Text string
	// Path and Fragment are decoded. Path is empty for a link within the file.
	Path, Fragment string
	Target         tree.Target
	// InSample marks a link in text that is shown or copied rather than followed.
	InSample bool

	finder *finder
	file   *unit.File
}

// Links returns the relative links of a Markdown file, resolved from its folder. The skill is nil
// for a file outside any.
func Links(s *unit.Unit, file *unit.File) []Link {
	if !file.IsMarkdown() || file.Text() == nil || !mayHaveLinks(file.Text().Text) {
		return nil
	}
	if s.Kind == unit.Document {
		return resolveLinks(&finder{tree: file.Tree, repo: file.Repo, dir: path.Dir(file.Path)}, file)
	}
	type linksKey struct{}
	type latest struct {
		file  *unit.File
		links []Link
	}
	// Each link rule asks in turn. Keeping only the latest file lets the earlier ones go.
	cache := unit.Memo(s, linksKey{}, func() *latest { return &latest{} })
	if cache.file != file {
		cache.file, cache.links = file, resolveLinks(finderOf(s), file)
	}
	return cache.links
}

func resolveLinks(f *finder, file *unit.File) []Link {
	doc := file.Markdown()
	if doc == nil {
		return nil
	}
	var links []Link
	samples, isTemplate := spilledSamples(doc), f.owner != nil && isTemplate(file.Name)
	for _, written := range doc.Links {
		link, isRelative := parseLink(written)
		if !isRelative || isFootnote(doc, file.Text().Text, written) {
			continue
		}
		link.Text, link.finder, link.file = file.Text().Slice(written.Span), f, file
		link.InSample = isTemplate || within(samples, written.Start)
		link.Target = link.resolve()
		links = append(links, link)
	}
	return links
}

// isFootnote reports whether a link is GitHub's "[^1]: note", which CommonMark reads as a definition.
func isFootnote(doc *markdown.Document, text string, link markdown.Link) bool {
	at := doc.BlockAt(link.Span.Start)
	return at >= 0 && doc.Blocks[at].Kind == markdown.Definition &&
		strings.HasPrefix(text[doc.Blocks[at].Content.Start:], "[^")
}

func parseLink(written markdown.Link) (Link, bool) {
	target, fragment, _ := strings.Cut(strings.TrimSpace(written.Target), "#")
	target, _, _ = strings.Cut(target, "?")
	first, _, _ := strings.Cut(target, "/")
	if target+fragment == "" || strings.HasPrefix(target, "/") || strings.HasPrefix(target, "~") ||
		strings.ContainsAny(first, ":") {
		return Link{}, false
	}
	return Link{Span: written.Span, Path: unescape(target), Fragment: unescape(fragment)}, true
}

// unescape leaves a stray percent sign as it is, as browsers do.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func (l *Link) resolve() tree.Target {
	if l.Path == "" {
		return l.file.Target
	}
	f := l.finder
	if from, rest, _ := splitOrigin(l.Path); f.owner != nil && (from == fromSkill || from == fromPlugin) {
		l.Path = rest
		m := Mention{Text: l.Text, Path: rest, origin: from}
		return f.resolve(&m)
	}
	target := f.at(path.Dir(l.file.Path), l.Path)
	if l.file.IsLink && !target.Exists() {
		if beside := f.at(path.Dir(l.file.Target.Path), l.Path); beside.Exists() {
			return beside
		}
	}
	if target.Kind == tree.Missing {
		return f.fromRoot(l.Path)
	}
	return target
}

// isTemplate reports whether a file of a skill is meant for the user's project.
func isTemplate(name string) bool {
	parts := strings.Split(strings.ToLower(name), "/")
	folders, file := parts[:len(parts)-1], parts[len(parts)-1]
	words := strings.FieldsFunc(file, func(r rune) bool { return r < 'a' || r > 'z' })
	return templateFolders.hasAny(folders) || strings.Contains(file, "template") || slices.Contains(words, "example") ||
		slices.Contains(words, "sample")
}

// IsBroken reports whether the link promises a file that is not there.
func (l *Link) IsBroken() bool {
	if l.Target.Kind != tree.Missing && l.Target.Kind != tree.Loop {
		return false
	}
	f, from := l.finder, path.Dir(l.file.Path)
	first, _, nested := strings.Cut(l.Path, "/")
	switch {
	case f.otherCase(from, l.Path) != "":
		return true
	case l.InSample || isPlaceholder(strings.ReplaceAll(l.Path, `\`, "/")) ||
		strings.Contains(first, "@") || isDomain(first):
		return false
	case !nested && linkStandIns.has(stem(l.Path)):
		return false
	case l.isInCopiedPage() && !nested && repositoryPages.has(firstWord(l.Path)):
		return false
	case !hasExtension(l.Path) && !strings.HasSuffix(l.Path, "/"):
		// Without an extension it is mostly a route on a web site, or code such as a[i](x).
		return path.Clean(l.Path) == "LICENSE" || f.otherExtension(from, l.Path) != "" ||
			nested && (bundleFolders.has(first) || f.at(from, first).Kind == tree.File || f.elsewhere(l.Path) != "")
	}
	return true
}

// isInCopiedPage reports whether the link is below the top of a skill, where pages from other
// repositories are kept.
func (l *Link) isInCopiedPage() bool {
	return l.finder.owner != nil && strings.Contains(l.file.Name, "/")
}

func firstWord(name string) string {
	if end := strings.IndexAny(name, ".-"); end >= 0 {
		name = name[:end]
	}
	return strings.ToLower(name)
}

func isDomain(name string) bool {
	return strings.HasPrefix(name, "www.") ||
		slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(name))
}

// Guess returns the link's likely target.
func (l *Link) Guess() Guess {
	from := path.Dir(l.file.Path)
	if slashed := strings.ReplaceAll(l.Path, `\`, "/"); slashed != l.Path && l.finder.at(from, slashed).Exists() {
		return Guess{Path: slashed}
	}
	return l.finder.guess(from, l.Path)
}
