// Package command reads shell commands, wherever they stand: in a script, a hook, a code span or a
// fence. It gives programs, arguments, pipelines and the folder after cd, with wrappers such as
// sudo, timeout and "uv run" taken off. It runs nothing, and survives any input.
package command

import "github.com/skillvet/skillvet/core/internal/diag"

// Word is one argument of a command.
type Word struct {
	// Text has no quotes. Variables, substitutions and <placeholders> stand as they are written.
	Text string
	// Span includes any quotes.
	diag.Span
	// Dynamic tells that part of the word is a variable, a substitution or a placeholder.
	Dynamic bool
	// Marks are for a caller that follows where values come from. This package only passes them on.
	Marks uint8
}

// Redirect sends a stream to a file, or takes one from it.
type Redirect struct {
	// Operator is as written, such as ">>" or "<<".
	Operator string
	// Target is the file, or the body of a here-document.
	Target Word
	// Writes tells that Target is a file that is written.
	Writes bool
}

// Command is one program with its arguments.
type Command struct {
	// Arguments are those of the real program: "x.py" in "sudo timeout 60 x.py".
	Arguments
	// Span runs from the first assignment or wrapper to the last argument.
	Span diag.Span
	// Wrappers are the programs that start it, outermost first. Each has its whole command line.
	Wrappers []Arguments
	// Assignments are the NAME=value words before it. A command may consist of nothing else.
	Assignments []Word
	Redirects   []Redirect
	// Folder is where the earlier cd commands lead, as written and joined; "" if there was none.
	Folder string
	// PipedFrom is the command whose output is this one's input, or nil.
	PipedFrom *Command
	// MayFail tells that a failure is expected: "||" follows, or the command is a condition.
	MayFail bool
	// Setting says what kind of text the command was found in.
	Setting Setting
}

// Setting is the kind of text that holds a command.
type Setting uint8

// The settings, from the surest to the least sure.
const (
	InScript     Setting = iota // a script or a hook's command
	InShellFence                // a fence that is tagged as shell
	InPlainFence                // a code block with no tag, or one such as "text"
	InCodeSpan
)

// Texts returns the text of each word.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}
