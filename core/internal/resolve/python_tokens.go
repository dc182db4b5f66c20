package resolve

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

// pythonTokens is a script whose brackets all close.
type pythonTokens struct {
	text   string
	tokens []lex.Token
}

// at returns a token, or the zero token beyond either end.
func (r pythonTokens) at(i int) lex.Token {
	if i < 0 || i >= len(r.tokens) {
		return lex.Token{}
	}
	return r.tokens[i]
}

// arguments splits the call whose bracket opens at a token.
func (r pythonTokens) arguments(open int) [][]lex.Token {
	var arguments [][]lex.Token
	end := r.tokens[open].Partner
	for start, i := open+1, open+1; i <= end; i++ {
		switch {
		case i == end || r.tokens[i].Is(","):
			if i > start {
				arguments = append(arguments, r.tokens[start:i])
			}
			start = i + 1
		case r.tokens[i].Kind == lex.Open:
			i = r.tokens[i].Partner
		}
	}
	return arguments
}

func isKeyword(argument []lex.Token) bool { return len(argument) > 2 && argument[1].Is("=") }

// isKeywordMap reports whether an argument is "**options".
func isKeywordMap(argument []lex.Token) bool {
	return len(argument) > 2 && argument[0].Is("*") && argument[1].Is("*")
}

// keyword returns the value of a keyword argument, or nil.
func keyword(arguments [][]lex.Token, name string) []lex.Token {
	for _, argument := range arguments {
		if isKeyword(argument) && argument[0].Is(name) {
			return argument[2:]
		}
	}
	return nil
}

// spell returns arguments as they are written.
func (r pythonTokens) spell(arguments [][]lex.Token) string {
	if len(arguments) == 0 {
		return ""
	}
	last := arguments[len(arguments)-1]
	return strings.Join(strings.Fields(r.text[arguments[0][0].Start:last[len(last)-1].End]), " ")
}
