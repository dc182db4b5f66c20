package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/markdown"
	"github.com/skillvet/skillvet/core/internal/prose"
)

// isUsersFile reports whether any mention of this path has it written, or shows what to put in it.
func (m *Mention) isUsersFile() bool {
	p := m.page
	if p.usersPaths == nil {
		p.usersPaths = map[string]bool{}
		for _, other := range p.mentions {
			if !other.Exists() && !p.usersPaths[other.Path] && (other.isOutput() || other.labelsCode()) {
				p.usersPaths[other.Path] = true
			}
		}
	}
	// No user's project has a references folder, so there each mention speaks for itself.
	return p.usersPaths[m.Path] && (m.topFolder() != "references" || !m.isPointedTo() || p.profile().isAboutSkills)
}

func (m *Mention) isOutput() bool {
	switch m.role() {
	case roleWritten:
		return true
	case roleInterpreted, roleRead:
		return false
	default:
	}
	if m.setting == inShell || m.setting == inProgram || m.RunsDirectly() {
		return false
	}
	s := m.sentence()
	switch last := s.lastWords(2); {
	case len(last) > 0 && last[len(last)-1] == "to" && transferVerbs.hasAny(s.words) && s.cue != points,
		slices.Equal(last, []string{"name", "it"}):
		return true
	case s.cue == outputs && m.looksOwn() && len(last) > 0:
		// In "Create a chart: scripts/chart.py" the verb has another object.
		return s.distance == 0 || slices.Contains(s.words, "new") && slices.Contains(s.words, "file") ||
			destinations.has(last[len(last)-1]) && !describingVerbs.has(last[0])
	case s.cue != noCue:
		return s.cue == outputs
	}
	isOwn := m.looksOwn() || m.topFolder() == "references" || m.topFolder() == "templates" && m.page.ships("templates")
	return !isOwn && m.opensEntry() && outputHeadings.hasAny(wordsOf(m.heading()))
}

// labelsCode reports whether the path is the caption of a listing: the comment that opens it, or
// a line of its own just above it.
func (m *Mention) labelsCode() bool {
	blocks := m.page.doc.Blocks
	block := &blocks[m.block]
	frame := block.Content
	if m.inFence() {
		frame = m.frame
	}
	before, after := m.around(frame)
	words := wordsOf(strings.ToLower(before))
	if len(words) > 1 || len(words) == 1 && words[0] != "file" {
		return false
	}
	if m.inFence() {
		return strings.ContainsAny(before, "#/") && (m.setting != inShell || len(wordsOf(after)) == 0)
	}
	if len(wordsOf(after)) > 0 || m.block+1 == len(blocks) {
		return false
	}
	next := &blocks[m.block+1]
	isListing := settingOf(next.Language) >= inSample ||
		strings.HasPrefix(strings.TrimSpace(m.page.text[next.Content.Start:next.Content.End]), "#!")
	return next.Kind == markdown.Code && isListing && !m.page.ships(m.topFolder())
}

// isMadeLater reports whether the name is that of something installed, built or kept between runs.
func (m *Mention) isMadeLater() bool {
	name := strings.ToLower(path.Clean(withoutClimb(m.Path)))
	for part := range strings.SplitSeq(name, "/") {
		if part != "." && strings.HasPrefix(part, ".") && !strings.Contains(part, "example") {
			return true
		}
	}
	folder, base := path.Split(name)
	isState := stateExtensions.has(path.Ext(base)) || path.Ext(base) == ".json" && stateNames.has(stem(base)) ||
		strings.Contains(base, ".local.")
	return isState || madeFolders.hasAny(strings.Split(folder, "/")) && !m.page.ships(path.Dir(m.Path)) &&
		!sourceExtensions.has(path.Ext(base))
}

func (m *Mention) isNegated() bool {
	s := m.sentence()
	lead := prose.WordsOf(prose.LastClause(s.before[strings.LastIndexAny(s.before, ",|(")+1:]))
	reach := reachWords
	if m.looksOwn() {
		reach = closeWords + 1
	}
	return m.setting != inShell && (prose.Forbids(lead.Last(reach)) || retirements.hasAny(lead.Last(reach))) ||
		s.beside().has(gonePhrases)
}

func (m *Mention) mayBeAbsent() bool {
	s := m.sentence()
	if s.has(optionalPhrases) || containsAny(s.before, probePhrases) ||
		otherTimeHeadings.has(m.heading()) || m.hasFallback() {
		return true
	}
	if m.looksOwn() || m.isListedAsBundled() {
		s = s.beside()
	}
	return s.has(absencePhrases)
}

// hasFallback reports whether the text goes on, before any other path, to say what to do without the file.
func (m *Mention) hasFallback() bool {
	if m.inFence() {
		return false
	}
	after, _, _ := strings.Cut(m.page.text[m.Span.End:min(len(m.page.text), m.Span.End+reachBytes/2)], "/")
	return containsAny(after, fallbackPhrases)
}
