package capability

import "github.com/skillvet/skillvet/core/internal/capability/lex"

// Tokens returns a script without its comments and layout: two scripts whose tokens agree in Kind
// and Text do the same. Quote style, trailing commas, spare parentheses, JavaScript's semicolons and Python's
// docstrings are layout; a shebang and Python's blocks are not. Partner is not set.
//
// It reports false if the language is "" or the script is too large or has a syntax error.
func Tokens(language Language, text string) ([]lex.Token, bool) {
	if isTooLarge(language, text) {
		return nil, false
	}
	var all []lex.Token
	var problem *lex.Problem
	switch language {
	case Shell:
		all, problem = lex.Shell(text)
	case Python:
		all, problem = lex.Python(text)
	case JavaScript:
		all, problem = lex.JavaScript(text)
	case PowerShell:
		all, problem = lex.PowerShell(text)
	default:
		return nil, false
	}

	tokens := make([]lex.Token, 0, len(all)+1)
	if line := shebang(text); line != "" {
		tokens = append(tokens, lex.Token{Kind: lex.Operator, Text: line, End: len(line), StartsLine: true})
	}
	for i, token := range all {
		if !isLayout(language, all, i) {
			token.Partner = 0
			tokens = append(tokens, token)
		}
	}
	return tokens, problem == nil
}

func isLayout(language Language, tokens tokenList, i int) bool {
	token, closes := tokens[i], tokens.at(i+1).Kind == lex.Close
	if (language == JavaScript || language == Python) &&
		(token.Is("(") && tokens.onlyWraps(i) || token.Is(")") && tokens.onlyWraps(token.Partner)) {
		return true
	}
	switch language {
	case JavaScript:
		return token.Is(";") || token.Is(",") && closes
	case Python:
		// The comma of "(x,)" makes a tuple, so only one that ends its line is layout.
		isTrailingComma := token.Is(",") && closes && (tokens[i+1].StartsLine || !tokens[i+1].Is(")"))
		return isTrailingComma || tokens.isDocstring(i) || tokens.isDocstring(i-1)
	case Shell, PowerShell:
	}
	return false
}

type tokenList []lex.Token

// at returns the token at an index, or the zero token outside the list.
func (t tokenList) at(i int) lex.Token {
	if i < 0 || i >= len(t) {
		return lex.Token{}
	}
	return t[i]
}

// onlyWraps reports the parentheses that formatters add: around an arrow function's one parameter,
// and around the whole of what Python assigns or returns.
func (t tokenList) onlyWraps(open int) bool {
	end := t[open].Partner
	if !t[open].Is("(") || end <= open+1 {
		return false
	}
	if t.at(end + 1).Is("=>") {
		return end == open+2
	}
	return (t.at(open-1).Is("=") || t.at(open-1).Is("return")) && t.at(end+1).Kind == lex.End
}

// isDocstring reports whether the token is a Python string that is a whole statement.
func (t tokenList) isDocstring(i int) bool {
	return t.at(i).Kind == lex.String && t.at(i+1).Kind == lex.End && t.startsStatement(i)
}

func (t tokenList) startsStatement(i int) bool {
	before := t.at(i - 1).Kind
	return i == 0 || before == lex.End || before == lex.Indent || before == lex.Dedent
}

// Excerpt makes code or prose fit to stand as evidence: one short line, with its secrets hidden.
func Excerpt(text string) string { return presentable(text, maxTextLength) }
