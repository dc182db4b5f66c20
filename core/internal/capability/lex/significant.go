package lex

import "github.com/skillvet/skillvet/core/internal/command"

// Significant returns a script without its comments and layout: two scripts whose tokens agree in Kind
// and Text do the same. Quote style, trailing commas, spare parentheses, JavaScript's semicolons and Python's
// docstrings are layout; a shebang and Python's blocks are not. Partner is not set.
//
// It reports false if the language is "" or the script is too large or has a syntax error.
func Significant(language command.Language, text string) ([]Token, bool) {
	if IsTooLarge(language, text) {
		return nil, false
	}
	var all []Token
	var problem *command.Problem
	switch language {
	case command.Shell:
		all, problem = Shell(text)
	case command.Python:
		all, problem = Python(text)
	case command.JavaScript:
		all, problem = JavaScript(text)
	case command.PowerShell:
		all, problem = PowerShell(text)
	default:
		return nil, false
	}

	tokens := make([]Token, 0, len(all)+1)
	if line := Shebang(text); line != "" {
		tokens = append(tokens, Token{Kind: Operator, Text: line, End: len(line), StartsLine: true})
	}
	for i, token := range all {
		if !isLayout(language, all, i) {
			token.Partner = 0
			tokens = append(tokens, token)
		}
	}
	return tokens, problem == nil
}

func isLayout(language command.Language, tokens Tokens, i int) bool {
	token, closes := tokens[i], tokens.At(i+1).Kind == Close
	if (language == command.JavaScript || language == command.Python) &&
		(token.Is("(") && tokens.onlyWraps(i) || token.Is(")") && tokens.onlyWraps(token.Partner)) {
		return true
	}
	switch language {
	case command.JavaScript:
		return token.Is(";") || token.Is(",") && closes
	case command.Python:
		// The comma of "(x,)" makes a tuple, so only one that ends its line is layout.
		isTrailingComma := token.Is(",") && closes && (tokens[i+1].StartsLine || !tokens[i+1].Is(")"))
		return isTrailingComma || tokens.IsDocstring(i) || tokens.IsDocstring(i-1)
	default:
	}
	return false
}

// Tokens is a list that may be indexed past its ends.
type Tokens []Token

// At returns the token at an index, or the zero token outside the list.
func (t Tokens) At(i int) Token {
	if i < 0 || i >= len(t) {
		return Token{}
	}
	return t[i]
}

// onlyWraps reports the parentheses that formatters add: around an arrow function's one parameter,
// and around the whole of what Python assigns or returns.
func (t Tokens) onlyWraps(open int) bool {
	end := t[open].Partner
	if !t[open].Is("(") || end <= open+1 {
		return false
	}
	if t.At(end + 1).Is("=>") {
		return end == open+2
	}
	return (t.At(open-1).Is("=") || t.At(open-1).Is("return")) && t.At(end+1).Kind == End
}

// IsDocstring reports whether the token is a Python string that is a whole statement.
func (t Tokens) IsDocstring(i int) bool {
	return t.At(i).Kind == String && t.At(i+1).Kind == End && t.StartsStatement(i)
}

// StartsStatement reports whether a token is the first of a statement.
func (t Tokens) StartsStatement(i int) bool {
	before := t.At(i - 1).Kind
	return i == 0 || before == End || before == Indent || before == Dedent
}
