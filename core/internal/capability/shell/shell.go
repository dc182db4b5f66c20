// Package shell finds what a shell script can do, following its variables and functions.
package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// shell walks the statements of one script in order, keeping what it knows of each variable.
type shell struct {
	*scan.Scanner
	base      int
	variables map[string]command.Word
	// functions tells of each function that the script defines whether it runs its arguments.
	functions map[string]bool
	inside    string // the function being defined
	// reads are uses of variables not yet set. They read the environment unless the script sets them later.
	reads []command.Word
	// traps hold code that runs at the end, when every variable is set.
	traps []command.Word
}

// Scan analyses the scanner's text.
func Scan(s *scan.Scanner) *command.Problem {
	statements, problem := command.Statements(s.Text)
	sh := shell{Scanner: s, variables: s.Inherited, functions: map[string]bool{}}
	if s.Inherited = nil; sh.variables == nil {
		sh.variables = map[string]command.Word{}
	}
	for _, statement := range statements {
		if s.IsSpent() {
			break
		}
		sh.base = statement.Base
		sh.statement(statement.Stmt, command.Word{})
	}
	s.Inherited = sh.variables
	for _, trap := range sh.traps {
		s.Embed(command.Shell, trap.Text, trap.Span, false)
	}
	for _, read := range sh.reads {
		if _, isSet := sh.variables[read.Text]; !isSet {
			s.Add(capability.Env, read.Text, read.Span)
		}
	}
	return problem
}

func (sh *shell) spanOf(node syntax.Node) diag.Span {
	end := min(sh.base+int(node.End().Offset()), len(sh.Text))
	return diag.Span{Start: min(sh.base+int(node.Pos().Offset()), end), End: end}
}

// statement analyses a statement that is given input, and returns what is known of its output.
func (sh *shell) statement(stmt *syntax.Stmt, input command.Word) (output command.Word) {
	marks := sh.MarksOf(func() { output = sh.execute(stmt, input) })
	if output.Marks |= marks; output.Start == output.End {
		output.Span = sh.spanOf(stmt)
	}
	return output
}

func (sh *shell) execute(stmt *syntax.Stmt, input command.Word) command.Word {
	for _, redirect := range stmt.Redirs {
		input = sh.redirect(stmt, redirect, input)
	}
	output := command.Word{Text: signature.Unknown}
	switch node := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		output = sh.call(node, input)
	case *syntax.BinaryCmd:
		left := sh.statement(node.X, input)
		if node.Op != syntax.Pipe && node.Op != syntax.PipeAll {
			left = command.Word{}
		}
		output = sh.statement(node.Y, left)
	case *syntax.FuncDecl:
		outer := sh.inside
		if node.Name != nil {
			sh.inside = node.Name.Value
			sh.functions[sh.inside] = false
		}
		sh.statement(node.Body, command.Word{})
		sh.inside = outer
	default:
		sh.children(node, input)
	}
	output.Marks |= input.Marks
	return output
}

// children analyses the statements and words directly inside a node.
func (sh *shell) children(parent syntax.Node, input command.Word) {
	syntax.Walk(parent, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			sh.statement(node, command.Word{Marks: input.Marks, Span: input.Span})
		case *syntax.Word:
			sh.word(node)
		case *syntax.Assign:
			sh.assign(node)
		case *syntax.WordIter:
			sh.variables[node.Name.Value] = command.Word{Text: signature.Unknown}
			return true
		default:
			return true
		}
		return false
	})
}

func (sh *shell) assign(assign *syntax.Assign) {
	value := command.Word{Text: signature.Unknown}
	pending := len(sh.reads)
	switch {
	case assign.Value != nil:
		value = sh.word(assign.Value)
	case assign.Array != nil:
		var elements []string
		for _, element := range assign.Array.Elems {
			elements = append(elements, strings.ReplaceAll(sh.word(element.Value).Text, " ", "_"))
		}
		value.Text = strings.Join(elements, " ")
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
		if read.Text == name {
			sh.Add(capability.Env, name, read.Span)
		}
	}
	// "TOKEN=" clears a variable, and "AUTH=0" is a switch.
	holdsNothing := assign.Value == nil && assign.Array == nil && !assign.Naked || has("0 1 true false", value.Text)
	if sh.InProse && !holdsNothing && signature.IsVariableName(name) && signature.IsCredentialVariable(name) {
		sh.Add(capability.Credentials, name, sh.spanOf(assign))
	}
	if signature.IsRegistrySetting(name) {
		sh.NoteSource(signature.RegistryOf(value.Text), sh.spanOf(assign))
	}
	if assign.Append {
		value.Text = sh.variables[name].Text + " " + value.Text
	}
	if len(value.Text) > scan.MaxExpansion {
		value.Text = signature.Unknown
	}
	sh.variables[name] = value
}

func (sh *shell) call(call *syntax.CallExpr, input command.Word) command.Word {
	for _, assign := range call.Assigns {
		sh.assign(assign)
	}
	words := make([]command.Word, 0, len(call.Args))
	for _, arg := range call.Args {
		words = sh.appendFields(words, arg)
	}
	if len(words) == 0 {
		return command.Word{Text: signature.Unknown}
	}
	if words[0].Text == signature.Unknown {
		words[0].Text = cmp.Or(command.InterpreterInVariable(sh.Text[words[0].Start:words[0].End]), signature.Unknown)
	}
	if _, isInFunction := sh.functions[sh.inside]; isInFunction && sh.runsArguments(call) {
		sh.functions[sh.inside] = true
	}
	if wraps, isDefined := sh.functions[words[0].Text]; isDefined && words[0].Text != sh.inside {
		if !wraps {
			return command.Word{Text: signature.Unknown}
		}
		words = words[1:]
	}
	if len(words) > 2 && words[0].Text == "trap" {
		sh.traps = append(sh.traps, words[1])
	}
	sh.noteVariablesSetBy(words)
	sh.Run(scan.Invocation{Words: words, Input: input, Span: sh.spanOf(call)})
	return outputOf(words, input)
}

func (sh *shell) runsArguments(call *syntax.CallExpr) bool {
	first := sh.spanOf(call.Args[0])
	return has(`"$@" $@ "${@}"`, sh.Text[first.Start:first.End])
}

func (sh *shell) noteVariablesSetBy(words []command.Word) {
	if len(words) == 0 || !has("read mapfile readarray getopts printf", words[0].Text) {
		return
	}
	for _, argument := range words[1:] {
		if signature.IsVariableName(argument.Text) {
			sh.variables[argument.Text] = command.Word{Text: signature.Unknown}
		}
	}
}

// outputOf returns what a command prints, where that is plain.
func outputOf(words []command.Word, input command.Word) command.Word {
	switch {
	case len(words) == 0:
	case words[0].Text == "mktemp":
		return command.Word{Text: signature.Temporary}
	case words[0].Text == "cat" && len(words) == 1 && input.Text != "":
		return input
	case has("echo printf", words[0].Text) && len(words) > 1:
		return words[len(words)-1]
	case has("which command", words[0].Text):
		return command.Word{Text: words[len(words)-1].Text}
	}
	return command.Word{Text: signature.Unknown}
}

func has(list, word string) bool { return literal.InList(list, word) }
