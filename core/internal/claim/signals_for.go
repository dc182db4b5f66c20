package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/unit"
)

func (m *Mention) otherCase() string { return m.page.otherCase(m.page.dir, m.Path) }

func (m *Mention) existsInAnotherCase() bool {
	// "Scripts/" alone is a word, or a folder of the user's.
	return (hasExtension(m.Path) || strings.Count(m.Path, "/") > 1) && m.otherCase() != ""
}

// existsNearby reports whether the skill has the file under another extension or in another folder.
func (m *Mention) existsNearby() bool {
	if !hasExtension(m.Path) || m.setting >= inSample && m.origin == fromHere {
		return false
	}
	if m.page.otherExtension(m.page.dir, m.Path) != "" {
		return true
	}
	if projectFiles.has(strings.ToLower(stem(path.Base(m.Path)))) || m.page.moved(m.Path) == "" {
		return false
	}
	// A skill's templates share their names with the user's files, so the path must look like its own.
	top := m.topFolder()
	return m.origin != fromHere || m.isCommand() || top == "references" || top == "reference" ||
		(top == "" || bundleFolders.has(top) || likelyFolders.has(top)) && m.isPointedTo()
}

// cutAtSkill splits a path like "team/pdf/scripts/a.py" into what would be a skill's folder and its file.
func (m *Mention) cutAtSkill() (folder, file string, found bool) {
	for at := 0; ; {
		length := strings.IndexByte(m.Path[at:], '/')
		if length < 0 {
			return "", "", false
		}
		at += length + 1
		folder, file = m.Path[:at-1], m.Path[at:]
		if top, _, nested := strings.Cut(file, "/"); file == unit.SkillFile || nested && bundleFolders.has(top) {
			return folder, file, path.Base(folder) != ".."
		}
	}
}

// staleSkillPath returns where a path through the repository to a skill's file should lead, when
// it starts in a real folder and ends in a real skill.
func (m *Mention) staleSkillPath() string {
	folder, file, found := m.cutAtSkill()
	top, _, nested := strings.Cut(withoutClimb(folder), "/")
	// "skills/NAME" is where any installed skill is.
	if !found || m.origin != fromHere || !nested || top == "skills" || !m.page.fromAbove(top+"/").Exists() {
		return ""
	}
	return m.page.inSkillNamed(path.Base(folder), file)
}

func (m *Mention) isStaleSkillPath() bool { return m.staleSkillPath() != "" }

// leadsIntoSkill holds for a file of a skill that is there, and for one reached by climbing out of this skill.
func (m *Mention) leadsIntoSkill() bool {
	folder, _, found := m.cutAtSkill()
	return found && hasExtension(m.Path) && (m.topFolder() == ".." || m.page.fromAbove(folder+"/"+unit.SkillFile).Exists())
}

func withoutClimb(name string) string {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

// startsAtOwnFolder holds for a variable or install prefix. Skills also keep state there, so the
// rest must look like something that is shipped.
func (m *Mention) startsAtOwnFolder() bool {
	if m.origin == fromHere || strings.HasPrefix(m.Path, ".") && m.topFolder() != ".." {
		return false
	}
	return m.isCommand() || hasExtension(m.Path) && (bundleFolders.has(m.topFolder()) || m.isMarkdown() && m.isPointedTo())
}

func (m *Mention) isInShippedFolder() bool {
	top := m.topFolder()
	if !m.page.ships(top) || !m.namesSomething() {
		return false
	}
	if bundleFolders.has(top) {
		return true
	}
	// The user's project may have a src or docs of its own.
	return m.page.ships(path.Dir(m.Path)) && (likelyFolders.has(top) && m.isMarkdown() || m.isPointedTo() ||
		m.isCommand() || m.isListedAsBundled())
}

func (m *Mention) isInBundleFolder() bool {
	top, isDeep := m.topFolder(), strings.Count(m.Path, "/") > 1
	switch {
	case !bundleFolders.has(top):
		return top == "reference" && m.isMarkdown()
	case m.Path == top+"/":
		return top == "references" && m.sentence().pointsClosely()
	case !m.namesSomething():
		return false
	case m.isFolder():
		return m.isPointedTo() || m.isListedAsBundled() || m.page.inSiblingSkill(m.Path) != ""
	case !frameworkFolders.has(top) || m.isMarkdown() || m.isListedAsBundled():
		return true
	case mediaExtensions.has(path.Ext(m.Path)):
		return !isDeep && !m.page.profile().teachesFramework &&
			(m.isPointedTo() || slices.Contains(m.sentence().lastWords(1), "from"))
	case isDeep:
		return top != "resources" && m.isSentTo()
	case m.page.profile().teachesFramework:
		return m.isSentTo() || m.isCommand() ||
			offeringWords.hasAny(wordsOf(m.sentence().before+" "+m.sentence().after)) ||
			strings.Contains(path.Base(m.Path), "template")
	}
	return true
}

// namesSomething sets files, folders and commands apart from prose such as "scripts/commands".
func (m *Mention) namesSomething() bool {
	return hasExtension(m.Path) || m.isFolder() && m.setting != inProse || m.isCommand()
}

func (m *Mention) isPointedTo() bool {
	return m.sentence().cue == points || m.role() == roleRead
}

// isSentTo is the plainest pointer: "see", "read" or the like, right before the path.
func (m *Mention) isSentTo() bool { return readingVerbs.hasAny(m.sentence().lastWords(1)) }

func (m *Mention) isPointedToDocument() bool {
	return m.isMarkdown() && likelyFolders.has(m.topFolder()) && (m.isPointedTo() || m.isListedAsBundled())
}

func (m *Mention) isListedAsBundled() bool {
	return !m.inFence() && m.opensEntry() && bundleHeadings.hasAny(wordsOf(m.heading()))
}

func (m *Mention) isListedAsReference() bool {
	heading := m.heading()
	return (heading == "reference files" || heading == "references" && m.isMarkdown()) && hasExtension(m.Path) &&
		m.isListedAsBundled() &&
		!strings.Contains(m.topFolder(), ".")
}
