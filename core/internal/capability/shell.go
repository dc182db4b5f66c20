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
	isCapitalised := 'A' <= sh.text[start] && sh.text[start] <= 'Z' && !startsWithCommand(sh.text[start:max(start, operator)])
	return stmt.Cmd != nil && !isArrow && !isCapitalised && target.text != "" && strings.IndexByte("=0123456789", target.text[0]) < 0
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

// appendFields adds a word to a command line, split at spaces if it is a bare variable or a whole array.
func (sh *shell) appendFields(words []word, node *syntax.Word) []word {
	value := sh.word(node)
	written := sh.text[value.start:value.end]
	_, isBare := node.Parts[0].(*syntax.ParamExp)
	if !isBare && !strings.HasSuffix(written, `[@]}"`) || !strings.Contains(value.text, " ") {
		return append(words, value)
	}
	if *sh.budget -= len(value.text); *sh.budget < 0 {
		sh.add(Unanalysed, reasonTooDeep, value.span)
		return append(words, value)
	}
	for field := range strings.FieldsSeq(value.text) {
		words = append(words, word{text: field, span: value.span, flows: value.flows})
	}
	return words
}

func (sh *shell) word(node *syntax.Word) word { return sh.expand(node, false) }

// expand returns a word's value, and analyses the commands and variables in it.
func (sh *shell) expand(node *syntax.Word, verbatim bool) word {
	if node == nil || len(node.Parts) == 0 {
		return word{}
	}
	value := word{span: sh.spanOf(node)}
	var text strings.Builder
	sh.expandParts(node.Parts, verbatim, &text, &value.flows)
	value.text = text.String()
	if verbatim {
		// The tree ends a here-document after its delimiter.
		value.end = value.start + strings.LastIndexByte(sh.text[value.start:value.end], '\n') + 1
	}
	return value
}

func (sh *shell) expandParts(parts []syntax.WordPart, verbatim bool, text *strings.Builder, from *flows) {
	for _, part := range parts {
		value := word{text: unknown}
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescapeShell(part.Value, verbatim))
			continue
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
			continue
		case *syntax.DblQuoted:
			sh.expandParts(part.Parts, verbatim, text, from)
			continue
		case *syntax.ParamExp:
			value = sh.parameter(part)
		case *syntax.CmdSubst:
			value = sh.substitute(part.Stmts)
		case *syntax.ProcSubst:
			value = word{text: "/dev/fd/63", flows: sh.substitute(part.Stmts).flows}
		default:
			sh.children(part, word{})
		}
		*from = from.plus(value.flows).once()
		if text.Len() > maxExpansion || value.text == "" {
			value.text = unknown
		}
		text.WriteString(value.text)
	}
}

func (sh *shell) substitute(statements []*syntax.Stmt) word {
	var output word
	for _, stmt := range statements {
		last := sh.statement(stmt, word{})
		output = word{text: last.text, flows: output.flows.plus(last.flows)}
	}
	return output
}

func (sh *shell) parameter(node *syntax.ParamExp) word {
	if node.Param == nil {
		return word{text: unknown}
	}
	name := node.Param.Value
	value, isSet := sh.variables[name]
	if !isSet {
		value = word{text: wellKnownValue(name)}
		if isVariableName(name) && !has(shellOwnVariables, name) {
			sh.reads = append(sh.reads, word{text: name, span: sh.spanOf(node)})
		}
	}
	if node.Repl != nil {
		sh.word(node.Repl.Orig)
		sh.word(node.Repl.With)
	}
	if node.Exp != nil {
		operand := sh.word(node.Exp.Word)
		// A caller may pass any path in place of a temporary default.
		isReplaceable := isTemporary(operand.text) && strings.Trim(name, "0123456789") == ""
		if value.text == unknown && operand.text != "" && !isReplaceable && has(":- - := =", node.Exp.Op.String()) {
			return operand
		}
	}
	return value
}

// wellKnownValue returns where the variables for the home and temporary folders point.
func wellKnownValue(variable string) string {
	switch variable {
	case "HOME", "USERPROFILE":
		return "~"
	case "TMPDIR", "TEMP", "TMP", "RUNNER_TEMP":
		return "/tmp/"
	}
	return unknown
}

// interpreterIn guesses by its name that a variable holds an interpreter, as in "$PY" -c '...'.
func interpreterIn(variable string) string {
	switch strings.Trim(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(variable), "bin"), "cmd"), "_3") {
	case "py", "python":
		return "python"
	case "node":
		return "node"
	}
	return unknown
}

// unescapeShell drops the backslashes that only quote. Others stay, for Windows paths and embedded code.
func unescapeShell(text string, verbatim bool) string {
	if verbatim || !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte("\\\"$` ;", text[i+1]) >= 0 {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
