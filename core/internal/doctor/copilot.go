package doctor

import (
	"path"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
)

var gitHubFolders = []string{".github/skills", ".agents/skills", ".claude/skills"}

// copilot follows what Copilot CLI 1.0.102 was seen to do. It does not read ~/.claude/skills.
func (e *exam) copilot() *setup {
	home := e.dirFromEnv("COPILOT_HOME", ".copilot")
	s := e.newSetup(hosts.Copilot, gitHubFolders[0], below(home, "skills"))
	s.signs = append([]string{home}, inEach(e.projectDirs, s.projectFolder)...)
	s.reads(inEach(e.projectDirs, gitHubFolders...)...)
	s.reads(s.userFolder, below(e.Home, ".agents/skills"))
	s.configure = func() {
		settings := e.readJSON(withComments, below(home, "settings.json"))
		s.addCopilotPlugins(home, settings)
		for _, dir := range settings.items("skillDirectories") {
			s.reads(e.pathIn(e.Tree.WorkDir, dir.Text))
		}
		s.restrictions = append(s.restrictions,
			disabledByList("disabledSkills", settings.items("disabledSkills"), func(a, b string) bool { return a == b }))
	}
	return s
}

func (s *setup) addCopilotPlugins(home string, settings layers) {
	e := s.exam
	add := func(id, dir string) {
		s.readsPlugin(id, dir, pluginSwitch(settings, id))
	}
	for _, marketplace := range e.subfolders(below(home, "installed-plugins")) {
		for _, dir := range e.subfolders(marketplace) {
			add(path.Base(dir)+"@"+path.Base(marketplace), dir)
		}
	}
	// The plugins of a marketplace in a local folder are not copied.
	for _, enabled := range settings.members("enabledPlugins") {
		name, marketplace, _ := strings.Cut(enabled.key, "@")
		dir := e.pathIn(home, settings.get("extraKnownMarketplaces", marketplace, "source", "path").Text)
		catalogue := inEach([]string{dir}, ".claude-plugin/marketplace.json", ".github/plugin/marketplace.json")
		for _, entry := range e.readJSON(withComments, catalogue...).get("plugins").Items {
			if source := e.pathIn(dir, entry.TextOf("source")); entry.TextOf("name") == name && source != "" &&
				tree.Within(dir, source) {
				add(enabled.key, source)
			}
		}
	}
}
