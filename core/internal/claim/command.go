package claim

import (
	"path"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/unit"
)

// role is what a command line does with a path. Fenced commands are often not valid shell, so it
// is read from the words alone.
type role uint8

const (
	roleNone        role = iota // not in a command
	roleProgram                 // the first word
	roleInterpreted             // the script given to an interpreter
	roleRead
	roleWritten
	roleWorkDir
	roleArgument
)

func (m *Mention) role() role {
	if m.setting == inProse {
		return roleNone
	}
	before, _ := m.around(m.frame)
	if isComment(before) {
		return roleNone
	}
	if bare := strings.TrimRight(before, `"'`); strings.HasSuffix(strings.TrimSuffix(bare, "("), "=") ||
		bare != before && strings.HasSuffix(bare, "(") && !strings.HasSuffix(bare, "$(") {
		return roleArgument
	}
	words := commandWords(before[strings.LastIndexAny(before, "|&;(`")+1:])
	switch {
	case len(words) > 0 && outputFlags.has(words[len(words)-1]):
		return roleWritten
	case len(words) == 0 && m.continuesLine():
		return roleArgument
	case len(words) == 0:
		return roleProgram
	case words[0] == "cd":
		return roleWorkDir
	case writers.has(words[0]) || words[0] == "cp" && len(words) > 1:
		return roleWritten
	case isInterpreter(words[len(words)-1]) || len(words) == 2 && words[1] == "run" && interpreters.has(words[0]):
		return roleInterpreted
	case len(words) == 1 && readers.has(words[0]), inspectors.has(words[0]) && m.page.ships(m.topFolder()):
		return roleRead
	}
	return roleArgument
}

// isInterpreter also knows "python3.12" and "$PYTHON".
func isInterpreter(word string) bool { return interpreters.has(strings.Trim(word, "${}.0123456789")) }

func isComment(before string) bool {
	return strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ") ||
		strings.Contains(before, "// ")
}

// commandWords returns a command's lower-case words, without launchers, assignments, and the
// flags that name no output.
func commandWords(text string) []string {
	var words []string
	previous := ""
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word = strings.Trim(word, `"'`)
		opens, isSetting := len(words) == 0, runnerFlags.has(previous)
		previous = word
		if word == "" || isSetting || opens && (launchers.has(word) || strings.Contains(word, "=")) ||
			word[0] == '-' && len(word) > 1 && !outputFlags.has(word) {
			continue
		}
		if opens && strings.Contains(word, "/bin/") {
			word = path.Base(word)
		}
		words = append(words, word)
	}
	return words
}

func (m *Mention) continuesLine() bool {
	earlier := m.page.text[max(0, m.frame.Start-reachBytes):m.frame.Start]
	return m.inFence() && strings.HasSuffix(strings.TrimRight(earlier, " \t\n"), `\`)
}

// isCommand reports whether the path is a script that the text runs, by itself or through an interpreter.
func (m *Mention) isCommand() bool { return m.RunsDirectly() || m.IsInterpreted() }

// IsInterpreted reports whether the text gives the path to an interpreter.
func (m *Mention) IsInterpreted() bool { return m.role() == roleInterpreted }

// RunsDirectly reports whether the text runs the path as a program, with no interpreter before it.
func (m *Mention) RunsDirectly() bool {
	if m.setting > inPlainFence || m.isFolder() || m.isBareName() || m.role() != roleProgram {
		return false
	}
	extension := path.Ext(m.Path)
	isShell := slices.Contains([]string{"", ".sh", ".bash", ".zsh"}, extension)
	if !isShell && !scriptExtensions.has(extension) {
		return false
	}
	_, after := m.around(m.frame)
	arguments := strings.Fields(strings.TrimLeft(after, `"'`))
	hasFlag := slices.ContainsFunc(arguments, func(word string) bool {
		return len(word) > 1 && word[0] == '-' && word != "->"
	})
	explicit := strings.HasPrefix(m.Text, "./") || m.origin != fromHere
	switch m.setting {
	case inShell:
		return true
	case inPlainFence:
		return hasFlag || explicit && len(arguments) > 0
	default:
		// "Run `a.py`" leaves the agent to choose an interpreter; "Run `a.sh`" does not.
		toldToRun := runningVerbs.hasAny(m.sentence().lastWords(1))
		return toldToRun && (isShell || explicit || len(arguments) > 0) || explicit && len(arguments) > 0
	}
}

// IsMadeRunnable reports whether a chmod earlier in the text covers the path.
func (m *Mention) IsMadeRunnable() bool {
	for _, pattern := range m.page.chmodTargets() {
		if matched, _ := path.Match(pattern.name, path.Base(m.Path)); matched && pattern.at < m.Span.Start {
			return true
		}
	}
	return false
}

// chmodTarget is the last part of a path, or a glob, that is given to chmod at an offset.
type chmodTarget struct {
	name string
	at   int
}

func (p *page) chmodTargets() []chmodTarget {
	const most = 100
	type chmodKey struct{}
	return unit.Memo(p.owner, chmodKey{}, func() (targets []chmodTarget) {
		for _, m := range p.mentions {
			if before, _ := m.around(m.frame); len(targets) < most &&
				strings.Contains(before[strings.LastIndexAny(before, "&;")+1:], "chmod ") {
				targets = append(targets, chmodTarget{path.Base(m.Path), m.Span.Start})
			}
		}
		return targets
	})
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
	for i, line := range p.doc.Blocks[block].Lines {
		text := p.text[line.Start:min(line.End, line.Start+reachBytes)]
		words := commandWords(text)
		if len(words) == 0 {
			continue
		}
		if len(words) > 1 && isInterpreter(words[0]) {
			words = words[1:] // As in "python -m pytest".
		}
		if words[0] == "cd" && !p.isOwnFolder(words[1:]) || slices.Contains(words, "clone") {
			commands.leavesAt = min(commands.leavesAt, line.Start)
		}
		if writesScript := i > 0 && strings.HasPrefix(text, "#!"); writesScript || isProjectTool(words) {
			commands.projectCommands++
		}
	}
	return commands
}

func isProjectTool(words []string) bool {
	return len(words) > 0 && projectTools.has(words[0]) && !slices.Contains(words, "install")
}

// isOwnFolder reports whether the words after a cd lead to the skill itself.
func (p *page) isOwnFolder(words []string) bool {
	if len(words) == 0 {
		return false
	}
	folder := strings.TrimRight(words[0], "/;")
	from, rest, name := splitOrigin(folder + "/")
	return rest == "" && (from == fromSkill || from == fromInstall && p.isOwnName(name)) ||
		strings.HasSuffix(folder, "skills/"+p.owner.Folder())
}
