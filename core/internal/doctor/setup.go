package doctor

import (
	"fmt"
	"slices"

	"github.com/skillvet/skillvet/core/internal/hosts"
)

// setup is one host as it is set up on the machine.
type setup struct {
	*hosts.Profile
	exam *exam
	// signs are the paths whose existence shows that the host is in use.
	signs []string
	// folders are those that the host reads. Of two skills with one name, the earlier folder's wins.
	folders []folder
	// projectFolder and userFolder are where a skill is best put for this host.
	projectFolder, userFolder string
	sameName                  sameNameRule
	// configure reads the settings, and adds the folders and restrictions that they give. It is called
	// only for a host that is examined.
	configure func()

	// restrictions each return what a setting does to a skill.
	restrictions []func(*offer) []Reason
	// budget is the room in the listing, when a setting gives it, and namesOnly leaves descriptions out.
	budget    int
	namesOnly bool
	// budgetSetting tells the user how to make more room.
	budgetSetting string

	offers []*offer
	// best is the offer that counts for each skill, and byName the one for each name.
	best   map[*skill]*offer
	byName map[string]*offer
	// inPlugins finds the skills of the host's plugins by [skill.pluginKey].
	inPlugins map[string]*skill
}

// sameNameRule is what a host does with two skills of one name.
type sameNameRule uint8

const (
	firstWins sameNameRule = iota
	keepsBoth
	eitherWins
)

// folder is one folder in which a host looks for skills.
type folder struct {
	path string
	// plugin names the installed plugin that the folder belongs to, and prefix goes before its skills' names.
	plugin, prefix string
	// root is the plugin's folder. When path is one skill and not a folder of them, isSkill is set.
	root    string
	isSkill bool
	// bundled marks the skills that come with the host.
	bundled bool
	// reasons hold for every skill in the folder.
	reasons []Reason
}

func (e *exam) setups() []*setup {
	return []*setup{e.claudeCode(), e.codex(), e.gemini(), e.copilot(), e.vsCode(), e.cursor(), e.openCode(), e.openClaw()}
}

func (e *exam) newSetup(name, projectFolder, userFolder string) *setup {
	return &setup{
		Profile: hosts.Named([]string{name})[0], exam: e, projectFolder: projectFolder, userFolder: userFolder,
		configure: func() {},
	}
}

// reads adds folders, given as FS paths. It passes over an empty one, and one that is already there.
func (s *setup) reads(dirs ...string) {
	for _, dir := range dirs {
		if dir != "" && !slices.ContainsFunc(s.folders, func(f folder) bool { return f.path == dir }) {
			s.folders = append(s.folders, folder{path: dir})
		}
	}
}

// sign returns the first path that shows the host to be in use, or "".
func (s *setup) sign() string {
	for _, sign := range s.signs {
		if sign != "" && s.exam.exists(sign) {
			return sign
		}
	}
	return ""
}

// assumeCodex takes .agents/skills as a sign of Codex where the home folder shows no host at all, as in CI.
// Elsewhere that folder proves nothing, since installers fill it for every host.
func (e *exam) assumeCodex(setups []*setup) {
	var codex *setup
	others := false
	for _, s := range setups {
		sign := s.sign()
		if sign != "" && !e.inProject(sign) {
			return
		}
		if others = others || sign != ""; s.Name == hosts.Codex {
			codex = s
		}
	}
	// With no sign of any host, all are asked anyway.
	if others {
		codex.signs = append(codex.signs, inEach(e.projectDirs, codex.projectFolder)...)
	}
}

// choose returns the hosts that are named, or else those that are present, or else all.
func choose(setups []*setup, named []string) ([]*setup, error) {
	for _, name := range named {
		if err := hosts.Check(name); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(setups, func(s *setup) bool { return s.Name == name }) {
			return nil, fmt.Errorf(`%s reads no folder on this machine; try "skillvet hosts --host %[1]s"`, name)
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(setups), func(s *setup) bool {
		if len(named) > 0 {
			return !slices.Contains(named, s.Name)
		}
		return s.sign() == ""
	})
	if len(chosen) == 0 {
		return setups, nil
	}
	return chosen, nil
}
