package command

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) redirects(stmt *syntax.Stmt) []Redirect {
	var redirects []Redirect
	for _, node := range stmt.Redirs {
		target := node.Word
		if node.Hdoc != nil {
			target = node.Hdoc
		}
		redirects = append(redirects, Redirect{node.Op.String(), w.word(target), Writes(node.Op)})
	}
	return redirects
}

// Writes reports whether a redirect's target is a file that is written.
func Writes(operator syntax.RedirOperator) bool {
	switch operator {
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll, syntax.RdrInOut:
		return true
	}
	return false
}

func (w *walker) word(node *syntax.Word) Word {
	if node == nil || len(node.Parts) == 0 {
		return Word{}
	}
	word := Word{Span: w.span(node)}
	if literal, ok := node.Parts[0].(*syntax.Lit); ok && len(node.Parts) == 1 {
		word.Text = Unescape(literal.Value)
		return word
	}
	var text strings.Builder
	word.Dynamic = w.writeParts(&text, node.Parts)
	word.Text = text.String()
	return word
}

func (w *walker) writeParts(text *strings.Builder, parts []syntax.WordPart) (dynamic bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(Unescape(part.Value))
		case *syntax.SglQuoted:
			// Value may hold a placeholder that was filled in.
			_, quoted, _ := strings.Cut(w.written(part), "'")
			text.WriteString(strings.TrimSuffix(quoted, "'"))
		case *syntax.DblQuoted:
			dynamic = w.writeParts(text, part.Parts) || dynamic
		default:
			text.WriteString(w.written(part))
			w.children(part, nil)
			dynamic = true
		}
	}
	return dynamic
}

// Unescape drops the backslashes that only quote. Others stay, for Windows paths and embedded code.
func Unescape(text string) string {
	if !strings.Contains(text, `\`) {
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
