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
	if len(a.operands) > 0 && has(subcommandWrappers, a.program+":"+a.operands[0].text) || has("timeout flock", a.program) {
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

// The functions below find a signature's details.

func fixed(detail string) func(arguments) []string {
	return func(arguments) []string { return []string{detail} }
}

func operands(a arguments) []string {
	return append(texts(a.operands), texts(a.valuesOf("-path -literalpath -filepath"))...)
}

func firstOperand(a arguments) []string {
	if named := a.valuesOf("-path -literalpath -filepath"); len(named) > 0 {
		return texts(named)
	}
	return texts(a.operands[:min(len(a.operands), 1)])
}

func destination(a arguments) []string {
	if named := a.valuesOf("-t --target-directory -destination -destinationpath"); len(named) > 0 {
		return texts(named)
	}
	return texts(a.operands[max(len(a.operands)-1, 0):])
}

func valueOf(flags string) func(arguments) []string {
	return func(a arguments) []string { return texts(a.valuesOf(flags)) }
}

// savedTo returns the files that a downloader writes.
func savedTo(a arguments) []string {
	named, byDefault := "-o --output -outfile", a.hasFlag("-O --remote-name")
	if a.program == "wget" {
		named, byDefault = "-O --output-document", !a.hasFlag("--spider")
	}
	if paths := a.valuesOf(named); len(paths) > 0 {
		return texts(paths)
	}
	if byDefault {
		return []string{unknown}
	}
	return []string{"-"}
}

func collect(values []string, convert func(string) string) []string {
	var results []string
	for _, value := range values {
		if result := convert(value); result != "" {
			results = append(results, result)
		}
	}
	return results
}

// urlHosts takes hosts from URLs alone, for programs whose other operands are files and names.
func urlHosts(a arguments) []string {
	return collect(append(texts(a.operands), texts(a.valuesOf("--url -uri --endpoint-url"))...), hostOfURL)
}

// hosts also takes a bare host, from the first operand.
func hosts(a arguments) []string {
	if found := urlHosts(a); len(found) > 0 {
		return found
	}
	return collect(append(texts(a.operands[:min(len(a.operands), 1)]), texts(a.valuesOf("-h --host"))...), hostOfOperand)
}

// remoteHosts takes them from the "host:path" of scp and rsync.
func remoteHosts(a arguments) []string {
	return collect(texts(a.operands), func(operand string) string {
		if !strings.Contains(operand, ":") {
			return ""
		}
		return hostOfOperand(operand)
	})
}

func packages(a arguments) []string { return collect(texts(a.operands), packageName) }

// pythonPackages gives "Pillow" and "pillow" one name, as the registry does.
func pythonPackages(a arguments) []string { return collect(texts(a.operands), requirementName) }

// packageRun is the package of "npx cowsay hello".
func packageRun(a arguments) []string {
	if named := a.valuesOf("--package --from --spec"); len(named) > 0 {
		return collect(texts(named), packageName)
	}
	return collect(firstOperand(a), packageName)
}

func packagesWith(a arguments) []string {
	return collect(strings.Split(strings.Join(texts(a.valuesOf("--with -w")), ","), ","), requirementName)
}
