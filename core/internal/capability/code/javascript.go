package code

import (
	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
)

// minifiedLineTokens is more than any line that a person writes, and less than a small library's one line.
const minifiedLineTokens = 1000

// JavaScript analyses the scanner's text, which may also be TypeScript.
func JavaScript(s *scan.Scanner) *command.Problem {
	tokens, problem := lex.JavaScript(s.Text)
	c := newCode(s, command.JavaScript, tokens, javaScriptLibrary())
	for i, token := range tokens {
		switch {
		case c.isDot(i-1) || c.isDeclaration[i]:
		case token.Is("import") || token.Is("export"):
			c.javaScriptImport(i)
		case token.Is("("):
			c.javaScriptFunction(i)
		}
	}
	for i, token := range tokens {
		switch {
		case token.Is("=") && c.tokens.At(i-1).Is("}") && tokens[i-1].Kind == lex.Close:
			if module := c.importedAt(i + 1); module != "" {
				c.aliasMembers(tokens[i-1].Partner, module)
			}
		case token.Is("=") && c.tokens.At(i-1).Kind == lex.Name && !c.isDot(i-2) && c.isLoaderAt(i+1):
			c.aliases[tokens[i-1].Text] = c.importedAt(i + 1)
		}
	}
	c.analyse()
	c.noteMinified()
	return problem
}

func (c *code) isLoaderAt(i int) bool {
	if c.tokens.At(i).Is("await") {
		i++
	}
	return (c.tokens.At(i).Is("require") || c.tokens.At(i).Is("import")) && c.importedAt(i) != ""
}

// javaScriptImport reads "import a, * as b, {c as d} from 'm'" and "export ... from 'm'".
func (c *code) javaScriptImport(keyword int) {
	const longestClause = 8
	from := keyword + 1
	for steps := 0; c.tokens.At(from).Kind != lex.String; steps++ {
		token := c.tokens.At(from)
		if token.Is("{") {
			from = token.Partner
		} else if token.Kind != lex.Name && !token.Is("*") && !token.Is(",") || steps == longestClause {
			return
		}
		from++
	}
	if from != keyword+1 && !c.tokens[from-1].Is("from") {
		return
	}
	c.markDeclaration(keyword, from)
	if c.tokens[keyword+1].Is("type") {
		return
	}
	c.noteImport(c.tokens[from].Text, from)
	module := c.library.normal(c.tokens[from].Text)
	for i := keyword + 1; i < from-1 && c.tokens[keyword].Is("import"); i++ {
		if token := c.tokens[i]; token.Is("{") {
			c.aliasMembers(i, module)
			i = token.Partner
		} else if token.Kind == lex.Name && !token.Is("as") {
			c.aliases[token.Text] = module
		}
	}
}

// aliasMembers reads the "{a, b as c}" of an import or the "{a, b: c}" of an assignment.
func (c *code) aliasMembers(open int, module string) {
	if _, isEnvironment := c.library.inEnvironment(module); isEnvironment {
		return
	}
	for _, i := range c.elements(open) {
		local := i
		if c.tokens.At(i+1).Is("as") || c.tokens.At(i+1).Is(":") {
			local = i + 2
		}
		if c.tokens.At(local).Kind == lex.Name && !c.tokens[i].Is("type") {
			c.aliases[c.tokens[local].Text] = c.library.normal(module + "." + c.tokens[i].Text)
			c.markDeclaration(i, local+1)
		}
	}
}

// javaScriptFunction defines a function if the bracket holds its parameters.
func (c *code) javaScriptFunction(open int) {
	before := c.tokens.At(open - 1)
	body, isArrow := c.bodyAfter(c.tokens[open].Partner + 1)
	if body == 0 || has("if for while switch catch with", before.Text) && !isArrow {
		return
	}
	f := &function{name: -1, open: open, end: c.tokens[body].Partner}
	if !c.tokens[body].Is("{") {
		const longestExpressionBody = 64
		for f.end = body; f.end < body+longestExpressionBody && (f.end == body || !c.endsExpression(f.end)); f.end++ {
			if c.tokens[f.end].Kind == lex.Open {
				f.end = c.tokens[f.end].Partner
			}
		}
		f.end = min(f.end, len(c.tokens))
	}
	start := open - 1
	if before.Is("async") || before.Is("function") {
		start--
	}
	switch {
	case c.tokens.At(start).Is("=") && c.tokens.At(start-1).Kind == lex.Name && !c.isDot(start-2):
		f.name = start - 1
	case !isArrow && start == open-1 && before.Kind == lex.Name && !c.isDot(open-2):
		f.name, f.isMethod = open-1, !c.tokens.At(open-2).Is("function") && !c.tokens.At(open-2).Is("*")
	}
	c.define(f)
}

// bodyAfter returns the token that starts a function's body, past any return type, or 0.
func (c *code) bodyAfter(i int) (body int, isArrow bool) {
	const longestType = 24
	if c.tokens.At(i).Is(":") {
		for limit := i + longestType; i < limit && !c.tokens.At(i).Is("=>"); i++ {
			token, before := c.tokens.At(i), c.tokens.At(i-1)
			if token.Is("{") && !has(": < | & ,", before.Text) {
				break
			}
			if token.Is("(") || token.Is(";") || token.Kind == lex.Close || token.StartsLine {
				return 0, false
			}
			if token.Kind == lex.Open {
				limit, i = limit+token.Partner-i, token.Partner
			}
		}
	}
	if c.tokens.At(i).Is("=>") && i+1 < len(c.tokens) {
		return i + 1, true
	}
	if c.tokens.At(i).Is("{") && !c.tokens[i].StartsLine {
		return i, false
	}
	return 0, false
}

// noteMinified reports a line that no reviewer can read. Rows of data, with few names, do not count.
func (c *code) noteMinified() {
	lineStart, names := 0, 0
	for i, token := range c.tokens {
		if token.StartsLine {
			lineStart, names = i, 0
		}
		if token.Kind == lex.Name && !c.tokens.At(i+1).Is(":") && !has("true false null", token.Text) {
			names++
		}
		if i-lineStart >= minifiedLineTokens && names >= minifiedLineTokens/10 {
			c.Add(capability.Unanalysed, capability.ReasonMinified, c.spanOf(lineStart, lineStart))
			return
		}
	}
}
