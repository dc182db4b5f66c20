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

// list counts the entries of one list, table or drawn tree.
type list struct {
	entries, existing int
	// inFolder counts the unit's own files among them by folder, and ofKind by folder and extension.
	inFolder map[string]int
	ofKind   map[[2]string]int
	// most is the largest count in ofKind for each extension.
	most map[string]int
}

// isEntry reports whether the path is a file's, and the first thing in its list item, table cell or line.
func (m *Mention) isEntry() bool {
	if m.block < 0 || !hasExtension(m.Path) || m.setting == inSample || m.setting == inProgram {
		return false
	}
	content := m.page.doc.Blocks[m.block].Content
	before := m.page.text[max(content.Start, m.Span.Start-prose.Reach):m.Span.Start]
	// In a paragraph, a line may begin anywhere.
	if !m.InSentence() || strings.Contains(before, "|") {
		before = before[strings.LastIndexByte(before, '\n')+1:]
	}
	if !m.IsBareName() {
		before = before[strings.LastIndexByte(before, '|')+1:]
	}
	return !strings.ContainsFunc(before, func(r rune) bool { return isAlphanumeric(r) || prose.IsUnspaced(r) })
}

func (m *Mention) list() *list {
	p := m.page
	if p.lists == nil {
		p.lists = map[int]*list{}
		counted := map[[2]any]bool{}
		for _, entry := range p.mentions {
			if !entry.isEntry() {
				continue
			}
			group := p.doc.Blocks[entry.block].Group
			if p.lists[group] == nil {
				p.lists[group] = &list{inFolder: map[string]int{}, ofKind: map[[2]string]int{}, most: map[string]int{}}
			}
			if key := [2]any{group, entry.Path}; !counted[key] {
				counted[key] = true
				p.lists[group].add(entry)
			}
		}
	}
	return p.lists[p.doc.Blocks[m.block].Group]
}

func (l *list) add(entry *Mention) {
	l.entries++
	if !entry.Exists() || !entry.page.owns(entry.Target.Path) {
		return
	}
	l.existing++
	l.inFolder[path.Dir(entry.Path)]++
	extension := path.Ext(entry.Path)
	if kind := [2]string{path.Dir(entry.Target.Path), extension}; !isCommonName(entry.Path) {
		l.ofKind[kind]++
		l.most[extension] = max(l.most[extension], l.ofKind[kind])
	}
}

// listedAmongFiles holds for an entry whose neighbours are the unit's own files. A bare name needs
// two of its kind from one folder, in a list of which half holds.
func (m *Mention) listedAmongFiles() string {
	if m.origin != fromHere || !m.isEntry() || m.list() == nil {
		return ""
	}
	l := m.list()
	if m.IsBareName() {
		if l.most[path.Ext(m.Path)] < 2 || 2*l.existing < l.entries || isCommonName(m.Path) || m.isInOtherTree() ||
			!sourceExtensions.has(path.Ext(m.Path)) && m.page.isNamedInScripts(m.Path) {
			return ""
		}
	} else if m.topFolder() == "" || l.inFolder[path.Dir(m.Path)] == 0 {
		return ""
	}
	return "listed beside " + diag.Count(l.existing, "file") + " that the skill has"
}

// isInOtherTree reports whether the path is in a drawn tree whose root is no folder of the skill.
func (m *Mention) isInOtherTree() bool {
	p := m.page
	code := p.text[p.doc.Blocks[m.block].Content.Start:p.doc.Blocks[m.block].Content.End]
	root := prose.TreeRoot(code)
	return root != "" && !p.isOwnFolder(root) && !p.hasFolder(root) && !p.hasFolder(path.Base(root)) &&
		!strings.Contains(strings.ToLower(root), "skill") && !strings.Contains(code, unit.SkillFile)
}

// isNamedInScripts reports whether one of the unit's scripts holds a name, as it does that of its output.
func (f *finder) isNamedInScripts(name string) bool {
	const mostSearches = 50
	if f.scriptSearches++; f.scriptSearches > mostSearches {
		return true
	}
	found := false
	for _, file := range f.owner.Files() {
		if !found && scriptExtensions.has(path.Ext(file.Name)) {
			f.owner.With(file, func() { found = file.Text() != nil && strings.Contains(file.Text().Text, name) })
		}
	}
	return found
}

func (m *Mention) isListedAsBundled() bool {
	return m.InSentence() && (m.isEntry() || m.isFolder() && len(m.words().lead) == 0) &&
		bundleHeadings.In(m.words().heading)
}

// Listed returns the missing files, bare names among them, whose code span opens an item under
// "Reference files" or "References". They are claims where a template says what that section is for.
func Listed(u *unit.Unit) []*Mention {
	return slices.DeleteFunc(slices.Clone(readPage(u, u.Main, true).mentions), func(m *Mention) bool {
		heading := strings.Join(m.words().heading, " ")
		return heading != "reference files" && heading != "references" || m.Target.Kind != tree.Missing ||
			m.setting != inCodeSpan || m.frame != m.Span || !m.page.doc.Blocks[m.block].OpensItem || !m.couldBeListedFile()
	})
}

func (m *Mention) couldBeListedFile() bool {
	if m.IsBareName() && (!bareExtensions.has(path.Ext(m.Path)) || isCommonName(m.Path)) {
		return false
	}
	// Only a label may stand before it, as in "Rates: `rates.csv`".
	label := strings.TrimRight(m.page.text[m.page.doc.Blocks[m.block].Content.Start:m.Span.Start], "`* ")
	opensItem := label == "" || strings.HasSuffix(label, ":") && !strings.ContainsAny(label, "`/[.")
	return opensItem && m.origin == fromHere && (hasExtension(m.Path) || m.isFolder()) &&
		!strings.Contains(m.topFolder(), ".") && !m.isPlaceholder() &&
		!m.hasDummyName() && !m.IsOptional() && !m.IsOutput() && !m.IsExample()
}
