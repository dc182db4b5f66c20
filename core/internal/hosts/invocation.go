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
	if !p.hasFactFor(NotImplicit) {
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
