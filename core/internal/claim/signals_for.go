package claim

import (
	"path"
	"strings"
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

// staleSkillPath returns where a path through the repository to a skill's file should lead, when
// it starts in a real folder and ends in a real skill.
func (m *Mention) staleSkillPath() string {
	parts := strings.Split(m.Path, "/")
	if m.origin != fromHere || parts[0] == "skills" || parts[0] == ".." {
		return ""
	}
	for i := 2; i < len(parts); i++ {
		if (parts[i] == "SKILL.md" || bundleFolders.has(parts[i])) && m.page.fromAbove(parts[0]+"/").Exists() {
			return m.page.inSkillNamed(parts[i-1], strings.Join(parts[i:], "/"))
		}
	}
	return ""
}

func (m *Mention) isStaleSkillPath() bool { return m.staleSkillPath() != "" }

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
	return m.page.ships(path.Dir(m.Path)) && (likelyFolders.has(top) && m.isMarkdown() || m.isPointedTo() || m.isCommand() || m.isListedAsBundled())
}

func (m *Mention) isInBundleFolder() bool {
	top := m.topFolder()
	switch {
	case !bundleFolders.has(top):
		return false
	case m.Path == top+"/":
		cue, distance := m.cue()
		return top == "references" && cue == points && distance <= 1
	case !m.namesSomething():
		return false
	case m.isFolder():
		return m.isPointedTo() || m.isListedAsBundled() || m.page.inSiblingSkill(m.Path) != ""
	case frameworkFolders.has(top) && !m.isMarkdown() && (strings.Count(m.Path, "/") > 1 || mediaExtensions.has(path.Ext(m.Path))):
		return m.isListedAsBundled()
	}
	return true
}

// namesSomething sets files, folders and commands apart from prose such as "scripts/commands".
func (m *Mention) namesSomething() bool {
	return hasExtension(m.Path) || m.isFolder() && m.setting != inProse || m.isCommand()
}

func (m *Mention) isPointedTo() bool {
	cue, _ := m.cue()
	return cue == points || m.role() == roleRead
}

func (m *Mention) isPointedToDocument() bool {
	return m.isMarkdown() && likelyFolders.has(m.topFolder()) && (m.isPointedTo() || m.isListedAsBundled())
}

func (m *Mention) isListedAsBundled() bool {
	return !m.inFence() && m.opensEntry() && bundleHeadings.hasAny(wordsOf(m.heading()))
}

func (m *Mention) isListedAsReference() bool {
	heading := m.heading()
	return (heading == "reference files" || heading == "references" && m.isMarkdown()) && hasExtension(m.Path) && m.isListedAsBundled() &&
		!strings.Contains(m.topFolder(), ".")
}
