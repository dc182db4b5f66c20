package doctor

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/tree"
)

// claudeManaged are where an administrator puts skills and settings, on Linux, macOS and Windows.
var claudeManaged = []string{"etc/claude-code", "Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode"}

// claudeCode follows code.claude.com/docs/en/skills for 2.1.239, and the files that 2.1.358 writes.
func (e *exam) claudeCode() *setup {
	home := e.dirFromEnv("CLAUDE_CONFIG_DIR", ".claude")
	s := e.newSetup(hosts.ClaudeCode, ".claude/skills", below(home, "skills"))
	s.signs = append([]string{home, below(e.Home, ".claude.json")}, inEach(e.projectDirs, ".claude")...)
	managed := slices.DeleteFunc(slices.Clone(claudeManaged), func(dir string) bool { return !e.exists(dir) })
	s.reads(inEach(managed, ".claude/skills")...)
	s.reads(s.userFolder)
	s.reads(inEach(e.projectDirs, s.projectFolder)...)
	s.budgetSetting = ", or raise skillListingBudgetFraction"
	s.configure = func() {
		settings := e.readJSON(strictJSON, slices.Concat([]string{below(home, "settings.json")},
			inEach(e.outermostFirst(), ".claude/settings.json", ".claude/settings.local.json"),
			inEach(managed, "managed-settings.json"))...)
		s.addClaudePlugins(home, settings)
		s.reads(below(home, "skills/synced"))
		s.restrictions = append(s.restrictions, claudeOverride(settings), claudeDenial(settings), claudeLimits)
		s.budget, _ = strconv.Atoi(cmp.Or(settings.get("env", "SLASH_COMMAND_TOOL_CHAR_BUDGET").Text,
			e.Getenv("SLASH_COMMAND_TOOL_CHAR_BUDGET")))
		share, err := strconv.ParseFloat(settings.get("skillListingBudgetFraction").Text, 64)
		if err == nil && s.budget == 0 {
			s.budget = int(share * 100 * float64(s.Listing.Limit(e.ContextTokens)) / float64(s.Listing.Percent))
		}
	}
	return s
}

func (s *setup) addClaudePlugins(home string, settings layers) {
	e := s.exam
	// A plugin may also be put straight into a skills folder.
	for _, f := range slices.Clone(s.folders) {
		for _, dir := range e.subfolders(f.path) {
			if e.exists(tree.Join(dir, ".claude-plugin/plugin.json")) {
				id := path.Base(dir) + "@skills-dir"
				s.readsPlugin(id, dir, pluginSwitch(settings, id))
			}
		}
	}
	for _, installed := range e.readJSON(strictJSON, below(home, "plugins/installed_plugins.json")).members("plugins") {
		id, installs := installed.key, installed.AsList()
		for _, install := range installs {
			// One that was installed for another project is not expected here.
			if project := install.TextOf("projectPath"); project != "" && !e.containsWorkDir(e.Path(project)) {
				continue
			}
			dir, enabled := e.pathIn(home, install.TextOf("installPath")), settings.get("enabledPlugins", id)
			reasons := pluginSwitch(settings, id)
			if !enabled.Exists() &&
				e.readJSON(strictJSON, below(dir, ".claude-plugin/plugin.json")).get("defaultEnabled").isFalse() {
				reasons = []Reason{{
					Cause: causeSetting, Status: NotOffered, Message: "the plugin " + id + " is off until it is enabled",
					Suggestion: "enable it in /plugin",
				}}
			}
			s.readsPlugin(id, dir, reasons)
			break
		}
	}
}

func claudeOverride(settings layers) func(*offer) []Reason {
	return func(o *offer) []Reason {
		const suggestion = `remove that entry, or set it to "on"`
		override := settings.get("skillOverrides", o.name)
		message := "skillOverrides sets it to " + diag.Quote(override.Text)
		switch {
		case o.folder.plugin != "":
		case override.Text == "off":
			return override.reason(NotOffered, message, suggestion)
		case override.Text == "user-invocable-only":
			o.unlisted = true
			return override.reason(Limited, message+", so the model never chooses it", suggestion)
		case override.Text == "name-only":
			o.nameOnly = true
			return override.reason(Limited, message+", so the model does not see its description", suggestion)
		}
		return nil
	}
}

// claudeDenial follows the rules Skill, Skill(NAME) and Skill(NAME *) of permissions.deny.
func claudeDenial(settings layers) func(*offer) []Reason {
	rules := settings.items("permissions", "deny")
	return func(o *offer) []Reason {
		for _, rule := range rules {
			pattern, isSkillRule := strings.CutPrefix(rule.Text, "Skill(")
			pattern = strings.TrimSuffix(pattern, ")")
			name := strings.TrimSuffix(strings.TrimSuffix(pattern, " *"), ":*")
			if rule.Text == "Skill" || isSkillRule && (name == o.name || matches(pattern, o.name)) {
				return rule.reason(Limited, "a rule in permissions.deny keeps the model from calling it",
					"call it by name, or remove the rule")
			}
		}
		return nil
	}
}

func claudeLimits(o *offer) (reasons []Reason) {
	if hosts.IsClaudeCodeCommand(o.name) {
		reasons = append(reasons, Reason{
			Cause: causeSameName, Status: Limited, Suggestion: "rename the skill and its folder",
			Message: "the host has its own /" + o.name + ", and typing that may not reach the skill",
		})
	}
	u := o.skill.unit
	if front := u.Fields(); front != nil && front.Field("paths") != nil {
		if paths := front.Field("paths"); paths.Value.Text != "" || len(paths.Value.Items) > 0 {
			o.unlisted = true
			reason := Reason{
				Cause: causeInvocation, Status: Limited, Suggestion: "remove that key to have it offered always",
				Message: "paths is set, so the model is offered it only while it works on matching files",
			}
			reasons = append(reasons, reason.at(u, &hosts.Problem{Span: paths.KeySpan}))
		}
	}
	return reasons
}
