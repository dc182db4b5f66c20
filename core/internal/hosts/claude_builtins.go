package hosts

import (
	"slices"
	"strings"
)

// IsClaudeCodeSkill reports whether Claude Code 2.1.239 has a prompt of this name, which a skill replaces.
func IsClaudeCodeSkill(name string) bool {
	return slices.Contains([]string{
		"batch", "claude-api", "dataviz", "debug", "deep-research", "design-sync", "doctor",
		"fewer-permission-prompts", "loop", "run", "run-skill-generator", "schedule", "security-review", "simplify",
		"verify",
	}, name)
}

// IsClaudeCodeCommand reports whether Claude Code 2.1.239 has a command of this name that may win over a
// skill. Those are its built-in commands and the aliases of its bundled skills, such as "review". The
// bundled "code-review" is one too, since it wins in the desktop app (mattpocock/skills#483).
func IsClaudeCodeCommand(name string) bool {
	const commands = " add-dir advisor agents artifacts auto-mode-setup autocompact autofix-pr background " +
		"branch btw bug cd checkup chrome clear code-review color compact config context copy cost design-login " +
		"desktop diff effort exit export fast feedback focus fork goal heapdump help hooks ide import init " +
		"insights install-github-app install-slack-app keybindings list-agents login logout mcp memory mobile " +
		"model passes permissions plan plugin powerup privacy-settings proactive radio recap release-notes " +
		"reload-plugins reload-skills remote-control remote-env rename resume review rewind sandbox " +
		"scroll-speed setup-bedrock setup-vertex skills stats status statusline stickers stop subtask tasks " +
		"team-onboarding teleport terminal-setup theme tui ultrareview upgrade usage usage-credits voice " +
		"web-setup workflows "
	return !strings.Contains(name, " ") && strings.Contains(commands, " "+name+" ")
}
