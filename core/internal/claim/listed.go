package claim

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// bareExtensions are the endings that make a name with no slash a file, and not "Next.js" or "os.path".
var bareExtensions = setOf(".md .txt .py .sh .csv .pdf .json .yaml .yml")

// Listed returns the missing files, bare names among them, whose code span opens an item under
// "Reference files" or "References". They are claims where a template says what that section is for.
func Listed(s *unit.Unit) []*Mention {
	p := pageOf(s)
	doc := p.doc
	if doc == nil {
		return nil
	}
	var missing []*Mention
	for _, span := range doc.CodeSpans {
		m := &Mention{Span: span, Text: p.text[span.Start:span.End], page: p, block: doc.BlockAt(span.Start)}
		if heading := m.heading(); heading != "reference files" && heading != "references" || span.Len() > maxPathBytes {
			continue
		}
		p.place(m)
		m.origin, m.Path, m.installedAs = splitOrigin(m.Text)
		if doc.Blocks[m.block].OpensItem && (m.opensEntry() || m.followsLabel()) && !p.inLink(span) &&
			m.couldBeListedFile() && p.resolve(m).Kind == tree.Missing {
			missing = append(missing, m)
		}
	}
	return missing
}

// followsLabel reports whether only a label stands before the path's code span, as in "Rates: `rates.csv`".
func (m *Mention) followsLabel() bool {
	before, _ := m.around(m.page.doc.Blocks[m.block].Content)
	label := strings.TrimRight(before, "`* ")
	return strings.HasSuffix(label, ":") && !strings.ContainsAny(label, "`/[.") && !m.isOutput() && !m.isExample()
}

func (m *Mention) couldBeListedFile() bool {
	if m.isBareName() && (!bareExtensions.has(path.Ext(m.Path)) || projectFiles.has(strings.ToLower(stem(m.Path)))) {
		return false
	}
	return m.origin == fromHere && (hasExtension(m.Path) || m.isFolder()) && !strings.ContainsAny(m.Text, " \n:@") &&
		!strings.Contains(m.topFolder(), ".") &&
		!m.isPlaceholder() && !m.hasStandInName() && !m.mayBeAbsent() && !outputCues.hasAny(wordsOf(m.leadIn())) &&
		// A name alone may stand for a file in any of the skill's folders.
		(!m.isBareName() || m.page.moved(m.Path) == "")
}
