package doctor

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/hosts"
)

// workspaces are the folders that an editor is likely to have open.
func (e *exam) workspaces() []string {
	return slices.DeleteFunc(slices.Clone(e.projectDirs), func(dir string) bool {
		return dir != e.Tree.WorkDir && dir != e.repo
	})
}

func (e *exam) vsCode() *setup {
	s := e.newSetup(hosts.VSCode, gitHubFolders[0], below(e.Home, ".copilot/skills"))
	profiles := []string{
		below(e.dirFromEnv("XDG_CONFIG_HOME", ".config"), "Code/User"),
		below(e.Home, "Library/Application Support/Code/User"),
		below(e.dirFromEnv("APPDATA", "AppData/Roaming"), "Code/User"),
	}
	s.signs = slices.Concat(profiles, []string{below(e.Home, ".vscode")}, inEach(e.projectDirs, s.projectFolder))
	s.reads(inEach(e.workspaces(), gitHubFolders...)...)
	s.reads(s.userFolder, below(e.Home, ".agents/skills"), below(e.Home, ".claude/skills"))
	s.configure = func() {
		const locations = "chat.agentSkillsLocations"
		own := e.readJSON(withComments, inEach(profiles, "settings.json")...)
		settings := slices.Concat(own, e.readJSON(withComments, inEach(e.workspaces(), ".vscode/settings.json")...))
		for i, location := range settings.members(locations) {
			dir := e.pathIn(e.repo, location.key)
			isKnown := slices.ContainsFunc(s.folders, func(f folder) bool { return f.path == dir })
			// A project's settings were written by others, so they do not send the search out of it.
			if i >= len(own.members(locations)) && !isKnown && !e.inProject(dir) {
				e.noteUnread(dir, outsideProject)
				continue
			}
			s.reads(dir)
			if at := slices.IndexFunc(s.folders, func(f folder) bool { return f.path == dir }); at >= 0 {
				s.folders[at].reasons = location.turnsOff(locations, e.displayPath(dir))
			}
		}
		allOff := settings.get("chat.useAgentSkills").turnsOff("chat.useAgentSkills", "every skill")
		s.restrictions = append(s.restrictions, func(*offer) []Reason { return allOff })
	}
	return s
}
