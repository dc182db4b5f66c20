package capability

import (
	"slices"
	"strings"
	"sync"
)

// maxWrappers bounds "sudo env nohup ...", each of which has its arguments parsed anew.
const maxWrappers = 12

// word is one argument of a command, with its variables filled in where they are known.
type word struct {
	text string
	span
	// flows tells whether its value comes from a download or a decoder.
	flows flows
}

// invocation is one command line, from a shell, PowerShell or a subprocess call.
type invocation struct {
	words []word
	// input is its standard input; the text is "" if nothing is piped.
	input word
	span
}

// command is a signature: what a program does when it is called in a certain way.
type command struct {
	// line is the program and any subcommands, each word with its alternatives: "git clone|fetch".
	// A "*" stands for any one word.
	line string
	does Name
	// with lists flags of which one must be given. unless lists flags and subcommands that rule it out.
	with, unless string
	// when is any further condition, on the arguments after the subcommands.
	when func(arguments) bool
	// detail finds the hosts, packages or paths. Without it, the detail is the program for the
	// capabilities that name a means.
	detail func(arguments) []string
	// light marks what is too small to matter, whatever its detail.
	light bool
}

var commandsByProgram = sync.OnceValue(func() map[string][]command {
	index := map[string][]command{}
	for _, signature := range commandSignatures() {
		programs, rest, _ := strings.Cut(signature.line, " ")
		signature.line = rest
		for program := range strings.SplitSeq(programs, "|") {
			index[program] = append(index[program], signature)
		}
	}
	return index
})

// run analyses a command line, and then the one that it wraps.
func (s *scanner) run(call invocation) {
	for range maxWrappers {
		if len(call.words) == 0 {
			return
		}
		args := parseArguments(call.words)
		if s.spawned && !has(shellBuiltins, args.program) {
			s.add(Exec, args.program, call.span)
		}
		inner := args.wrapped()
		if own := len(call.words) - len(inner); len(inner) > 0 {
			// The first wrapped word stays: it is the package in "npx cowsay".
			args = parseArguments(call.words[:own+1])
		}
		if !args.asksForHelp() {
			s.match(args, call)
			s.interpret(args, call)
		}
		call.words = inner
	}
	s.refuse(call.span)
}

func (s *scanner) match(args arguments, call invocation) {
	for _, signature := range commandsByProgram()[args.program] {
		rest, ok := signature.matches(args)
		if !ok || s.mayBeMention && !slices.ContainsFunc(rest.operands, isConcrete) {
			continue
		}
		var details []string
		if signature.detail != nil {
			details = signature.detail(rest)
		} else if signature.does == Privilege || signature.does == Persistence || signature.does == Credentials ||
			signature.does == DynamicCode {
			details = []string{args.program}
		}
		first := len(s.found)
		s.addAll(signature.does, details, call.span)
		if signature.light {
			s.lighten(first, signature.does)
		}
	}
	if has(fileReaders, args.program) {
		for _, file := range args.filesRead() {
			s.addRead(file, call.span)
		}
	}
	if args.printsDownload() {
		s.flows.downloads++
	} else if has(downloaders, args.program) {
		s.noteDownload(args)
	}
	if args.decodes() {
		s.flows.decodes++
	}
}

// lighten marks the evidence of one capability from an index on.
func (s *scanner) lighten(first int, capability Name) {
	for i := first; i < len(s.found); i++ {
		s.found[i].Light = s.found[i].Light || s.found[i].Capability == capability
	}
}

// matches returns the arguments that follow the signature's subcommands.
func (c command) matches(args arguments) (arguments, bool) {
	if c.with != "" && !args.hasFlag(c.with) || args.hasFlag(c.unless) {
		return args, false
	}
	for pattern := range strings.FieldsSeq(c.line) {
		if len(args.operands) == 0 {
			return args, false
		}
		if pattern != "*" && !has(strings.ReplaceAll(pattern, "|", " "), args.operands[0].text) {
			return args, false
		}
		args.operands = args.operands[1:]
	}
	isRuledOut := len(args.operands) > 0 && has(c.unless, args.operands[0].text)
	return args, !isRuledOut && (c.when == nil || c.when(args))
}

func joined(words []word) word {
	if len(words) == 0 {
		return word{}
	}
	all := word{
		span: span{words[0].start, max(words[0].start, words[len(words)-1].end)}, text: strings.Join(texts(words), " "),
	}
	for _, each := range words {
		all.flows = all.flows.plus(each.flows)
	}
	return all
}

func texts(words []word) []string {
	values := make([]string, len(words))
	for i, each := range words {
		values[i] = each.text
	}
	return values
}

func (a arguments) asksForHelp() bool {
	return a.hasFlag("--help") || len(a.words) == 1 && has("--version -v -V -h version help", a.words[0].text)
}

func (a arguments) printsDownload() bool {
	saved := slices.ContainsFunc(savedTo(a), func(path string) bool { return !isNotAFile(path) })
	return has(downloaders, a.program) && !saved && (slices.ContainsFunc(a.operands, isConcrete) ||
		a.hasFlag("-uri --url"))
}

// isConcrete tells an operand from the dots that stand for one in prose.
func isConcrete(operand word) bool { return !has("... …", operand.text) }

func (a arguments) decodes() bool {
	return has("base64 base32 openssl", a.program) && a.hasFlag("-d -D --decode") || a.program == "xxd" && a.hasFlag("-r")
}

// filesRead returns the arguments that may name a file which the program reads.
func (a arguments) filesRead() []string {
	paths := texts(a.operands)
	switch {
	case len(paths) == 0:
	case has("cp scp rsync copy-item", a.program):
		paths = paths[:len(paths)-1]
	case has("grep rg sed awk jq", a.program):
		paths = paths[1:]
	case has("curl ssh", a.program):
		paths = nil
	}
	for _, value := range a.valuesOf("-i -in -d -F -T --data --data-binary --form --upload-file --key -path") {
		if _, file, isUpload := strings.Cut(value.text, "@"); isUpload {
			paths = append(paths, file)
		} else if a.program != "curl" || a.hasFlag("-T --upload-file --key") {
			paths = append(paths, value.text)
		}
	}
	return paths
}
