package doctor

import "github.com/skillvet/skillvet/core/internal/hosts"

// openClaw works in a workspace of its own, wherever it is started.
func (e *exam) openClaw() *setup {
	home := e.dirFromEnv("OPENCLAW_STATE_DIR", ".openclaw")
	s := e.newSetup(hosts.OpenClaw, "", below(home, "skills"))
	s.signs = []string{home}
	s.reads(below(e.Home, ".agents/skills"), s.userFolder)
	s.configure = func() {
		settings := e.readJSON(withComments, below(home, "openclaw.json"))
		workspace := e.pathIn(home, settings.get("agents", "defaults", "workspace").Text)
		if workspace == "" {
			workspace = below(home, "workspace")
		}
		shared := s.folders
		s.folders = nil
		s.reads(below(workspace, "skills"), below(workspace, ".agents/skills"))
		s.folders = append(s.folders, shared...)
		for _, dir := range settings.items("skills", "load", "extraDirs") {
			s.reads(e.pathIn(home, dir.Text))
		}
		s.restrictions = append(s.restrictions, func(o *offer) []Reason {
			return settings.get("skills", "entries", o.name, "enabled").turnsOff("enabled in skills.entries", "the skill")
		})
	}
	return s
}
