package claim

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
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
	IsImage  bool

	origin origin
	finder *finder
	file   *unit.File
}

// Links returns the relative links of a Markdown file, resolved from its folder.
func Links(s *unit.Unit, file *unit.File) []Link {
	if !file.IsMarkdown() || file.Text() == nil || !markdown.MayHaveRelativeLinks(file.Text().Text) {
		return nil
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
	samples, isTemplate := doc.Spilled(), f.owner.Kind == unit.Skill && isTemplate(file.Name)
	for _, written := range doc.Links {
		name, fragment, isRelative := written.Relative()
		if !isRelative || doc.IsFootnote(file.Text().Text, written) {
			continue
		}
		link := Link{Span: written.Span, IsImage: written.Image, Path: name, Fragment: fragment}
		link.Text, link.finder, link.file = file.Text().Slice(written.Span), f, file
		link.InSample = isTemplate || samples.Contains(written.Start) ||
			prose.IsQuoted(file.Text().Text, written.Start) && !bundleFolders.has(firstPart(path.Clean(link.Path)))
		link.Target = link.resolve()
		links = append(links, link)
	}
	return links
}

// WrittenPath is the target as written, without its fragment and query.
func (l *Link) WrittenPath() string {
	written, _, _ := strings.Cut(l.Text, "#")
	written, _, _ = strings.Cut(written, "?")
	return written
}

func (l *Link) from() string { return tree.Parent(l.file.Path) }

func (l *Link) resolve() tree.Target {
	if l.Path == "" {
		return l.file.Target
	}
	f := l.finder
	if from, rest, _ := splitOrigin(l.Path); f.owner.Kind != unit.Document && (from == fromSkill || from == fromPlugin) {
		l.Path, l.origin = rest, from
		m := Mention{Text: l.Text, Path: rest, origin: from, page: &page{finder: f, file: l.file}}
		if target := m.resolve(); target.Exists() || from == fromSkill || f.owner.Plugin != "" {
			return target
		}
		return tree.Target{Kind: tree.Outside} // The plugin is not here to be looked at.
	}
	target := f.at(l.from(), l.Path)
	if target.Exists() {
		return target
	}
	others := []string{f.owner.Root}
	if l.file.IsLink {
		others = append(others, tree.Parent(l.file.Target.Path))
	}
	// These are read from the project's root, wherever they lie.
	if !f.owner.Kind.IsFolder() && f.owner.Kind != unit.Document {
		others = append(others, f.owner.Plugin, f.repo)
	}
	for _, folder := range others {
		if folder != "" && f.at(folder, l.Path).Exists() {
			return f.at(folder, l.Path)
		}
	}
	return target
}

// isTemplate reports whether a file of a skill is meant for the user's project.
func isTemplate(name string) bool {
	parts := strings.Split(strings.ToLower(name), "/")
	folders, file := parts[:len(parts)-1], parts[len(parts)-1]
	words := strings.FieldsFunc(file, func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(folders, templateFolders.has) || strings.Contains(file, "template") ||
		slices.Contains(words, "example") || slices.Contains(words, "sample")
}

// Judge grades a link. One that leads nowhere is a fact, unless it only shows how a link is written,
// or git ignores what it names.
func (l *Link) Judge() Verdict {
	if l.Target.Kind != tree.Missing && l.Target.Kind != tree.Loop {
		return Verdict{}
	}
	f := l.finder
	if reason := cmp.Or(f.hasReason(f.otherCase(l.from(), l.Path)), f.danglingLink(l.from(), l.Path)); reason != "" {
		return Verdict{Fact, reason}
	}
	first, _, nested := strings.Cut(l.Path, "/")
	if l.InSample || strings.Contains(first, "@") || isDomain(first) {
		return Verdict{}
	}
	if !l.namesFile() {
		if nested && isShapedLikeClaim(l.Path) {
			return Verdict{Doubt, "the link may be a route or a placeholder"}
		}
		return Verdict{}
	}
	name := path.Join(l.from(), l.Path)
	if f.ignores(name + l.Path[len(strings.TrimSuffix(l.Path, "/")):]) {
		return Verdict{}
	}
	// An agent works from the project's root, and may well try that.
	if unit.IsProjectSkill(f.repo, f.dir) && !strings.HasPrefix(l.Path, "../") && f.at(f.repo, l.Path).Exists() {
		return Verdict{Layout, "it holds from the repository's root, but a link starts at its own file"}
	}
	if nested && strings.HasPrefix(first, ".") && strings.Trim(first, ".") != "" && !f.hasFolder(first) {
		return Verdict{Wording, first + "/ may be a folder of the user's project"}
	}
	if meant := f.otherExtension(l.from(), l.Path); meant != "" && !hasExtension(l.Path) {
		return Verdict{Layout, f.hasReason(meant)}
	}
	if f.owner.Plugin != "" && (f.owner.Kind == unit.Agent || f.owner.Kind == unit.Command) &&
		l.origin == fromHere && first != ".." && !bundleFolders.has(first) && l.Guess() == (Guess{}) {
		return Verdict{Doubt, "a plugin's " + f.owner.Kind.String() + " works in its user's project"}
	}
	if l.origin != fromHere {
		return Verdict{Fact, "the link starts at the " + f.owner.Kind.String() + "'s own folder"}
	}
	return Verdict{Fact, "nothing is at " + f.fromRepo(name)}
}

func (l *Link) namesFile() bool {
	f := l.finder
	first, _, nested := strings.Cut(l.Path, "/")
	switch {
	case isPlaceholder(strings.ReplaceAll(l.Path, `\`, "/")):
		return false
	case !nested && dummyLinkTargets.has(stem(l.Path)):
		return false
	case !nested && isRepositoryPage(l.Path) &&
		(strings.Contains(l.file.Name, "/") || l.file != f.owner.Main && !isRepositoryPage(l.file.Name)):
		return false // A skill's other files quote the pages of other repositories.
	case !hasExtension(l.Path) && !strings.HasSuffix(l.Path, "/"):
		// Without an extension it is mostly a route on a web site, or code such as a[i](x).
		return path.Clean(l.Path) == "LICENSE" || f.otherExtension(l.from(), l.Path) != "" || nested &&
			(bundleFolders.has(first) || f.at(l.from(), first).Kind == tree.File || l.Guess() != Guess{})
	}
	return true
}

func isRepositoryPage(name string) bool {
	if end := strings.IndexAny(name, ".-"); end >= 0 {
		name = name[:end]
	}
	return repositoryPages.has(strings.ToLower(name))
}

func isDomain(name string) bool {
	return strings.HasPrefix(name, "www.") ||
		slices.Contains([]string{".com", ".org", ".net", ".io", ".dev", ".ai"}, path.Ext(name))
}
