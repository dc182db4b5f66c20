package claim

import (
	"path"
	"slices"
	"strings"
)

func (m *Mention) isPlaceholder() bool {
	_, after := m.around(m.frame)
	joinsNames := containsAny(m.Path, []string{".md/", ".py/", ".sh/"})
	return m.Path == "" || joinsNames || isPlaceholder(m.Path) && m.otherCase() == "" ||
		strings.HasPrefix(after, "(") && m.isFolder() || strings.HasPrefix(after, "()")
}

// hasBlank reports whether a path has a part that is marked as one to fill in.
func hasBlank(name string) bool {
	return strings.ContainsAny(name, "<>{}[]*?$…%\\^") || containsAny(name, []string{
		"...", "YYYY", "NNN", "XX", "xxx", "-N.", "_N.", "-X.", "path/to",
	})
}

func isPlaceholder(name string) bool {
	if hasBlank(name) {
		return true
	}
	for part := range strings.SplitSeq(strings.ToLower(name), "/") {
		part = stem(part)
		if placeholderParts.has(part) || slices.ContainsFunc([]string{"my-", "my_", "your-", "your_"}, func(p string) bool {
			return strings.HasPrefix(part, p)
		}) {
			return true
		}
	}
	return false
}

func (m *Mention) hasStandInName() bool {
	return standInNames.has(strings.ToLower(stem(path.Base(m.Path)))) && !m.isSentTo() && !m.isCommand()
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
	switch s := m.sentence(); {
	case strings.Contains(s.before, "e.g"):
		return true
	case m.isSentTo():
		return false
	case m.looksOwn() && !m.continuesList():
		return !m.isCommand() && !s.pointsClosely() && (exampleCues.hasAny(s.lastWords(closeWords)) ||
			containsAny(strings.Join(s.lastWords(closeWords), " "), examplePhrases))
	default:
		return exampleCues.hasAny(s.words) || containsAny(s.before, examplePhrases) ||
			m.isInQuotedRequest() || m.isInExampleTag()
	}
}

// continuesList reports whether the path follows another code span, as in "such as `a`, `b` or `c`".
func (m *Mention) continuesList() bool {
	before := strings.TrimSuffix(m.sentence().before, "`")
	return strings.HasSuffix(strings.TrimRight(strings.TrimSuffix(before, " or "), ", "), "`")
}

func (m *Mention) isInExampleTag() bool {
	text := m.sectionSoFar()
	return !m.looksOwn() && strings.LastIndex(text, "<example>") > strings.LastIndex(text, "</example>")
}

// isInQuotedRequest reports whether the path is among other words that someone is quoted as saying.
func (m *Mention) isInQuotedRequest() bool {
	before := m.sentence().before
	isQuoted := strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”")
	return !m.inFence() && !m.isCommand() && isQuoted && len(wordsOf(before[strings.LastIndexAny(before, `"“`):])) > 0
}

func (m *Mention) isAuthoringExample() bool {
	if m.page.ships(m.topFolder()) && m.setting != inSample && (m.setting == inShell && m.isCommand() || m.isSentTo()) {
		return false
	}
	speaksOfSkills := m.sentence().has([]string{"skill.md"}) || strings.Contains(m.leadIn(), "skill.md")
	return speaksOfSkills && !m.page.ships(m.topFolder()) && !m.isSentTo() || m.page.profile().isAboutSkills
}

// isSampleCode reports whether the path is in a fence, and neither a command nor a comment there
// sends the reader to it.
func (m *Mention) isSampleCode() bool {
	if !m.inFence() {
		return m.setting == inCodeSpan && m.origin == fromHere && m.isOperand()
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
		isNote, isOwnCommand := isComment(before) && pointed, role == roleInterpreted && shipped &&
			!strings.ContainsAny(before, `:"`)
		return !isNote && !isOwnCommand
	case role == roleProgram:
		return !m.RunsDirectly() && !shipped
	default:
		return role != roleInterpreted && role != roleRead &&
			(!pointed || role != roleNone && (m.setting == inShell || strings.HasPrefix(before, "/")))
	}
}

// isOperand reports whether a code span holds a command or an expression that merely takes the path.
func (m *Mention) isOperand() bool {
	before, after := m.around(m.frame)
	if len(wordsOf(before)) == 0 || m.isSentTo() || m.RunsDirectly() {
		return isListing(before, after) && !m.looksOwn()
	}
	role := m.role()
	return role != roleInterpreted && role != roleRead || strings.HasPrefix(before, `"`) && !m.looksOwn()
}

// isListing recognises a line of a drawn tree, or of a tool's "path:line" output.
func isListing(before, after string) bool {
	return strings.ContainsAny(before, "├└│") || len(after) > 1 && after[0] == ':' && isDigit(after[1])
}
