package command

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/diag"
)

const (
	// MaxBytes is the longest text that is read as shell, since a syntax tree costs many times its text.
	MaxBytes = 1 << 20
	// maxFolderBytes keeps a thousand cd commands from building ever longer paths.
	maxFolderBytes = 1024
	// UnknownFolder is the [Command.Folder] that cannot be worked out.
	UnknownFolder = "$PWD"
)

// Parse returns the commands of a script or a hook, in the order in which they run. Those inside
// $(...) come before the command that holds them. Offsets count from the start of code.
func Parse(code string) []*Command { return Snippet{Code: code}.Commands() }

// Commands parses the snippet. Offsets refer to the text that it was cut from.
func (s Snippet) Commands() []*Command {
	if len(s.Code) > MaxBytes {
		return nil
	}
	code := s.Code
	if s.Setting != InScript {
		code = FillPlaceholders(code)
	}
	statements, _ := Statements(code)
	w := walker{snippet: s}
	for _, statement := range statements {
		w.base = statement.Base
		w.statement(statement.Stmt, nil)
	}
	return w.commands
}

// walker turns syntax trees into commands.
type walker struct {
	snippet  Snippet
	base     int
	commands []*Command
	mayFail  bool
	// folder is the current one, and previous is where "cd -" and popd return to.
	folder, previous string
}

// offsets returns where a node stands in the snippet's code.
func (w *walker) offsets(node syntax.Node) (start, end int) {
	end = min(w.base+int(node.End().Offset()), len(w.snippet.Code))
	return min(w.base+int(node.Pos().Offset()), end), end
}

func (w *walker) span(node syntax.Node) diag.Span {
	start, end := w.offsets(node)
	return diag.Span{Start: w.snippet.Place(start), End: w.snippet.Place(end)}
}

func (w *walker) written(node syntax.Node) string {
	start, end := w.offsets(node)
	return w.snippet.Code[start:end]
}

// statement adds a statement's commands, and returns the last one.
func (w *walker) statement(stmt *syntax.Stmt, input *Command) *Command {
	redirects := w.redirects(stmt)
	first := len(w.commands)
	switch node := stmt.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		w.call(node, node.Assigns, node.Args).PipedFrom = input
	case *syntax.DeclClause:
		declaration := w.call(node, node.Args, nil)
		declaration.Name = Word{Text: node.Variant.Value, Span: w.span(node.Variant)}
		declaration.Program = node.Variant.Value
	case *syntax.BinaryCmd:
		outer := w.mayFail
		w.mayFail = outer || node.Op == syntax.OrStmt
		left := w.statement(node.X, input)
		w.mayFail = outer
		if node.Op != syntax.Pipe && node.Op != syntax.PipeAll {
			left = nil
		}
		w.statement(node.Y, left)
	default:
		w.children(node, input)
	}
	if len(w.commands) == first {
		return nil
	}
	last := w.commands[len(w.commands)-1]
	last.Redirects = append(last.Redirects, redirects...)
	return last
}

// children adds the commands inside a node.
func (w *walker) children(parent syntax.Node, input *Command) {
	folder, previous := w.folder, w.previous
	syntax.Walk(parent, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			w.statement(node, input)
			return false
		case *syntax.IfClause:
			outer := w.mayFail
			for clause := node; clause != nil; clause = clause.Else {
				w.mayFail = true
				w.statements(clause.Cond, input)
				w.mayFail = outer
				w.statements(clause.Then, input)
			}
			return false
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if node != parent {
				w.children(node, nil)
				return false
			}
		}
		return true
	})
	switch parent.(type) {
	case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.FuncDecl:
		w.folder, w.previous = folder, previous
	}
}

func (w *walker) statements(list []*syntax.Stmt, input *Command) {
	for _, stmt := range list {
		w.statement(stmt, input)
	}
}

func (w *walker) call(node syntax.Node, assigns []*syntax.Assign, args []*syntax.Word) *Command {
	var assignments []Word
	for _, assign := range assigns {
		word := Word{Text: w.written(assign)}
		if assign.Name != nil && assign.Value != nil {
			word = w.word(assign.Value)
			word.Text = assign.Name.Value + "=" + word.Text
		} else {
			w.children(assign, nil)
		}
		word.Span = w.span(assign)
		assignments = append(assignments, word)
	}
	words := make([]Word, len(args))
	for i, arg := range args {
		words[i] = w.word(arg)
	}
	c := New(words)
	c.Span, c.Assignments, c.Folder = w.span(node), assignments, w.folder
	c.MayFail, c.Setting = w.mayFail, w.snippet.Setting
	w.commands = append(w.commands, c)
	w.changeFolder(c)
	return c
}

func (w *walker) changeFolder(c *Command) {
	if !has("cd pushd popd", c.Program) {
		return
	}
	target := c.Operand(0)
	switch {
	case c.Program == "popd" || target == "-":
		target = w.previous
	case target == "":
		target = "~"
	case len(w.folder)+len(target) > maxFolderBytes:
		target = UnknownFolder
	case strings.IndexByte("/~$<`", target[0]) >= 0:
	case strings.ContainsAny(w.folder, "~$<`"):
		target = w.folder + "/" + target // ".." must not cancel a variable.
	default:
		target = path.Join(w.folder, target)
	}
	if target == "." {
		target = ""
	}
	w.folder, w.previous = target, w.folder
}
