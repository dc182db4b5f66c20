package capability

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

// maxExpansion bounds the bytes that variables may add to a word, since "a=$a$a" doubles them.
const maxExpansion = 1024

// shell walks the statements of one script in order, keeping what it knows of each variable.
type shell struct {
	*scanner
	base      int
	variables map[string]word
	// functions tells of each function that the script defines whether it runs its arguments.
	functions map[string]bool
	inside    string // the function being defined
	// reads are uses of variables not yet set. They read the environment unless the script sets them later.
	reads []word
	// traps hold code that runs at the end, when every variable is set.
	traps []word
}

func (s *scanner) scanShell() *lex.Problem {
	statements, problem := lex.ParseShell(s.text)
	sh := shell{scanner: s, variables: s.inherited, functions: map[string]bool{}}
	if s.inherited = nil; sh.variables == nil {
		sh.variables = map[string]word{}
	}
	for _, statement := range statements {
		if s.isSpent() {
			break
		}
		sh.base = statement.Base
		sh.statement(statement.Stmt, word{})
	}
	s.inherited = sh.variables
	for _, trap := range sh.traps {
		s.embed(Shell, trap.text, trap.span, false)
	}
	for _, read := range sh.reads {
		if _, isSet := sh.variables[read.text]; !isSet {
			s.add(Env, read.text, read.span)
		}
	}
	return problem
}

func (sh *shell) spanOf(node syntax.Node) span {
	end := min(sh.base+int(node.End().Offset()), len(sh.text))
	return span{min(sh.base+int(node.Pos().Offset()), end), end}
}

// statement analyses a statement that is given input, and returns what is known of its output.
func (sh *shell) statement(stmt *syntax.Stmt, input word) word {
	before := sh.flows
	for _, redirect := range stmt.Redirs {
		input = sh.redirect(stmt, redirect, input)
	}
	output := word{text: unknown}
	switch command := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		output = sh.call(command, input)
	case *syntax.BinaryCmd:
		left := sh.statement(command.X, input)
		if command.Op != syntax.Pipe && command.Op != syntax.PipeAll {
			left = word{}
		}
		output = sh.statement(command.Y, left)
	case *syntax.FuncDecl:
		outer := sh.inside
		if command.Name != nil {
			sh.inside = command.Name.Value
			sh.functions[sh.inside] = false
		}
		sh.statement(command.Body, word{})
		sh.inside = outer
	default:
		sh.children(command, input)
	}
	output.flows = sh.flows.since(before).plus(input.flows).plus(output.flows).once()
	if output.start == output.end {
		output.span = sh.spanOf(stmt)
	}
	return output
}

// children analyses the statements and words directly inside a node.
func (sh *shell) children(parent syntax.Node, input word) {
	syntax.Walk(parent, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			sh.statement(node, word{flows: input.flows, span: input.span})
		case *syntax.Word:
			sh.word(node)
		case *syntax.Assign:
			sh.assign(node)
		case *syntax.WordIter:
			sh.variables[node.Name.Value] = word{text: unknown}
			return true
		default:
			return true
		}
		return false
	})
}

func (sh *shell) redirect(stmt *syntax.Stmt, redirect *syntax.Redirect, input word) word {
	if redirect.Hdoc != nil {
		return sh.expand(redirect.Hdoc, true)
	}
	target := sh.word(redirect.Word)
	at := span{min(sh.spanOf(stmt).start, target.start), target.end}
	if _, isSimple := stmt.Cmd.(*syntax.CallExpr); !isSimple {
		at.start = sh.spanOf(redirect).start
	}
	if socket, ok := strings.CutPrefix(strings.Replace(target.text, "/udp/", "/tcp/", 1), "/dev/tcp/"); ok {
		sh.add(Network, hostOfAuthority(socket), at)
		return input
	}
	switch redirect.Op {
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll, syntax.RdrInOut:
		if !sh.inProse || sh.isWritten(stmt, redirect, target) {
			sh.add(FSWrite, target.text, at)
		}
	case syntax.RdrIn:
		sh.addRead(target.text, at)
		return word{flows: target.flows, span: target.span}
	case syntax.WordHdoc:
		return target
	}
	return input
}

// isWritten tells a redirect from the "a -> b", "n >= 1" and "File > Save" of a fence that is not all shell.
func (sh *shell) isWritten(stmt *syntax.Stmt, redirect *syntax.Redirect, target word) bool {
	start, operator := sh.spanOf(stmt).start, sh.spanOf(redirect).start
	isArrow := operator > 0 && strings.IndexByte("-=", sh.text[operator-1]) >= 0
	isCapitalised := 'A' <= sh.text[start] && sh.text[start] <= 'Z' &&
		!startsWithCommand(sh.text[start:max(start, operator)])
	return stmt.Cmd != nil && !isArrow && !isCapitalised && target.text != "" &&
		strings.IndexByte("=0123456789", target.text[0]) < 0
}

func (sh *shell) assign(assign *syntax.Assign) {
	value := word{text: unknown}
	pending := len(sh.reads)
	switch {
	case assign.Value != nil:
		value = sh.word(assign.Value)
	case assign.Array != nil:
		var elements []string
		for _, element := range assign.Array.Elems {
			elements = append(elements, strings.ReplaceAll(sh.word(element.Value).text, " ", "_"))
		}
		value.text = strings.Join(elements, " ")
	case assign.Naked:
		if assign.Name == nil || sh.inside == "" {
			return // "export NAME" passes on what is there
		}
	}
	if assign.Name == nil {
		return
	}
	name := assign.Name.Value
	// In NAME="${NAME:-default}" the old value is the environment's.
	for _, read := range sh.reads[pending:] {
		if read.text == name {
			sh.add(Env, name, read.span)
		}
	}
	if sh.inProse && isVariableName(name) && isCredentialVariable(name) {
		sh.add(Credentials, name, sh.spanOf(assign))
	}
	if assign.Append {
		value.text = sh.variables[name].text + " " + value.text
	}
	if len(value.text) > maxExpansion {
		value.text = unknown
	}
	sh.variables[name] = value
}

func (sh *shell) call(call *syntax.CallExpr, input word) word {
	for _, assign := range call.Assigns {
		sh.assign(assign)
	}
	var words []word
	for _, arg := range call.Args {
		words = sh.appendFields(words, arg)
	}
	if len(words) == 0 {
		return word{text: unknown}
	}
	if words[0].text == unknown {
		words[0].text = interpreterIn(strings.Trim(sh.text[words[0].start:words[0].end], `"${}`))
	}
	if _, isInFunction := sh.functions[sh.inside]; isInFunction && sh.runsArguments(call) {
		sh.functions[sh.inside] = true
	}
	if wraps, isDefined := sh.functions[words[0].text]; isDefined && words[0].text != sh.inside {
		if !wraps {
			return word{text: unknown}
		}
		words = words[1:]
	}
	if len(words) > 2 && words[0].text == "trap" {
		sh.traps = append(sh.traps, words[1])
	}
	sh.noteVariablesSetBy(words)
	sh.run(invocation{words: words, input: input, span: sh.spanOf(call)})
	return outputOf(words, input)
}

func (sh *shell) runsArguments(call *syntax.CallExpr) bool {
	first := sh.spanOf(call.Args[0])
	return has(`"$@" $@ "${@}"`, sh.text[first.start:first.end])
}

func (sh *shell) noteVariablesSetBy(words []word) {
	if len(words) == 0 || !has("read mapfile readarray getopts printf", words[0].text) {
		return
	}
	for _, argument := range words[1:] {
		if isVariableName(argument.text) {
			sh.variables[argument.text] = word{text: unknown}
		}
	}
}

// outputOf returns what a command prints, where that is plain.
func outputOf(words []word, input word) word {
	switch {
	case len(words) == 0:
	case words[0].text == "mktemp":
		return word{text: temporary}
	case words[0].text == "cat" && len(words) == 1 && input.text != "":
		return input
	case has("echo printf", words[0].text) && len(words) > 1:
		return words[len(words)-1]
	case has("which command", words[0].text):
		return word{text: words[len(words)-1].text}
	}
	return word{text: unknown}
}
