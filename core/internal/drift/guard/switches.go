package guard

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// readSwitches finds all that turns a safeguard off in a line of code, which is shown as written.
func (f *finder) readSwitches(code, written string, at int) {
	f.addSwitches(append(switchesIn(code), commandSwitchesIn(written)...), written, at)
}

// readPrintingLine is readSwitches for a line that starts with one of the printers. In a shell, other
// commands may follow it, as in "echo $body | curl -k".
func (f *finder) readPrintingLine(program, written string, at int) {
	if !literal.InList(shellPrinters, program) || switchesIn(written) == nil && commandSwitchesIn(written) == nil {
		return
	}
	var meanings []string
	for _, c := range command.Parse(written) {
		if code := written[c.Span.Start:c.Span.End]; !literal.InList(printers, c.Program) {
			meanings = append(append(meanings, switchesIn(code)...), commandSwitchesIn(code)...)
		}
	}
	f.addSwitches(meanings, written, at)
}

func (f *finder) addSwitches(meanings []string, written string, at int) {
	slices.Sort(meanings)
	for _, meaning := range slices.Compact(meanings) {
		fact := f.fact(waiverSwitch, meaning, at, written)
		fact.Light = isTestOrVendored(f.Path) || isReadmeOrContributing(f.Path)
		f.Waivers = append(f.Waivers, fact)
	}
}

func switchesIn(code string) (meanings []string) {
	squeezed := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n\"'[]", r) {
			return -1
		}
		return r
	}, strings.ToLower(code))
	for _, s := range switches {
		// Beside its safe alternative, a mode is one of a list of choices.
		if strings.Contains(squeezed, s.text) && (s.text != fullAccess || !strings.Contains(squeezed, "read-only")) {
			meanings = append(meanings, s.meaning)
		}
	}
	return meanings
}

// commandSwitchesIn looks for commands anywhere in a line, since one may stand in a string or a code span.
func commandSwitchesIn(line string) (meanings []string) {
	for _, s := range commandSwitches {
		if s.isIn(line) {
			meanings = append(meanings, s.meaning)
		}
	}
	return meanings
}

func (s commandSwitch) isGivenTo(c *command.Command) bool {
	return c.HasFlag(s.flags) || s.operandMark != "" && slices.ContainsFunc(c.Operands, func(word command.Word) bool {
		return strings.HasPrefix(word.Text, s.operandMark)
	})
}

func (s commandSwitch) isIn(line string) bool {
	// These bound the parsing that one long line can cause.
	const maxLength, maxCommands = 400, 8
	for from, parsed := 0, 0; parsed < maxCommands; {
		at := strings.Index(line[from:], s.program+" ")
		if at < 0 {
			break
		}
		at += from
		from = at + len(s.program)
		code, _, _ := strings.Cut(line[at:min(len(line), at+maxLength)], "`")
		if at > 0 && (line[at-1] == '"' || line[at-1] == '\'') {
			code, _, _ = strings.Cut(code, line[at-1:at])
		}
		if !strings.Contains(code, s.subcommand) {
			continue
		}
		parsed++
		for _, c := range command.Parse(code) {
			if c.Program == s.program && (s.subcommand == "" || c.Operand(0) == s.subcommand) && s.isGivenTo(c) {
				return true
			}
		}
	}
	return false
}
