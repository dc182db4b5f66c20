package lex

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/skillvet/skillvet/core/internal/command"
)

// Shell returns the tokens of a Bash script. A word that means the same however it is quoted is a
// Name without its quotes; any other word is a String that keeps them. Brackets are not paired.
func Shell(text string) ([]Token, *command.Problem) {
	statements, problem := command.Statements(text)
	var leaves []Token
	for _, statement := range statements {
		leaves = appendLeaves(leaves, text, statement)
	}
	// A here-document's body comes after words that the tree puts later.
	slices.SortStableFunc(leaves, func(a, b Token) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})

	var s stream
	at := 0
	for _, leaf := range leaves {
		if leaf.Start < at {
			continue
		}
		s.addShellSyntax(text, at, leaf.Start)
		s.add(leaf.Kind, leaf.Text, leaf.Start, leaf.End)
		at = leaf.End
	}
	s.addShellSyntax(text, at, len(text))
	return s.tokens, problem
}

// appendLeaves adds a statement's words and the ends of its commands.
func appendLeaves(leaves []Token, text string, statement command.Statement) []Token {
	span := func(node syntax.Node) (int, int) {
		end := min(statement.Base+int(node.End().Offset()), len(text))
		return min(statement.Base+int(node.Pos().Offset()), end), end
	}
	syntax.Walk(statement.Stmt, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr, *syntax.DeclClause:
			_, end := span(node)
			leaves = append(leaves, Token{Kind: End, Text: ";", Start: end, End: end})
		case *syntax.Word:
			if len(node.Parts) == 0 || holdsCommands(node.Parts) {
				return true
			}
			start, end := span(node)
			leaves = append(leaves, shellWord(text[start:end], start))
			return false
		case *syntax.Lit, *syntax.SglQuoted, *syntax.ParamExp:
			start, end := span(node)
			leaves = append(leaves, shellWord(text[start:end], start))
			return false
		}
		return true
	})
	return leaves
}

func holdsCommands(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			return true
		case *syntax.DblQuoted:
			return holdsCommands(part.Parts)
		}
		return false
	})
}

func shellWord(raw string, start int) Token {
	token := Token{Kind: String, Text: raw, Start: start, End: start + len(raw)}
	value := raw
	if len(raw) >= 2 && (raw[0] == '"' || raw[0] == '\'') && raw[len(raw)-1] == raw[0] {
		value = raw[1 : len(raw)-1]
	}
	if !strings.ContainsAny(value, "$`\\'\"*?[{~") {
		token.Kind, token.Text = Name, value
	}
	return token
}

// addShellSyntax adds the keywords and operators between two words, without comments or lone semicolons.
func (s *stream) addShellSyntax(text string, at, end int) {
	for at < end {
		start, c := at, text[at]
		at++
		switch {
		case c == '#':
			at = lineEnd(text[:end], start)
		case c == '\n':
			s.midLine = false
		case c == ' ' || c == '\t' || c == '\r' || c == '\\':
		case isWordByte(c):
			at = wordEnd(text[:end], start)
			s.add(Name, text[start:at], start, at)
		default:
			for at < end && text[at] == c && strings.IndexByte("&|<>;[]", c) >= 0 {
				at++
			}
			if text[start:at] != ";" {
				s.add(Operator, text[start:at], start, at)
			}
		}
	}
}
