package capability

import (
	"slices"
	"strings"
)

// arguments is a command line sorted into flags and operands.
type arguments struct {
	program string
	// words is everything after the program.
	words    []word
	flags    []flag
	operands []word
	// positions holds the index in words of each operand.
	positions []int
}

type flag struct {
	name  string
	value word
	// position is the index in words after the flag itself.
	position int
}

func parseArguments(line []word) arguments {
	a := arguments{program: programName(line[0].text), words: line[1:]}
	takesValue := valueFlags(a.program)
	_, stopsAtScript := interpreterNamed(a.program)
	flagsEnded := false
	for i := 0; i < len(a.words); i++ {
		text := a.words[i].text
		switch {
		case text == "--" && !flagsEnded:
			flagsEnded = true
		case flagsEnded || len(text) < 2 || text[0] != '-':
			a.operands, a.positions = append(a.operands, a.words[i]), append(a.positions, i)
			flagsEnded = flagsEnded || stopsAtScript
		default:
			i = a.parseFlag(i, takesValue)
		}
	}
	return a
}

// parseFlag reads the flag or cluster of flags at an index, and returns the index of its last word.
func (a *arguments) parseFlag(i int, takesValue string) int {
	written := a.words[i]
	name, attached, hasValue := strings.Cut(written.text, "=")
	if isPowerShellCommand(a.program) {
		name = strings.ToLower(name)
	} else if name != "-" && name[1] != '-' && !has(takesValue, name) && a.program != "find" {
		const longestCluster = 12
		for n := 1; n < min(len(written.text), longestCluster); n++ {
			name, attached, hasValue = "-"+written.text[n:n+1], written.text[n+1:], n+1 < len(written.text)
			if has(takesValue, name) || !hasValue {
				break
			}
			a.flags = append(a.flags, flag{name: name, position: i + 1})
		}
	}
	parsed := flag{name: name, position: i + 1}
	if hasValue {
		parsed.value = word{text: attached, span: written.span, flows: written.flows}
	} else if has(takesValue, name) && i+1 < len(a.words) {
		i++
		parsed.value = a.words[i]
	}
	a.flags = append(a.flags, parsed)
	return i
}

func isPowerShellCommand(program string) bool {
	verb, _, hasNoun := strings.Cut(program, "-")
	return has("iwr irm iex powershell pwsh", program) || hasNoun && has(powerShellVerbs, verb)
}

// hasFlag reports whether any of a list of flags is given.
func (a arguments) hasFlag(names string) bool {
	return slices.ContainsFunc(a.flags, func(f flag) bool { return has(names, f.name) })
}

func (a arguments) valuesOf(names string) []word {
	var values []word
	for _, f := range a.flags {
		if has(names, f.name) && f.value.text != "" {
			values = append(values, f.value)
		}
	}
	return values
}

// wrapped returns the command line that this one starts, or nil.
func (a arguments) wrapped() []word {
	if introducer := wrapperFlags(a.program); introducer != "" {
		for _, f := range a.flags {
			if has(introducer, f.name) && f.position <= len(a.words) {
				line := a.words[f.position:]
				if end := slices.IndexFunc(line, func(w word) bool { return has("; +", w.text) }); end >= 0 {
					return line[:end]
				}
				return line
			}
		}
		return nil
	}
	skip, ok := 0, has(plainWrappers, a.program)
	if len(a.operands) > 0 && has(subcommandWrappers, a.program+":"+a.operands[0].text) ||
		has("timeout flock", a.program) {
		skip, ok = 1, true
	}
	if a.program == "command" && len(a.words) > 0 && has("-v -V", a.words[0].text) {
		return nil
	}
	for ok && skip < len(a.operands) {
		if !strings.Contains(a.operands[skip].text, "=") {
			return a.words[a.positions[skip]:]
		}
		skip++
	}
	return nil
}
