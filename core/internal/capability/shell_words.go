package capability

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// appendFields adds a word to a command line, split at spaces if it is a bare variable or a whole array.
func (sh *shell) appendFields(words []word, node *syntax.Word) []word {
	value := sh.word(node)
	written := sh.text[value.start:value.end]
	_, isBare := node.Parts[0].(*syntax.ParamExp)
	if !isBare && !strings.HasSuffix(written, `[@]}"`) || !strings.Contains(value.text, " ") {
		return append(words, value)
	}
	if !sh.spend(len(value.text), value.span) {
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
