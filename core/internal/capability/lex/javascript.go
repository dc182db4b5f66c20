package lex

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"github.com/skillvet/skillvet/core/internal/command"
)

// maxLexErrors ends the reading of a broken script, since the library rescans the text for each error.
const maxLexErrors = 50

// JavaScript returns the tokens of a JavaScript or TypeScript script.
//
// The text of JSX elements is read as if it were code, so in a script that has any, stray quotes
// and brackets are no problem.
func JavaScript(text string) ([]Token, *command.Problem) {
	j := javascript{text: text, input: parse.NewInputString(text)}
	j.lexer = js.NewLexer(j.input)
	if strings.HasPrefix(text, "#!") {
		j.seek(strings.IndexAny(text+"\n", "\n\r\u2028\u2029"))
	}
	for j.input.Offset() < len(text) && j.errors < maxLexErrors && !j.isFull() {
		j.next()
	}
	tokens, problem := j.finish()
	if j.hasJSX && j.errors < maxLexErrors && !j.isFull() {
		problem = nil
	}
	return tokens, problem
}

type javascript struct {
	stream
	text      string
	input     *parse.Input
	lexer     *js.Lexer
	errors    int
	hasJSX    bool
	condition int // the index of the last ")" that ended the head of an if or a loop
}

func (j *javascript) seek(offset int) {
	j.input.Move(offset - j.input.Offset())
	j.input.Skip()
}

func (j *javascript) next() {
	start := j.input.Offset()
	if j.isForeign(start) {
		j.seek(start + 1)
		j.add(Operator, j.text[start:start+1], start, start+1)
		return
	}
	kind, _ := j.lexer.Next()
	if kind == js.DivToken || kind == js.DivEqToken {
		if j.last().Is("<") && j.last().End == start || j.input.Peek(0) == '>' && !j.expectsOperand() {
			j.hasJSX = true
		} else if j.expectsOperand() {
			kind, _ = j.lexer.RegExp()
		}
	}
	if kind == js.ErrorToken {
		j.errors++
		j.fail(start)
		j.seek(wordEnd(j.text, start+1))
		return
	}
	j.token(kind, start, min(j.input.Offset(), len(j.text)))
}

// isForeign reports a byte that the library refuses: a decorator's "@", or an apostrophe in JSX text.
func (j *javascript) isForeign(offset int) bool {
	last := j.last()
	if j.text[offset] == '\'' && last.Kind == Name && last.End == offset {
		_, isKeyword := js.Keywords[last.Text]
		return !isKeyword
	}
	return j.text[offset] == '@'
}

func (j *javascript) token(kind js.TokenType, start, end int) {
	text := j.text[start:end]
	switch kind {
	case js.WhitespaceToken, js.CommentToken:
	case js.LineTerminatorToken, js.CommentLineTerminatorToken:
		j.midLine = false
	case js.StringToken:
		j.add(String, unescape(text[1:len(text)-1]), start, end)
	case js.RegExpToken:
		j.add(Pattern, text, start, end)
	case js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken:
		j.template(start, end, kind == js.TemplateToken || kind == js.TemplateEndToken)
	case js.OpenParenToken, js.OpenBracketToken, js.OpenBraceToken:
		j.openBracket(text, start, end)
	case js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken:
		if j.endsCondition() {
			j.condition = len(j.tokens)
		}
		j.closeBracket(text, start, end)
	default:
		switch {
		case js.IsNumeric(kind):
			j.add(Number, text, start, end)
		case js.IsIdentifierName(kind) || kind == js.PrivateIdentifierToken:
			j.add(Name, text, start, end)
		default:
			j.add(Operator, text, start, end)
		}
	}
}

func (j *javascript) template(start, end int, isLast bool) {
	if j.text[start] == '`' {
		j.openBracket("`", start, start+1)
	} else {
		j.closeBracket("}", start, start+1)
	}
	textEnd := end - len("${")
	if isLast {
		textEnd = end - len("`")
	}
	if start+1 < textEnd {
		j.add(String, unescape(j.text[start+1:textEnd]), start+1, textEnd)
	}
	if isLast {
		j.closeBracket("`", textEnd, end)
	} else {
		j.openBracket("${", textEnd, end)
	}
}

func (j *javascript) endsCondition() bool {
	if j.innermost() != "(" || j.open[len(j.open)-1] == 0 {
		return false
	}
	keyword := j.tokens[j.open[len(j.open)-1]-1]
	return keyword.Is("if") || keyword.Is("while") || keyword.Is("for")
}

// expectsOperand tells a slash that starts a regular expression from one that divides.
func (j *javascript) expectsOperand() bool {
	last := j.last()
	switch last.Kind {
	case Name:
		switch last.Text {
		case "return", "typeof", "case", "in", "of", "void", "delete", "throw", "else", "do", "yield", "await", "default":
			return len(j.tokens) < 2 || !j.tokens[len(j.tokens)-2].Is(".")
		}
		return false
	case Close:
		return j.condition == len(j.tokens)-1 || last.Text == "}" && !j.midLine && j.input.Peek(0) != '>'
	case Operator:
		// In TypeScript "count! / 2" divides.
		isAssertion := last.Text == "!" && j.input.Peek(0) == ' '
		return last.Text != "++" && last.Text != "--" && !isAssertion
	case Number, String, Pattern:
		return false
	}
	return true
}
