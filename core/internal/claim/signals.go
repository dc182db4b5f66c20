package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/tree"
	"github.com/skillvet/skillvet/core/internal/unit"
)

// hasReason is the reason "the skill has NAME", or "" for no name.
func (f *finder) hasReason(name string) string {
	if name == "" {
		return ""
	}
	return "the " + f.owner.Kind.String() + " has " + name
}

// isOwnPath reports whether the path starts where the unit's own files are, or may.
func (m *Mention) isOwnPath() bool { return m.origin != fromInstall || m.isOwnInstall() }

// startsWithCapitals reports whether the first folder is in capitals, as something to fill in is.
func (m *Mention) startsWithCapitals() bool {
	top := m.topFolder()
	return top != strings.ToLower(top) && top == strings.ToUpper(top)
}

func (m *Mention) inAnotherCase() string {
	p := m.page
	// "Scripts/" alone is a word, or a folder of the user's.
	if !m.isOwnPath() || !hasExtension(m.Path) || m.startsWithCapitals() {
		return ""
	}
	corrected := p.otherCase(p.dir, m.Path)
	// A page that also spells a bare name correctly has two files in mind.
	if corrected != "" && m.IsBareName() && (isCommonName(m.Path) || !m.isPointedTo() && p.containsText(corrected)) {
		return ""
	}
	return p.hasReason(corrected)
}

func (m *Mention) behindDanglingLink() string {
	if !m.isOwnPath() {
		return ""
	}
	return m.page.danglingLink(m.page.dir, m.Path)
}

func (m *Mention) withAnotherExtension() string {
	if !m.isOwnPath() || m.IsBareName() || !hasExtension(m.Path) || m.setting >= inSample {
		return ""
	}
	return m.page.hasReason(m.page.otherExtension(m.page.dir, m.Path))
}

// inAnotherFolder needs a path that starts like the skill's own, since the user's project has
// files of the same names.
func (m *Mention) inAnotherFolder() string {
	top := m.topFolder()
	isOwn := m.origin == fromSkill || m.isOwnInstall() ||
		m.origin == fromHere && (top == "references" || top == "reference" || path.Dir(m.Path) == "scripts" && m.isCommand())
	if !isOwn || m.setting >= inSample || !hasExtension(m.Path) || isCommonName(m.Path) {
		return ""
	}
	return m.page.hasReason(m.page.moved(m.Path))
}

// isOneLetterOff holds for a typo in the name of a script or a reference, in a folder that the skill has.
func (m *Mention) isOneLetterOff() string {
	if !m.isOwnPath() || m.setting >= inSample || !m.looksBundled() || len(stem(path.Base(m.Path))) < shortestMisspelt {
		return ""
	}
	return m.page.hasReason(m.page.misspelt(m.page.dir, m.Path, 1))
}

// shortestMisspelt keeps "v.md" from passing as a typo for "w.md".
const shortestMisspelt = 5

// runsMovedScript holds for a command whose script the skill has in another folder. The user may have
// been given a copy of it there.
func (m *Mention) runsMovedScript() string {
	if m.origin != fromHere || m.topFolder() == "" || m.startsWithCapitals() || isCommonName(m.Path) ||
		m.page.moved(m.Path) == "" || !m.isCommand() {
		return ""
	}
	return m.page.hasReason(m.page.moved(m.Path))
}

func (m *Mention) inMovedSkill() string {
	if moved := m.pathInMovedSkill(); moved != "" && moved != m.page.file.Path { // A page names its own source.
		return "it is at " + tree.Rel(m.page.repo, moved)
	}
	return ""
}

// pathInMovedSkill returns where a path through the repository to a skill's file should lead,
// when it starts in a real folder and ends in a real skill.
func (m *Mention) pathInMovedSkill() string {
	folder, file, found := m.cutAtSkill()
	top, _, nested := strings.Cut(trimParentDirs(folder), "/")
	// "skills/NAME" is where any installed skill is.
	if !found || m.origin != fromHere || !nested || top == "skills" || !m.page.fromAbove(top+"/").Exists() {
		return ""
	}
	return m.page.inSkillNamed(path.Base(folder), file)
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

// startsAtOwnFolder holds for a variable or an install prefix. Skills also keep state there, so the
// rest must look like something that is shipped.
func (m *Mention) startsAtOwnFolder() string {
	p, top := m.page, m.topFolder()
	looksShipped := hasExtension(m.Path) && bundleFolders.has(top)
	if m.origin == fromHere || !m.isOwnPath() || !looksShipped && !m.isCommand() && (!m.isMarkdown() || !m.isPointedTo()) {
		return ""
	}
	if m.origin != fromPlugin {
		return "the path starts at the skill's own folder"
	}
	// A skill about plugins shows paths in plugins that the reader is to write.
	if p.owner.Plugin != "" && (top == "" || p.at(p.owner.Plugin, top).Exists()) || p.hasFolder(top) ||
		len(p.owner.Namesakes(path.Clean(m.Path))) > 0 {
		return "the path starts at the plugin's own folder"
	}
	return ""
}

// inProjectsSkill holds where one of a project's skills names another by its place in that project.
func (m *Mention) inProjectsSkill() string {
	p := m.page
	if m.isOwnPath() || !hasExtension(m.Path) || isPlaceholder(m.installedAs) || !unit.IsProjectSkill(p.repo, p.dir) {
		return ""
	}
	return "the path is in the project's own skills folder"
}

func (m *Mention) inShippedFolder() string {
	p, top := m.page, m.topFolder()
	if m.origin != fromHere || !p.hasFolder(top) || !m.namesFile() {
		return ""
	}
	if m.isFolder() && top != "references" && !m.isPointedTo() && !m.isListedAsBundled() {
		return ""
	}
	// A command may be given any of the user's files.
	if m.role() == roleArgument && !m.looksBundled() {
		return ""
	}
	// The user's project may have a src or docs of its own.
	if bundleFolders.has(top) ||
		p.hasFolder(path.Dir(m.Path)) && (m.isPointedTo() || m.isCommand() || m.isListedAsBundled()) {
		return "the skill has the folder " + top + "/"
	}
	return ""
}

// leadsIntoSkill holds for a file of a skill that is there, and for one reached by climbing out of this skill.
func (m *Mention) leadsIntoSkill() string {
	folder, _, found := m.cutAtSkill()
	if found && m.origin == fromHere && hasExtension(m.Path) &&
		(m.topFolder() == ".." || m.page.fromAbove(folder+"/"+unit.SkillFile).Exists()) {
		return "the path leads into the skill " + diag.Quote(path.Base(folder))
	}
	return ""
}

// inUsualFolder holds for a folder in which skills keep their files, and that this one lacks.
// Projects have such folders too, so most need more than their name.
func (m *Mention) inUsualFolder() string {
	top, holds := m.topFolder(), false
	switch {
	case m.origin != fromHere:
	case top == "references" || top == "reference":
		holds = m.isMarkdown() || m.isPointedTo() || m.isListedAsBundled()
	case top == "scripts":
		// A skill's scripts seldom have subfolders, and a project's often do.
		holds = path.Dir(m.Path) == top && !m.isFolder() && m.role() != roleRead && m.isOfferedScript()
	case bundleFolders.has(top):
		holds = m.followsReadingVerb() || m.isListedAsBundled() || m.isMarkdown() ||
			path.Dir(m.Path) == "assets" && m.isLabelled()
	case documentFolders.has(path.Dir(m.Path)):
		holds = m.isMarkdown() && (m.followsReadingVerb() || m.isListedAsBundled())
	}
	if !holds || !m.namesFile() {
		return ""
	}
	return "the text presents it as the skill's, which has no folder " + top + "/"
}

// isOfferedScript leaves out a script that a sentence names in passing, which is mostly the project's.
func (m *Mention) isOfferedScript() bool {
	if !m.InSentence() {
		return m.isCommand()
	}
	lead := m.words().lead
	if m.setting == inCodeSpan {
		lead = wordsOf(m.page.prose.Around(m.frame).Before)
	}
	return m.isEntry() || orders.Ends(lead) && (m.isCommand() || m.isPointedTo()) ||
		m.IsInterpreted() && slices.Contains(lead.Last(1), ":")
}

// namesFile sets files, folders in code and commands apart from prose such as "scripts/commands".
func (m *Mention) namesFile() bool {
	return hasExtension(m.Path) || m.isFolder() && m.setting != inProse && m.Path != m.topFolder()+"/" ||
		m.Path == "references/" && readingVerbs.In(m.words().lead.Last(2)) || m.isCommand()
}

func isCommonName(name string) bool {
	return commonNames.has(strings.ToLower(stem(path.Base(name))))
}

func firstPart(name string) string {
	first, _, _ := strings.Cut(name, "/")
	return first
}

func trimParentDirs(name string) string {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}
