package claim

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

func (m *Mention) isToldToRun() bool { return runningVerbs.hasAny(m.sentence().lastWords(1)) }

func isComment(before string) bool {
	return strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ") ||
		strings.Contains(before, "// ")
}

// commandBlock is what the other lines of a fence say about whose commands it holds.
type commandBlock struct {
	projectCommands int
	// leavesAt is where the first cd or clone stands, after which relative paths start elsewhere.
	leavesAt    int
	runsOwnFile bool
}

func (p *page) commandBlock(block int) *commandBlock {
	if p.commands == nil {
		p.commands = map[int]*commandBlock{}
		for _, m := range p.mentions {
			if m.inFence() && m.Exists() && !m.isFolder() && p.owns(m.Target.Path) {
				p.commandBlock(m.block).runsOwnFile = true
			}
		}
	}
	if p.commands[block] == nil {
		p.commands[block] = p.readCommands(block)
	}
	return p.commands[block]
}

func (p *page) readCommands(block int) *commandBlock {
	commands := &commandBlock{leavesAt: len(p.text)}
	if strings.Contains(p.text[p.doc.Blocks[block].Content.Start:p.doc.Blocks[block].Content.End], "\n#!") {
		commands.projectCommands++
	}
	for _, c := range command.Lines(p.text, p.doc.Blocks[block].Lines, command.InShellFence).Typed(nil).Commands() {
		if c.Program == "cd" && !p.isOwnFolder(c.Operand(0)) || c.Operand(0) == "clone" {
			commands.leavesAt = min(commands.leavesAt, c.Span.Start)
		}
		if isProjectTool(c) {
			commands.projectCommands++
		}
	}
	return commands
}

func isProjectTool(c *command.Command) bool {
	isTool := func(a command.Arguments) bool { return projectTools.has(a.Program) && a.Operand(0) != "install" }
	return isTool(c.Arguments) || slices.ContainsFunc(c.Wrappers, isTool)
}

// isOwnFolder reports whether the operand of a cd leads to the skill itself.
func (p *page) isOwnFolder(folder string) bool {
	folder = strings.TrimRight(folder, "/")
	from, rest, name := splitOrigin(folder + "/")
	return rest == "" && (from == fromSkill || from == fromInstall && p.isOwnName(name)) ||
		strings.HasSuffix(folder, "skills/"+p.owner.Folder())
}
