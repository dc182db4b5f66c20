package command

import (
	"slices"
	"strings"
)

// MaxWrappers bounds "sudo env nohup ...", each of which has its arguments parsed anew.
const MaxWrappers = 12

// Arguments is a command line sorted into flags and operands.
type Arguments struct {
	// Program is the [ProgramName] of Name, the first word.
	Program string
	Name    Word
	// Words is everything after the program.
	Words []Word
	// Flags holds "-la" as "-l" and "-a". For an interpreter they end at the script.
	Flags    []Flag
	Operands []Word
	// positions holds the index in Words of each operand.
	positions []int
}

// Flag is an option, with its value if it has one after "=" or is known to take one.
type Flag struct {
	Name  string
	Value Word
	// next is the index in Words after the flag itself.
	next int
}

// NewArguments sorts a command line, whose first word is the program.
func NewArguments(line []Word) Arguments {
	if len(line) == 0 {
		return Arguments{}
	}
	a := Arguments{Program: ProgramName(line[0].Text), Name: line[0], Words: line[1:]}
	if line[0].Dynamic {
		if program := InterpreterInVariable(line[0].Text); program != "" {
			a.Program = program
		}
	}
	takesValue := valueFlags(a.Program)
	_, stopsAtScript := InterpreterNamed(a.Program)
	flagsEnded := false
	for i := 0; i < len(a.Words); i++ {
		text := a.Words[i].Text
		switch {
		case text == "--" && !flagsEnded:
			flagsEnded = true
		case flagsEnded || len(text) < 2 || text[0] != '-':
			a.Operands, a.positions = append(a.Operands, a.Words[i]), append(a.positions, i)
			flagsEnded = flagsEnded || stopsAtScript
		default:
			i = a.parseFlag(i, takesValue)
		}
	}
	return a
}

// parseFlag reads the flag or cluster of flags at an index, and returns the index of its last word.
func (a *Arguments) parseFlag(i int, takesValue string) int {
	written := a.Words[i]
	name, attached, hasValue := strings.Cut(written.Text, "=")
	if isPowerShell(a.Program) {
		name = strings.ToLower(name)
	} else if name != "-" && name[1] != '-' && !has(takesValue, name) && a.Program != "find" {
		const longestCluster = 12
		for n := 1; n < min(len(written.Text), longestCluster); n++ {
			name, attached, hasValue = "-"+written.Text[n:n+1], written.Text[n+1:], n+1 < len(written.Text)
			if has(takesValue, name) || !hasValue {
				break
			}
			a.Flags = append(a.Flags, Flag{Name: name, next: i + 1})
		}
	}
	flag := Flag{Name: name, next: i + 1}
	if hasValue {
		flag.Value = written
		flag.Value.Text = attached
	} else if has(takesValue, name) && i+1 < len(a.Words) {
		i++
		flag.Value = a.Words[i]
	}
	a.Flags = append(a.Flags, flag)
	return i
}

// HasFlag reports whether any flag of a list, separated by spaces, is given.
func (a Arguments) HasFlag(names string) bool {
	return slices.ContainsFunc(a.Flags, func(f Flag) bool { return has(names, f.Name) })
}

// Values returns the values given to the flags of a list, separated by spaces.
func (a Arguments) Values(names string) []Word {
	var values []Word
	for _, f := range a.Flags {
		if has(names, f.Name) && f.Value.Text != "" {
			values = append(values, f.Value)
		}
	}
	return values
}

// Operand returns the text of the operand at an index, or "".
func (a Arguments) Operand(i int) string {
	if i >= len(a.Operands) {
		return ""
	}
	return a.Operands[i].Text
}

// Wrapped returns the command line that this one starts, or nil.
func (a Arguments) Wrapped() []Word {
	if introducers := wrapperFlags(a.Program); introducers != "" {
		return a.lineAfter(introducers)
	}
	first := 0
	switch {
	case a.Program == "command" && len(a.Words) > 0 && has("-v -V", a.Words[0].Text):
		return nil
	case has(operandWrappers, a.Program) || has(subcommandWrappers, a.Program+":"+a.Operand(0)):
		first = 1
	case !has(plainWrappers, a.Program):
		return nil
	}
	for i := first; i < len(a.Operands); i++ {
		if !strings.Contains(a.Operands[i].Text, "=") {
			return a.Words[a.positions[i]:]
		}
	}
	return nil
}

// lineAfter returns the words between a flag such as find's -exec and the ";" that ends them.
func (a Arguments) lineAfter(flags string) []Word {
	for _, f := range a.Flags {
		if has(flags, f.Name) {
			line := a.Words[f.next:]
			if end := slices.IndexFunc(line, func(w Word) bool { return has("; +", w.Text) }); end >= 0 {
				return line[:end]
			}
			return line
		}
	}
	return nil
}

// New makes a command of words that are already split, as in a JSON "command" with its "args".
func New(line []Word) *Command {
	c := &Command{Arguments: NewArguments(line)}
	if len(line) > 0 {
		c.Span.Start, c.Span.End = line[0].Start, line[len(line)-1].End
	}
	for inner := c.Wrapped(); len(inner) > 0 && len(c.Wrappers) < MaxWrappers; inner = c.Wrapped() {
		c.Wrappers = append(c.Wrappers, c.Arguments)
		c.Arguments = NewArguments(inner)
	}
	return c
}
