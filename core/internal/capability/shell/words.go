package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
)

// appendFields adds a word to a command line, split at spaces if it is a bare variable or a whole array.
func (sh *shell) appendFields(words []command.Word, node *syntax.Word) []command.Word {
	value := sh.word(node)
	written := sh.Text[value.Start:value.End]
	_, isBare := node.Parts[0].(*syntax.ParamExp)
	if !isBare && !strings.HasSuffix(written, `[@]}"`) || !strings.Contains(value.Text, " ") {
		return append(words, value)
	}
	if !sh.Spend(len(value.Text), value.Span) {
		return append(words, value)
	}
	for field := range strings.FieldsSeq(value.Text) {
		words = append(words, command.Word{Text: field, Span: value.Span, Marks: value.Marks})
	}
	return words
}

func (sh *shell) word(node *syntax.Word) command.Word { return sh.expand(node, false) }

// expand returns a word's value, and analyses the commands and variables in it.
func (sh *shell) expand(node *syntax.Word, verbatim bool) command.Word {
	if node == nil || len(node.Parts) == 0 {
		return command.Word{}
	}
	value := command.Word{Span: sh.spanOf(node)}
	var text strings.Builder
	sh.expandParts(node.Parts, verbatim, &text, &value.Marks)
	value.Text = text.String()
	if verbatim {
		// The tree ends a here-document after its delimiter.
		value.End = value.Start + strings.LastIndexByte(sh.Text[value.Start:value.End], '\n') + 1
	}
	return value
}

func (sh *shell) expandParts(parts []syntax.WordPart, verbatim bool, text *strings.Builder, from *uint8) {
	for _, part := range parts {
		value := command.Word{Text: signature.Unknown}
		switch part := part.(type) {
		case *syntax.Lit:
			sh.NoteLiteral(sh.spanOf(part))
			if verbatim {
				text.WriteString(part.Value)
			} else {
				text.WriteString(command.Unescape(part.Value))
			}
			continue
		case *syntax.SglQuoted:
			sh.NoteLiteral(sh.spanOf(part))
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
			value = command.Word{Text: "/dev/fd/63", Marks: sh.substitute(part.Stmts).Marks}
		default:
			sh.children(part, command.Word{})
		}
		*from |= value.Marks
		if text.Len() > scan.MaxExpansion || value.Text == "" {
			value.Text = signature.Unknown
		}
		text.WriteString(value.Text)
	}
}

func (sh *shell) substitute(statements []*syntax.Stmt) command.Word {
	var output command.Word
	for _, stmt := range statements {
		last := sh.statement(stmt, command.Word{})
		output = command.Word{Text: last.Text, Marks: output.Marks | last.Marks}
	}
	return output
}

func (sh *shell) parameter(node *syntax.ParamExp) command.Word {
	if node.Param == nil {
		return command.Word{Text: signature.Unknown}
	}
	name := node.Param.Value
	value, isSet := sh.variables[name]
	if !isSet {
		value = command.Word{Text: signature.WellKnownValue(name)}
		if signature.IsVariableName(name) && !signature.IsShellVariable(name) {
			sh.reads = append(sh.reads, command.Word{Text: name, Span: sh.spanOf(node)})
		}
	}
	if node.Repl != nil {
		sh.word(node.Repl.Orig)
		sh.word(node.Repl.With)
	}
	if node.Exp != nil {
		operand := sh.word(node.Exp.Word)
		// A caller may pass any path in place of a temporary default.
		isReplaceable := signature.IsTemporary(operand.Text) && strings.Trim(name, "0123456789") == ""
		if value.Text == signature.Unknown && operand.Text != "" && !isReplaceable &&
			has(":- - := =", node.Exp.Op.String()) {
			return operand
		}
	}
	return value
}
