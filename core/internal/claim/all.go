package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/prose"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// In returns every path that one of a unit's Markdown files names, in order and without judging
// any: links, bare names, paths into the project, and those in the frontmatter's hooks.
func In(u *unit.Unit, file *unit.File) []*Mention {
	if !file.IsMarkdown() || file.Markdown() == nil {
		return nil
	}
	p := &page{finder: finderOf(u), file: file, doc: file.Markdown(), text: file.Text().Text, wide: true}
	p.samples, p.prose = spilledSamples(p.doc), prose.Read(p.text, p.doc)
	p.uses = map[diag.Span][]use{}
	p.scanHooks()
	p.scan()
	for _, link := range Links(u, file) {
		if link.Path != "" {
			m := &Mention{Span: link.Span, Path: link.Path, Target: link.Target, IsLink: true, page: p}
			m.Text, _, _ = strings.Cut(link.Text, "#")
			m.Text, _, _ = strings.Cut(m.Text, "?")
			m.Span.End, m.block = m.Span.Start+len(m.Text), p.doc.BlockAt(m.Span.Start)
			m.origin, _, _ = splitOrigin(m.Text)
			if m.frame = m.Span; link.InSample {
				m.setting = inSample
			}
			p.mentions = append(p.mentions, m)
		}
	}
	slices.SortStableFunc(p.mentions, func(a, b *Mention) int { return a.Span.Start - b.Span.Start })
	return slices.DeleteFunc(slices.Concat(p.hooks, p.mentions), func(m *Mention) bool { return hasBlank(m.Path) })
}

func (p *page) scanHooks() {
	for _, entry := range p.file.Frontmatter().Entries {
		if entry.Key == "hooks" {
			p.scanSpan(-1, entry.Value, true)
		}
	}
	p.hooks, p.mentions = p.mentions, nil
}

// Candidates returns the FS paths that the mention may mean, the likeliest first.
func (m *Mention) Candidates() []string {
	p := m.page
	folders, name := []string{path.Dir(p.file.Path)}, m.Path
	switch {
	case m.origin == fromSkill || m.origin == fromInstall && p.isOwnName(m.installedAs):
		folders = []string{p.dir}
	case m.IsLink && m.origin != fromPlugin:
	default:
		if m.origin == fromInstall {
			name = m.Text
		}
		for dir := p.dir; ; dir = tree.Parent(dir) {
			if folders = append(folders, dir); dir == p.repo || dir == "." {
				break
			}
		}
	}
	var candidates []string
	for _, folder := range slices.Compact(folders) {
		if candidate := path.Join(folder, name); tree.Within(p.repo, candidate) && !strings.HasPrefix(candidate, "../") {
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

func (p *page) resolveWidely(m *Mention) tree.Target {
	for _, candidate := range m.Candidates() {
		if target := p.at(p.repo, tree.Rel(p.repo, candidate)); target.Exists() {
			return target
		}
	}
	if m.IsBareName() && p.moved(m.Path) != "" {
		return p.at(p.dir, p.moved(m.Path))
	}
	return tree.Target{}
}

// IsBareName reports whether the path has no slash. It then stands for a file in any of the unit's folders.
func (m *Mention) IsBareName() bool { return m.isBareName() }

// IsIgnored reports whether git ignores the path, from its own folder or from the repository's root.
func (m *Mention) IsIgnored() bool {
	candidates := m.Candidates()
	return len(candidates) > 0 && (Ignored(m.page.tree, m.page.repo, candidates[0]+m.slash()) ||
		Ignored(m.page.tree, m.page.repo, candidates[len(candidates)-1]+m.slash()))
}

func (m *Mention) slash() string { return m.Path[len(strings.TrimSuffix(m.Path, "/")):] }

// IsForbidden reports whether the text rules the path out, or says that it is gone.
func (m *Mention) IsForbidden() bool { return m.block >= 0 && m.isNegated() }

// IsOutput reports whether the text has the path written rather than read.
func (m *Mention) IsOutput() bool { return m.block >= 0 && !m.IsLink && m.isOutput() }

// IsOptional reports whether the text allows that the path is absent.
func (m *Mention) IsOptional() bool { return m.block >= 0 && m.mayBeAbsent() }

// IsExample reports whether the text gives the path as an illustration.
func (m *Mention) IsExample() bool { return m.block >= 0 && m.isExample() }

// InSample reports whether the path is in Markdown that is shown or copied rather than followed.
func (m *Mention) InSample() bool { return m.setting == inSample }
