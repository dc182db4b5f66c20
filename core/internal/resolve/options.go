package resolve

import (
	"maps"
	"strings"

	"github.com/skillvet/skillvet/core/internal/literal"
)

// isFlag reports whether a word is shaped like "-v" or "--dry-run".
func isFlag(word string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-")
	return name != word && name != "" && isLetter(name[0]) && nameLength(name) == len(name)
}

// FlagOf returns the flag in an argument such as "--day=1", or "".
func FlagOf(argument string) string {
	if flag, _, _ := strings.Cut(argument, "="); isFlag(flag) {
		return flag
	}
	return ""
}

// IsPlainName reports whether a word is shaped like a subcommand or a skill's name: lower-case
// letters, digits, hyphens and underscores.
func IsPlainName(word string) bool {
	return word != "" && isLetter(word[0]) && nameLength(word) == len(word) && word == strings.ToLower(word)
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !isLetter(c) && (c < '0' || c > '9') && c != '-' && c != '_' {
			return i
		}
	}
	return len(text)
}

// Options returns the flags and subcommands that a script in any language seems to take, each with
// what follows it where it is declared. Without a closed parser those are the names that stand alone
// in quotes or label a branch of a shell's case. That is enough to tell that one has been taken out,
// but not that the script refuses it.
func Options(text string) map[string]string {
	if parser := Argparse(text); parser != nil {
		maps.Copy(parser.Flags, parser.Subcommands)
		return parser.Flags
	}
	options := map[string]string{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		for at := 0; at < len(line) && line[0] != '#' && !strings.HasPrefix(line, "//"); at++ {
			name := line[at : at+nameLength(line[at:])]
			if rest := line[at+len(name):]; name != "" && declares(line[:at], name, rest) {
				options[name] = rest
			}
			at += len(name)
		}
	}
	return options
}

func declares(before, name, after string) bool {
	if after == "" || !isFlag(name) && !IsPlainName(name) {
		return false
	}
	switch opening := before[max(len(before)-1, 0):]; opening {
	case `"`, "'":
		return after[:1] == opening || isFlag(name) && strings.ContainsAny(after[:1], " =")
	case "", "|":
		return after[0] == ')' || after[0] == '|' || strings.HasPrefix(after, "=*)")
	}
	// As in commander's '-d, --day <date>'.
	return isFlag(name) && strings.HasSuffix(before, ", ") && strings.ContainsAny(after[:1], ` '"`)
}

// MentionsName reports whether a script has an option's name in any spelling that a parser may give it,
// such as "dry_run" or "dryRun" for "--dry-run".
func MentionsName(text, option string) bool {
	words := strings.FieldsFunc(strings.TrimPrefix(option, "--no-"), func(r rune) bool { return r == '-' || r == '_' })
	lower := strings.ToLower(text)
	for _, separator := range []string{"-", "_", ""} {
		if containsWord(lower, strings.ToLower(strings.Join(words, separator))) {
			return true
		}
	}
	return false
}

func containsWord(text, word string) bool {
	for at := 0; word != ""; at++ {
		next := strings.Index(text[at:], word)
		if next < 0 {
			break
		}
		at += next
		if end := at + len(word); (at == 0 || !isLetter(text[at-1])) && (end == len(text) || !isLetter(text[end])) {
			return true
		}
	}
	return false
}

// ReadsArguments reports whether a script shows any sign of looking at its command line.
func ReadsArguments(text string) bool {
	return literal.ContainsAny(text, `argv ARGV Args args argparse click typer commander getopt $1 ${1 $@ $#`)
}
