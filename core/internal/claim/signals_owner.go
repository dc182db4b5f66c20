package claim

import (
	"slices"
	"strings"
)

func (m *Mention) isInstalledElsewhere() bool {
	return m.origin == fromInstall && !m.page.isOwnName(m.installedAs)
}

func (m *Mention) belongsElsewhere() bool {
	if m.origin != fromHere {
		return false
	}
	s := m.sentence()
	isOtherSkills := strings.Contains(s.before, "skill's") && !strings.Contains(s.before, "this skill's") &&
		!strings.Contains(s.before, "the skill's")
	switch {
	case isOtherSkills || ownerCues.hasAny(s.lastWords(2)) || m.topFolder() != "references" &&
		containsAny(s.before, possessionPhrases):
		return true
	case m.page.ships(m.topFolder()):
		return false
	case s.locatesElsewhere():
		return true
	case m.looksOwn():
		return containsAny(s.before, elsewherePhrases) || s.beside().has(elsewherePhrases)
	}
	return s.has(elsewherePhrases) || editingVerbs.hasAny(s.lastWords(1)) || m.isListedAmongProjectFiles() ||
		containsAny(m.leadIn(), possessionPhrases) || containsAny(s.before+m.leadIn(), projectPhrases) ||
		!m.inFence() && containsAny(m.heading(), projectHeadings)
}

// locatesElsewhere reports whether the path is followed by a place, and not by the skill's own.
func (s *sentence) locatesElsewhere() bool {
	words := wordsOf(s.place())
	return len(words) > 2 && words[1] == "the" && !ownPlaces.has(words[2]) &&
		places.hasAny(words[2:min(len(words), reachWords)])
}

func (m *Mention) isProjectCommand() bool {
	if m.origin != fromHere || m.role() == roleNone {
		return false
	}
	if !m.inFence() {
		return isProjectTool(m.use().command) && !m.page.ships(m.topFolder())
	}
	block := m.page.commandBlock(m.block)
	if block.runsOwnFile {
		return false
	}
	// A skill that ships the folder gets the benefit of one such neighbour.
	return block.leavesAt < m.Span.Start || block.projectCommands > 1 || block.projectCommands == 1 &&
		!m.page.ships(m.topFolder())
}

// isTaughtToolsScript reports whether a fenced command belongs to the checkout of a tool that the
// skill teaches.
func (m *Mention) isTaughtToolsScript() bool {
	return m.inFence() && m.origin == fromHere && m.topFolder() == "scripts" && m.page.profile().teachesTool &&
		m.page.inSiblingSkill(m.Path) == ""
}

// isInNamedSkill reports whether the path exists in another skill that the text names.
func (m *Mention) isInNamedSkill() bool {
	p := m.page
	if first, rest, _ := strings.Cut(m.Path, "/"); !bundleFolders.has(first) && first != ".." &&
		p.inSkillNamed(first, rest) != "" {
		return true
	}
	skills := p.index().skills
	holds := func(name string) bool {
		return skills[name] && !p.isOwnName(name) && p.inSkillNamed(name, m.Path) != ""
	}
	if m.origin != fromHere {
		return slices.ContainsFunc(hyphenated(namesIn(m.neighbourhood())), holds)
	}
	// An everyday word names a skill only close to the path.
	return slices.ContainsFunc(namesIn(m.neighbourhood()), holds) ||
		slices.ContainsFunc(hyphenated(namesIn(m.sectionSoFar())), holds)
}

// isInAbsentSkill reports whether the sentence gives the path to a skill that is not in the repository.
func (m *Mention) isInAbsentSkill() bool {
	s := m.sentence()
	text := s.before + " " + s.place()
	words := wordsOf(text)
	for i := 1; i < len(words) && m.origin == fromHere; i++ {
		name := words[i-1]
		isName := name == "that" || strings.Contains(name, "-") || strings.Contains(text, "`"+name+"` skill")
		if words[i] == "skill" && isName && !m.page.isOwnName(name) && m.page.inSkillNamed(name, "") == "" {
			return true
		}
	}
	return false
}

func namesIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return r > 'z' || r != '-' && !isLetter(byte(r)) && !isDigit(byte(r))
	})
}

func hyphenated(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(name, "-") })
}
