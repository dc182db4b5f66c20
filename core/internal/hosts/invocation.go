package hosts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// Text returns a top-level value as its author meant it, even where the YAML is at fault, or "".
func Text(s *unit.Unit, key string) string { return read(s).textOf(key) }

// NameOf returns the name under which the host offers a skill that it finds in a folder, without a
// plugin's prefix.
func (p *Profile) NameOf(s *unit.Unit, folder string, inPlugin bool) string {
	if p.Name == VSCode || p.Name == ClaudeCode && !inPlugin {
		return folder
	}
	return cmp.Or(Text(s, "name"), folder)
}

// HiddenFromModel returns the line by which a skill asks the host not to list it to the model, or nil.
func (p *Profile) HiddenFromModel(s *unit.Unit) *Problem {
	if !p.minds(NotImplicit) {
		return p.flag(s, "disable-model-invocation", "true", "yes", "on", "1")
	}
	problems := ReadOpenAIFile(s).Problems
	if i := slices.IndexFunc(problems, func(problem Problem) bool { return problem.Fault == NotImplicit }); i >= 0 {
		return &problems[i]
	}
	return nil
}

// HiddenFromUser returns the line by which a skill asks the host to keep it out of its menu, or nil.
func (p *Profile) HiddenFromUser(s *unit.Unit) *Problem {
	return p.flag(s, "user-invocable", "false", "no", "off", "0")
}

// flag returns the line that gives a key a value, or another spelling of it that the host takes.
func (p *Profile) flag(s *unit.Unit, key, value string, otherSpellings ...string) *Problem {
	written := strings.ToLower(Text(s, key))
	isSet := written == value || slices.Contains(otherSpellings, written) && slices.Contains(p.Values[key], written)
	if !isSet || !p.Knows(key) {
		return nil
	}
	return &Problem{Span: read(s).fields.Field(key).KeySpan, Claim: key, Message: key + " is " + value}
}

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
