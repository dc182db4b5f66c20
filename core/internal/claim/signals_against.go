package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/markdown"
)

func (m *Mention) isPlaceholder() bool {
	_, after := m.around(m.frame)
	return m.Path == "" || isPlaceholder(m.Path) && m.otherCase() == "" || strings.HasPrefix(after, "(") && m.isFolder()
}

// hasBlank reports whether a path has a part that is marked as one to fill in.
func hasBlank(name string) bool {
	return strings.ContainsAny(name, "<>{}[]*?$…%\\^") || containsAny(name, []string{"...", "YYYY", "NNN", "XX", "xxx", "path/to"})
}

func isPlaceholder(name string) bool {
	if hasBlank(name) {
		return true
	}
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		part = stem(part)
		if placeholderParts.has(part) || slices.ContainsFunc([]string{"my-", "my_", "your-", "your_"}, func(p string) bool { return strings.HasPrefix(part, p) }) {
			return true
		}
	}
	return false
}

func (m *Mention) hasStandInName() bool {
	return standInNames.has(strings.ToLower(stem(path.Base(m.Path)))) && !m.isSentTo() && !m.isCommand()
}

func (m *Mention) isInstalledElsewhere() bool {
	return m.origin == fromInstall && !m.page.isOwnName(m.installedAs)
}

// isInnocentBareName clears a name without a slash unless it can only mean its neighbour in
// another case. A skill that also spells the neighbour correctly has two files in mind.
func (m *Mention) isInnocentBareName() bool {
	if !m.isBareName() {
		return false
	}
	if projectFiles.has(strings.ToLower(stem(m.Path))) || m.isUsersFile() || m.belongsElsewhere() || m.mayBeAbsent() {
		return true
	}
	return !m.isPointedTo() && m.page.spells(m.otherCase())
}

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
	cue := m.sentence().cue
	return cue == outputs || cue == noCue && m.opensEntry() && outputHeadings.hasAny(wordsOf(m.heading())) && m.topFolder() != "references"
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
	return next.Kind == markdown.Code && settingOf(next.Language) >= inSample && !m.page.ships(m.topFolder())
}

func (m *Mention) isNegated() bool {
	s := m.sentence()
	words := wordsOf(s.before[strings.LastIndexAny(s.before, ",;|(")+1:])
	if s.cue == points && s.distance < len(words) {
		// Only what governs the pointer: in "if it is not clear see x" the file is still promised.
		words = words[max(0, len(words)-s.distance-2):]
	}
	return m.setting != inShell && negations.hasAny(words[max(0, len(words)-reachWords):])
}

func (m *Mention) mayBeAbsent() bool {
	return m.sentence().has(optionalPhrases) || containsAny(m.sentence().before, []string{"[ -", "test -"})
}

// isShorthand reports whether the path is the tail of one of the skill's files, and the text
// around it names the folder that it is in.
func (m *Mention) isShorthand() bool {
	folder, isTail := strings.CutSuffix(m.page.moved(m.Path), "/"+strings.TrimSuffix(m.Path, "/"))
	return isTail && m.origin == fromHere && strings.Contains(m.neighbourhood(), strings.ToLower(path.Base(folder)))
}

func (m *Mention) isExample() bool {
	if m.origin != fromHere || m.setting == inShell {
		return false
	}
	s := m.sentence()
	if m.isSentTo() && !strings.Contains(s.before, "e.g") {
		return false
	}
	return exampleCues.hasAny(s.words) || containsAny(s.before, examplePhrases)
}

func (m *Mention) isAuthoringExample() bool {
	if m.page.ships(m.topFolder()) && m.setting != inSample && (m.setting == inShell && m.isCommand() || m.isSentTo()) {
		return false
	}
	speaksOfSkills := m.sentence().has([]string{"skill.md"}) || strings.Contains(m.leadIn(), "skill.md")
	return speaksOfSkills && !m.page.ships(m.topFolder()) || m.page.profile().isAboutSkills
}

// isTaughtToolsScript reports whether a fenced command belongs to the checkout of a tool that the
// skill teaches.
func (m *Mention) isTaughtToolsScript() bool {
	return m.inFence() && m.origin == fromHere && m.topFolder() == "scripts" && m.page.profile().teachesTool && m.page.inSiblingSkill(m.Path) == ""
}

func (m *Mention) belongsElsewhere() bool {
	if m.origin != fromHere {
		return false
	}
	s := m.sentence()
	if ownerCues.hasAny(s.lastWords(2)) || strings.Contains(s.before, "skill's") && !strings.Contains(s.before, "this skill's") && !strings.Contains(s.before, "the skill's") {
		return true
	}
	next := strings.TrimLeft(s.after, "`*) ")
	isLocated := strings.HasPrefix(next, "in the ") || strings.HasPrefix(next, "from the ")
	return !m.page.ships(m.topFolder()) && (s.has(elsewherePhrases) || isLocated && !strings.Contains(next, "the skill"))
}

// isSampleCode reports whether the path is in a fence, and neither a command nor a comment there
// sends the reader to it.
func (m *Mention) isSampleCode() bool {
	if !m.inFence() {
		return false
	}
	before, after := m.around(m.frame)
	pointed, shipped := m.sentence().pointsClosely(), m.page.ships(m.topFolder())
	switch role := m.role(); {
	case m.setting == inSample:
		isOwn := shipped && (pointed || role == roleInterpreted)
		return m.origin == fromHere && !isOwn
	case m.origin != fromHere:
		return false
	case isListing(before, after):
		return true
	case m.setting == inProgram:
		isNote, isOwnCommand := isComment(before) && pointed, role == roleInterpreted && shipped && !strings.ContainsAny(before, `:"`)
		return !isNote && !isOwnCommand
	case role == roleProgram:
		return !m.RunsDirectly() && !shipped
	default:
		return role != roleInterpreted && role != roleRead && (!pointed || m.setting == inShell && role != roleNone)
	}
}

// isListing recognises a line of a drawn tree, or of a tool's "path:line" output.
func isListing(before, after string) bool {
	return strings.ContainsAny(before, "├└│") || len(after) > 1 && after[0] == ':' && isDigit(after[1])
}

func (m *Mention) isProjectCommand() bool {
	if !m.inFence() || m.origin != fromHere || m.role() == roleNone {
		return false
	}
	block := m.page.commandBlock(m.block)
	if block.runsOwnFile {
		return false
	}
	// A skill that ships the folder gets the benefit of one such neighbour.
	return block.leavesAt < m.Span.Start || block.projectCommands > 1 || block.projectCommands == 1 && !m.page.ships(m.topFolder())
}

// isInNamedSkill reports whether the path exists in another skill that the text names.
func (m *Mention) isInNamedSkill() bool {
	p := m.page
	if first, rest, _ := strings.Cut(m.Path, "/"); !bundleFolders.has(first) && first != ".." && p.inSkillNamed(first, rest) != "" {
		return true
	}
	skills := p.skillNames()
	holds := func(name string) bool {
		return skills[name] && !p.isOwnName(name) && p.inSkillNamed(name, m.Path) != ""
	}
	if m.origin != fromHere {
		return slices.ContainsFunc(hyphenated(namesIn(m.neighbourhood())), holds)
	}
	// An everyday word names a skill only close to the path.
	return slices.ContainsFunc(namesIn(m.neighbourhood()), holds) || slices.ContainsFunc(hyphenated(namesIn(m.sectionSoFar())), holds)
}

func namesIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r > 'z' || r != '-' && !isLetter(byte(r)) && !isDigit(byte(r)) })
}

func hyphenated(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, "-") })
}
