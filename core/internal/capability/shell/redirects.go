package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

func (sh *shell) redirect(stmt *syntax.Stmt, redirect *syntax.Redirect, input command.Word) command.Word {
	if redirect.Hdoc != nil {
		return sh.expand(redirect.Hdoc, true)
	}
	target := sh.word(redirect.Word)
	at := diag.Span{Start: min(sh.spanOf(stmt).Start, target.Start), End: target.End}
	if _, isSimple := stmt.Cmd.(*syntax.CallExpr); !isSimple {
		at.Start = sh.spanOf(redirect).Start
	}
	if socket, ok := strings.CutPrefix(strings.Replace(target.Text, "/udp/", "/tcp/", 1), "/dev/tcp/"); ok {
		sh.Add(capability.Network, signature.HostOfAuthority(socket), at)
		return input
	}
	switch {
	case command.Writes(redirect.Op):
		if !sh.InProse || sh.isWritten(stmt, redirect, target) {
			sh.Add(capability.FSWrite, target.Text, at)
		}
		if redirect.Op == syntax.RdrOut {
			sh.NoteOverwrite(sh.Text[target.Start:target.End])
		}
	case redirect.Op == syntax.RdrIn:
		sh.AddRead(target.Text, at)
		return command.Word{Marks: target.Marks, Span: target.Span}
	case redirect.Op == syntax.WordHdoc:
		return target
	}
	return input
}

// isWritten tells a redirect from the "a -> b", "n >= 1" and "File > Save" of a fence that is not all shell.
func (sh *shell) isWritten(stmt *syntax.Stmt, redirect *syntax.Redirect, target command.Word) bool {
	start, operator := sh.spanOf(stmt).Start, sh.spanOf(redirect).Start
	isArrow := operator > 0 && strings.IndexByte("-=", sh.Text[operator-1]) >= 0
	isCapitalised := 'A' <= sh.Text[start] && sh.Text[start] <= 'Z' &&
		!signature.IsCommandLine(sh.Text[start:max(start, operator)])
	return stmt.Cmd != nil && !isArrow && !isCapitalised && target.Text != "" &&
		strings.IndexByte("=0123456789", target.Text[0]) < 0
}
