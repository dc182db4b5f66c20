package claim

import (
	"path"
	"slices"
	"strings"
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
	if strings.HasSuffix(strings.TrimRight(before, `"'`), "=") {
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
	case interpreters.has(words[len(words)-1]) || len(words) == 2 && words[1] == "run" && interpreters.has(words[0]):
		return roleInterpreted
	case len(words) == 1 && readers.has(words[0]):
		return roleRead
	}
	return roleArgument
}

func isComment(before string) bool {
	return strings.HasPrefix(strings.TrimSpace(before), "#") || strings.Contains(before, " # ") || strings.Contains(before, "// ")
}

// commandWords returns a command's lower-case words, without launchers, assignments, and the
// flags that name no output.
func commandWords(text string) []string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word = strings.Trim(word, `"'`)
		opens := len(words) == 0
		if word == "" || opens && (launchers.has(word) || strings.Contains(word, "=")) || word[0] == '-' && len(word) > 1 && !outputFlags.has(word) {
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
func (m *Mention) isCommand() bool { return m.RunsDirectly() || m.role() == roleInterpreted }

// RunsDirectly reports whether the text runs the path as a program, with no interpreter before it.
func (m *Mention) RunsDirectly() bool {
	if m.setting > inPlainFence || m.isFolder() || m.isBareName() || m.role() != roleProgram {
		return false
	}
	extension := path.Ext(m.Path)
	isShell := slices.Contains([]string{"", ".sh", ".bash", ".zsh"}, extension)
	if !isShell && !slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl"}, extension) {
		return false
	}
	_, after := m.around(m.frame)
	arguments := strings.Fields(strings.TrimLeft(after, `"'`))
	hasFlag := slices.ContainsFunc(arguments, func(word string) bool { return len(word) > 1 && word[0] == '-' && word != "->" })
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
	for _, line := range p.doc.Blocks[block].Lines {
		words := commandWords(p.text[line.Start:min(line.End, line.Start+reachBytes)])
		if len(words) == 0 {
			continue
		}
		if len(words) > 1 && interpreters.has(words[0]) {
			words = words[1:] // As in "python -m pytest".
		}
		if from, _, _ := splitOrigin(words[len(words)-1] + "/"); words[0] == "cd" && from != fromSkill && from != fromInstall || slices.Contains(words, "clone") {
			commands.leavesAt = min(commands.leavesAt, line.Start)
		}
		if projectTools.has(words[0]) && !slices.Contains(words, "install") {
			commands.projectCommands++
		}
	}
	return commands
}
