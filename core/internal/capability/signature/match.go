// Package signature is what the analysers know: what programs do, and which hosts, paths, packages
// and variables matter.
package signature

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// Unknown stands for the part of a value that only running the code would tell. It is a plain
// word in every language, so that text which holds it can be analysed in turn.
const Unknown = "__unknown__"

const (
	// downloaders print what they fetch, unless told to save it.
	downloaders = "curl wget http https xh iwr irm invoke-webrequest invoke-restmethod"
	// fileReaders give away the content of the files that they are handed.
	fileReaders = "cat source . grep rg head tail less more cp scp rsync tar zip base64 xxd strings curl ssh " +
		"ssh-add jq awk sed cut openssl sqlite3 get-content copy-item"
)

// commandSignature is a signature: what a program does when it is called in a certain way.
type commandSignature struct {
	// line is the program and any subcommands, each word with its alternatives: "git clone|fetch".
	// A "*" stands for any one word.
	line string
	does capability.Name
	// with lists flags of which one must be given. unless lists flags and subcommands that rule it out.
	with, unless string
	// when is any further condition, on the arguments after the subcommands.
	when func(command.Arguments) bool
	// detail finds the hosts, packages or paths. Without it, the detail is the program for the
	// capabilities that name a means.
	detail func(command.Arguments) []string
	// light marks what is too small to matter, whatever its detail.
	light bool
}

var commandsByProgram = sync.OnceValue(func() map[string][]commandSignature {
	index := map[string][]commandSignature{}
	for _, entry := range commandSignatures() {
		programs, rest, _ := strings.Cut(entry.line, " ")
		entry.line = rest
		for program := range strings.SplitSeq(programs, "|") {
			index[program] = append(index[program], entry)
		}
	}
	return index
})

// Knows reports whether a program has a signature.
func Knows(program string) bool { return commandsByProgram()[program] != nil }

// Effect is one thing that a command does.
type Effect struct {
	Does capability.Name
	// Details are its hosts, packages or paths, if any are known.
	Details []string
	Light   bool
}

// Effects returns what a command does. With needsOperand, a command that has nothing to act on,
// such as "rm -rf", does nothing.
func Effects(args command.Arguments, needsOperand bool) []Effect {
	var effects []Effect
	for _, entry := range commandsByProgram()[args.Program] {
		rest, ok := entry.matches(args)
		if !ok || needsOperand && !slices.ContainsFunc(rest.Operands, isConcrete) {
			continue
		}
		effect := Effect{Does: entry.does, Light: entry.light}
		switch {
		case entry.detail != nil:
			effect.Details = entry.detail(rest)
		case NamesMeans(entry.does):
			effect.Details = []string{args.Program}
		case capability.MentionPhrase(entry.does) != "":
			subcommands := command.Texts(args.Operands[:len(args.Operands)-len(rest.Operands)])
			effect.Details = []string{strings.Join(append([]string{args.Program}, subcommands...), " ")}
		}
		effects = append(effects, effect)
		if entry.does == capability.Network && !has(commonClients, args.Program) {
			effects = append(effects, Effect{Does: capability.Program, Details: []string{args.Program}})
		}
	}
	return effects
}

// NamesMeans reports whether a capability's detail is the program or function that gives it.
func NamesMeans(name capability.Name) bool {
	return name == capability.Privilege || name == capability.Persistence || name == capability.Credentials ||
		name == capability.DynamicCode
}

// matches returns the arguments that follow the signature's subcommands.
func (c commandSignature) matches(args command.Arguments) (command.Arguments, bool) {
	if c.with != "" && !args.HasFlag(c.with) || args.HasFlag(c.unless) {
		return args, false
	}
	for pattern := range strings.FieldsSeq(c.line) {
		if len(args.Operands) == 0 {
			return args, false
		}
		if pattern != "*" && !has(strings.ReplaceAll(pattern, "|", " "), args.Operands[0].Text) {
			return args, false
		}
		args.Operands = args.Operands[1:]
	}
	isRuledOut := len(args.Operands) > 0 && has(c.unless, args.Operands[0].Text)
	return args, !isRuledOut && (c.when == nil || c.when(args))
}

// AsksForHelp reports whether a command only prints its help or version.
func AsksForHelp(a command.Arguments) bool {
	return a.HasFlag("--help") || len(a.Words) == 1 && has("--version -v -V -h version help", a.Words[0].Text)
}

// PrintsDownload reports whether a command writes what it fetches to standard output.
func PrintsDownload(a command.Arguments) bool {
	isFile := func(path string) bool { return !IsNotAFile(path) }
	return has(downloaders, a.Program) && (slices.ContainsFunc(a.Operands, isConcrete) || a.HasFlag("-uri --url")) &&
		!slices.ContainsFunc(savedTo(a), isFile)
}

// isConcrete tells an operand from the dots that stand for one in prose.
func isConcrete(operand command.Word) bool { return !has("... …", operand.Text) }

// FilesRead returns the arguments that may name a file which the program reads.
func FilesRead(a command.Arguments) []string {
	if !has(fileReaders, a.Program) {
		return nil
	}
	paths := command.Texts(a.Operands)
	switch {
	case len(paths) == 0:
	case has("cp scp rsync copy-item", a.Program):
		paths = paths[:len(paths)-1]
	case has("grep rg sed awk jq", a.Program):
		paths = paths[1:]
	case has("curl ssh", a.Program):
		paths = nil
	}
	for _, value := range a.Values("-i -in -d -F -T --data --data-binary --form --upload-file --key -path") {
		if _, file, isUpload := strings.Cut(value.Text, "@"); isUpload {
			paths = append(paths, file)
		} else if a.Program != "curl" || a.HasFlag("-T --upload-file --key") {
			paths = append(paths, value.Text)
		}
	}
	return paths
}

// DownloadedFiles returns the files that a command saves a download to, where they are known.
func DownloadedFiles(a command.Arguments) []string {
	if !has(downloaders, a.Program) {
		return nil
	}
	var files []string
	for _, file := range savedTo(a) {
		if file == Unknown && len(a.Operands) > 0 && a.Values("-o --output --output-document -outfile") == nil {
			file = path.Base(a.Operands[0].Text)
		}
		if file != Unknown && !IsNotAFile(file) {
			files = append(files, file)
		}
	}
	return files
}

// IsCommandLine is [command.IsCommandLine] with every program that has a signature.
func IsCommandLine(text string) bool { return command.StartsWithProgram(text, Knows) }

func has(list, word string) bool { return literal.InList(list, word) }
