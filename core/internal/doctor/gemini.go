package doctor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// gemini follows skillManager.js and trust.js of Gemini CLI 0.61.0.
func (e *exam) gemini() *setup {
	user := e.dirFromEnv("GEMINI_CLI_HOME", ".")
	home := below(user, ".gemini")
	s := e.newSetup(hosts.Gemini, ".gemini/skills", below(home, "skills"))
	s.signs = append([]string{home}, inEach(e.projectDirs, ".gemini")...)
	s.reads(inEach(e.projectDirs, ".agents/skills", s.projectFolder)...)
	inProject := len(s.folders)
	s.reads(below(user, ".agents/skills"), s.userFolder)
	s.configure = func() {
		settings := e.readJSON(withComments, below(home, "settings.json"))
		trust := e.geminiTrust(home, settings)
		if len(trust) == 0 || trust[0].Status != NotOffered {
			settings = append(settings, e.readJSON(withComments, tree.Join(e.Tree.WorkDir, ".gemini/settings.json"))...)
		}
		for i := range s.folders[:inProject] {
			s.folders[i].reasons = trust
			if base := path.Dir(path.Dir(s.folders[i].path)); base != e.Tree.WorkDir {
				s.folders[i].reasons = []Reason{{
					Cause: causeFolder, Status: NotOffered, Suggestion: "start it in " + e.displayPath(base),
					Message: "the host reads a project's skills only in the folder where it is started",
				}}
			}
		}
		s.addGeminiExtensions(below(home, "extensions"))
		allOff := settings.get("skills", "enabled").turnsOff("skills.enabled", "every skill")
		s.restrictions = append(s.restrictions, func(*offer) []Reason { return allOff },
			disabledByList("skills.disabled", settings.items("skills", "disabled"), strings.EqualFold))
	}
	return s
}

// geminiTrust returns why the host leaves out the project's skills, or nil if the folder is trusted.
func (e *exam) geminiTrust(home string, settings layers) []Reason {
	if e.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true" || settings.get("security", "folderTrust", "enabled").isFalse() {
		return nil
	}
	var nearest member
	for _, rule := range e.readJSON(withComments, below(home, "trustedFolders.json")).members() {
		dir := e.Path(rule.key)
		if rule.Text == "TRUST_PARENT" {
			dir = tree.Parent(dir)
		}
		if len(rule.key) > len(nearest.key) && e.containsWorkDir(dir) {
			nearest = rule
		}
	}
	switch nearest.Text {
	case "TRUST_FOLDER", "TRUST_PARENT":
		return nil
	case "DO_NOT_TRUST":
		return nearest.reason(NotOffered, "this folder is not trusted, so the host leaves out the project's skills",
			"remove that entry, and trust the folder when the host asks")
	}
	return []Reason{{
		Cause: causeSetting, Status: Limited, Suggestion: "trust the folder when the host asks",
		Message: "this folder is not yet trusted, and the host offers a project's skills only once it is",
	}}
}

func (s *setup) addGeminiExtensions(dir string) {
	e := s.exam
	enablement := e.readJSON(strictJSON, below(dir, "extension-enablement.json"))
	for _, root := range e.subfolders(dir) {
		// An extension that was linked is read from where it is developed.
		install := e.readJSON(strictJSON, below(root, ".gemini-extension-install.json"))
		if install.get("type").Text == "link" {
			root = e.pathIn(root, install.get("source").Text)
		}
		manifest := e.readJSON(strictJSON, below(root, "gemini-extension.json"))
		if len(manifest) == 0 {
			continue
		}
		name := cmp.Or(manifest.get("name").Text, path.Base(root))
		var reasons []Reason
		for _, rule := range slices.Backward(enablement.items(name, "overrides")) {
			scope, disables := strings.CutPrefix(rule.Text, "!")
			if !matches(scope, "/"+e.Tree.WorkDir+"/") {
				continue
			}
			if disables {
				reasons = rule.reason(NotOffered, "the extension "+name+" is disabled", `enable it with "gemini extensions enable"`)
			}
			break
		}
		s.folders = append(s.folders, folder{path: below(root, "skills"), plugin: name, root: root, reasons: reasons})
	}
}
