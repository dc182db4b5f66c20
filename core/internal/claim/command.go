package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// role is what a command does with a path.
type role uint8

const (
	roleNone        role = iota // not in a command
	roleProgram                 // run by itself
	roleInterpreted             // the script given to an interpreter
	roleRead
	roleWritten
	roleWorkDir
	roleArgument
)

// use is a word of a command.
type use struct {
	span    diag.Span
	role    role
	command *command.Command
}

// usesIn returns the words of commands, in order.
func usesIn(commands []*command.Command) []use {
	var uses []use
	for _, c := range commands {
		roles := map[diag.Span]role{}
		for i, operand := range c.Operands {
			roles[operand.Span] = roleOfOperand(c.Program, i)
		}
		for i, word := range c.Words {
			if flag, _, hasValue := strings.Cut(word.Text, "="); hasValue && outputFlags.has(flag) ||
				i > 0 && outputFlags.has(c.Words[i-1].Text) {
				roles[word.Span] = roleWritten
			} else if roles[word.Span] == roleNone {
				roles[word.Span] = roleArgument
			}
		}
		for _, redirect := range c.Redirects {
			if redirect.Writes {
				roles[redirect.Target.Span] = roleWritten
			}
		}
		if script, runs := c.Script(); runs && script.Interpreter != "" {
			roles[script.Span] = roleInterpreted
		} else if runs {
			roles[script.Span] = roleProgram
		}
		for span, role := range roles {
			uses = append(uses, use{span, role, c})
		}
	}
	slices.SortStableFunc(uses, func(a, b use) int { return a.span.Start - b.span.Start })
	return uses
}

func roleOfOperand(program string, index int) role {
	switch {
	case program == "cd":
		return roleWorkDir
	case writers.has(program) || program == "cp" && index > 0:
		return roleWritten
	case readers.has(program):
		return roleRead
	}
	return roleArgument
}

// use returns the word of a command that holds the path, or the zero use.
func (m *Mention) use() use {
	if before, _ := m.around(); m.setting == inProse || m.IsLink || m.block < 0 || isComment(before) {
		return use{}
	}
	p, piece := m.page, m.frame
	if m.setting == inShell {
		piece = p.doc.Blocks[m.block].Span
	}
	uses, isRead := p.uses[piece]
	if !isRead {
		line := m.frame
		line.End = line.Start + len(strings.TrimSuffix(p.text[line.Start:line.End], `\`))
		snippet := command.CodeSpan(p.text, line, false)
		if fence, isShell := command.Fence(p.text, &p.doc.Blocks[m.block]); m.setting == inShell && isShell {
			snippet = fence.Typed(command.IsCommandLine)
		}
		uses = usesIn(snippet.Commands())
		p.uses[piece] = uses
	}
	next, _ := slices.BinarySearchFunc(uses, m.Span.Start+1, func(u use, at int) int { return u.span.Start - at })
	if next > 0 && uses[next-1].span.End >= m.Span.End {
		return uses[next-1]
	}
	return use{}
}

func (m *Mention) role() role { return m.use().role }

// isCommand reports whether the path is a script that the text runs, by itself or through an interpreter.
func (m *Mention) isCommand() bool { return m.RunsDirectly() || m.IsInterpreted() }

// IsInterpreted reports whether the text gives the path to an interpreter.
func (m *Mention) IsInterpreted() bool { return m.role() == roleInterpreted }

// RunsDirectly reports whether the text runs the path as a program, with no interpreter before it.
func (m *Mention) RunsDirectly() bool {
	extension := path.Ext(m.Path)
	if m.setting > inPlainFence || !m.isOwnPath() || m.isFolder() || m.IsBareName() ||
		extension != "" && !scriptExtensions.has(extension) || m.followsInterpreter() || m.role() != roleProgram {
		return false
	}
	c := m.use().command
	explicit, hasArguments := strings.HasPrefix(m.Text, "./") || m.origin != fromHere, len(c.Words) > 0
	switch m.setting {
	case inShell:
		return true
	case inPlainFence:
		return len(c.Flags) > 0 || explicit && hasArguments
	default:
		// "Run `a.py`" leaves the agent to choose an interpreter; "Run `a.sh`" does not.
		isShell := extension == "" || command.LanguageNamed(extension[1:]) == command.Shell
		return m.followsRunningVerb() && (isShell || explicit || hasArguments) || explicit && hasArguments
	}
}

// followsInterpreter spares parsing the commonest command, which is of the form "python path".
func (m *Mention) followsInterpreter() bool {
	before, _ := m.around()
	_, isInterpreter := command.InterpreterNamed(strings.TrimSuffix(strings.TrimSpace(before), "3"))
	return isInterpreter
}

// IsMadeRunnable reports whether a chmod earlier in the text covers the path.
func (m *Mention) IsMadeRunnable() bool {
	return slices.ContainsFunc(m.page.commandsOf("chmod"), func(c *command.Command) bool {
		return c.Span.Start < m.Span.Start && slices.ContainsFunc(c.Operands, func(pattern command.Word) bool {
			matched, _ := path.Match(path.Base(pattern.Text), path.Base(m.Path))
			return matched
		})
	})
}

// commandsOf returns the page's first commands that run a program.
func (p *page) commandsOf(program string) []*command.Command {
	const most = 100
	commands, isRead := p.programs[program]
	if isRead {
		return commands
	}
	for c := range command.InFile(p.file, program+" ") {
		if c.Program == program && len(commands) < most {
			commands = append(commands, c)
		}
	}
	p.programs[program] = commands
	return commands
}
