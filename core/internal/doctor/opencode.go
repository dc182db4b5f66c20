package doctor

import (
	"slices"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/jsondoc"
)

// openCode parses skills concurrently, so either of two with one name may win.
func (e *exam) openCode() *setup {
	home := below(e.dirFromEnv("XDG_CONFIG_HOME", ".config"), "opencode")
	s := e.newSetup(hosts.OpenCode, ".opencode/skills", below(home, "skills"))
	s.signs, s.sameName = append([]string{home}, inEach(e.projectDirs, ".opencode", "opencode.json")...), eitherWins
	s.reads(inEach(e.projectDirs, s.projectFolder, ".opencode/skill")...)
	s.reads(s.userFolder, below(home, "skill"))
	bases := append(slices.Clone(e.projectDirs), e.Home)
	s.reads(inEach(bases, ".agents/skills", ".claude/skills")...)
	s.configure = func() {
		s.disableByVariable("OPENCODE_DISABLE_CLAUDE_CODE", inEach(bases, ".claude/skills"))
		s.disableByVariable("OPENCODE_DISABLE_CLAUDE_CODE_SKILLS", inEach(bases, ".claude/skills"))
		s.disableByVariable("OPENCODE_DISABLE_EXTERNAL_SKILLS", inEach(bases, ".claude/skills", ".agents/skills"))
		names := []string{"opencode.json", "opencode.jsonc"}
		own := e.readJSON(withComments, inEach([]string{home}, names...)...)
		settings := slices.Concat(own, e.readJSON(withComments, inEach(e.outermostFirst(), names...)...))
		for i, item := range settings.items("skills", "paths") {
			if dir := e.pathIn(e.Tree.WorkDir, item.Text); i < len(own.items("skills", "paths")) || e.inProject(dir) {
				s.reads(dir)
			} else {
				e.noteUnread(dir, outsideProject)
			}
		}
		s.restrictions = append(s.restrictions, openCodePermission(settings))
	}
	return s
}

func (s *setup) disableByVariable(variable string, dirs []string) {
	if value := s.exam.Getenv(variable); value != "1" && value != "true" {
		return
	}
	for i := range s.folders {
		if f := &s.folders[i]; slices.Contains(dirs, f.path) {
			f.reasons = append(f.reasons, Reason{
				Cause: causeSetting, Status: NotOffered, Suggestion: "unset that variable",
				Message: variable + " is set, so the host does not look for skills in " + s.exam.displayPath(f.path),
			})
		}
	}
}

// openCodePermission applies permission.skill, which is one word or patterns of which the last that fits counts.
func openCodePermission(settings layers) func(*offer) []Reason {
	rules := settings.members("permission", "skill")
	if all := settings.get("permission", "skill"); all.Kind == jsondoc.String {
		rules = []member{{"*", all}}
	}
	return func(o *offer) []Reason {
		for _, rule := range slices.Backward(rules) {
			if !matches(rule.key, o.name) {
				continue
			}
			if rule.Text == "deny" {
				return rule.reason(NotOffered, `permission.skill sets it to "deny"`, `set it to "allow" or "ask"`)
			}
			break
		}
		return settings.get("tools", "skill").turnsOff("tools.skill", "every skill")
	}
}
