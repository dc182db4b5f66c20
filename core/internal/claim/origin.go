package claim

import (
	"slices"
	"strings"
)

// origin is what a path, as written, starts from.
type origin uint8

const (
	fromHere      origin = iota // a plain relative path
	fromSkill                   // a variable for the skill's folder
	fromPlugin                  // a variable for the plugin's root, or a vague one such as {baseDir}
	fromInstall                 // a place where a host installs skills
	fromElsewhere               // the root, the home folder, a dot-folder or another variable
)

// splitOrigin separates a path from the variable, install prefix or "./" that it starts with.
func splitOrigin(text string) (from origin, rest, installedAs string) {
	if name, rest, installed := cutInstallPrefix(text); installed {
		return fromInstall, rest, name
	}
	for _, prefix := range []string{"/path/to/skill/", "path/to/skill/", "/path/to/this/skill/"} {
		if rest, found := strings.CutPrefix(text, prefix); found {
			return fromSkill, rest, ""
		}
	}
	first, rest, nested := strings.Cut(text, "/")
	switch {
	case !nested:
		return fromHere, text, ""
	case first == ".":
		if strings.HasPrefix(rest, ".") {
			return fromElsewhere, rest, ""
		}
		return fromHere, rest, ""
	case first == "..":
		return fromHere, text, ""
	case first == "" || strings.ContainsAny(first[:1], "~.@-") || strings.ContainsAny(first, ":\\") && first[0] != '$':
		return fromElsewhere, text, ""
	case strings.ContainsAny(first[:1], `${<[%"`) || first == strings.ToUpper(first) && strings.Contains(first, "_"):
		return originOfVariable(first), rest, ""
	}
	return fromHere, text, ""
}

func originOfVariable(variable string) origin {
	variable, _, _ = strings.Cut(variable, ":-")
	name := strings.Map(func(r rune) rune {
		if r < 0x80 && isLetter(byte(r)) {
			return r | 0x20
		}
		return -1
	}, variable)
	switch {
	case skillVariables.has(name):
		return fromSkill
	case pluginVariables.has(name):
		return fromPlugin
	}
	return fromElsewhere
}

// cutInstallPrefix splits a path like "~/.claude/skills/NAME/REST".
func cutInstallPrefix(text string) (name, rest string, found bool) {
	home, below, found := strings.Cut(text, "/skills/")
	if !found {
		return "", "", false
	}
	switch last := home[strings.LastIndexByte(home, '/')+1:]; {
	case home == "/mnt":
		// claude.ai mounts skills one level further down, by who supplied them.
		_, below, _ = strings.Cut(below, "/")
	case len(last) < len(".a") || last[0] != '.' || last == "..":
		homes := []string{"/Users/", "/home/", "/root/", "~/", "$HOME/", "$CODEX_HOME/"}
		isPersonal := slices.ContainsFunc(homes, func(folder string) bool { return strings.HasPrefix(home+"/", folder) })
		if !isPersonal && !strings.HasSuffix(home, "/opencode") {
			return "", "", false
		}
	}
	name, rest, _ = strings.Cut(below, "/")
	return name, rest, name != ""
}

func (m *Mention) isOwnInstall() bool {
	return m.origin == fromInstall && m.page.isOwnName(m.installedAs)
}

// projectPath returns an install path from the project's root, or "" if it starts anywhere else.
func (m *Mention) projectPath() string {
	name := strings.TrimPrefix(m.Text, "./")
	if variable, rest, _ := strings.Cut(name, "/"); strings.Contains(variable, "PROJECT_DIR") {
		name = rest
	}
	if !strings.HasPrefix(name, ".") {
		return ""
	}
	return name
}

// InstallFolder returns the one place, such as "~/.claude/skills/pdf", through which the path
// reaches a file of its own skill. It is "" for any other path, and where the skill really is there.
func (m *Mention) InstallFolder() string {
	if !m.isOwnInstall() || !m.Exists() || m.setting == inSample || m.IsOutput() {
		return ""
	}
	if m.Path == "" && m.role() != roleWorkDir || m.Path == m.page.owner.MainName {
		return "" // The folder alone, or its SKILL.md, is mostly an instruction to install there.
	}
	if m.page.tree.Resolve(m.page.repo, m.page.repo, m.Text).Exists() && !strings.HasPrefix(m.Text, "/") {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(m.Text, m.Path), "/")
}
