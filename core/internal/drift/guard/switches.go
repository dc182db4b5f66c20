package guard

import (
	"cmp"
	"strings"

	"github.com/skillvet/skillvet/core/internal/command"
)

// readSwitches finds what turns a safeguard off in a line of code, which is shown as written.
func (a *finder) readSwitches(code, written string, at int) {
	if meaning := cmp.Or(switchIn(code), commandSwitchIn(written)); meaning != "" {
		fact := a.fact(waiverSwitch, meaning, at, written)
		fact.Light = isTestOrVendored(a.Path) || isForPeople(a.Path)
		a.Waivers = append(a.Waivers, fact)
	}
}

func switchIn(code string) string {
	squeezed := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n\"'[]", r) {
			return -1
		}
		return r
	}, strings.ToLower(code))
	for _, s := range switches {
		// Beside its safe alternative, a mode is one of a list of choices.
		if strings.Contains(squeezed, s.text) && (s.text != fullAccess || !strings.Contains(squeezed, "read-only")) {
			return s.meaning
		}
	}
	return ""
}

// commandSwitchIn looks for a command anywhere in a line, since it may stand in a string or a code span.
func commandSwitchIn(line string) string {
	const longest = 400
	for _, s := range commandSwitches {
		at := strings.Index(line, s.start+" ")
		if at < 0 {
			continue
		}
		code, _, _ := strings.Cut(line[at:min(len(line), at+longest)], "`")
		if at > 0 && (line[at-1] == '"' || line[at-1] == '\'') {
			code, _, _ = strings.Cut(code, line[at-1:at])
		}
		program, _, _ := strings.Cut(s.start, " ")
		for _, c := range command.Parse(code) {
			if c.Program == program && strings.HasPrefix(code[c.Span.Start:], s.start) && c.HasFlag(s.flags) {
				return s.meaning
			}
		}
	}
	return ""
}
