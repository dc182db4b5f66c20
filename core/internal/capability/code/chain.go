package code

import (
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/command"
)

// link is one step of a chain such as requests.Session().get(url).
type link struct {
	// name is the full name so far.
	name string
	// open is the index of the bracket that calls it, or 0 at the end of the chain.
	open int
	// last is the index of the step's last token.
	last int
}

// chain follows the names, subscripts and calls that start at an index. It returns each call and then the end.
func (c *code) chain(start int) []link {
	var links []link
	name, i := c.head(start)
	for len(name) < maxNameLength {
		token, next := c.tokens.At(i), c.tokens.At(i+1)
		open := c.callAt(i)
		switch {
		case c.isDot(i) && next.Kind == lex.Name:
			name, i = c.library.normal(name+"."+next.Text), i+2
		case token.Is("[") && next.Kind == lex.String && token.Partner == i+2:
			name, i = c.library.normal(name+"."+next.Text), i+3
		case open > 0:
			i = c.tokens[open].Partner + 1
			links = append(links, link{name, open, i - 1})
			name = c.resultOf(name, open)
		default:
			return append(links, link{name, 0, i - 1})
		}
	}
	return append(links, link{name, 0, i - 1})
}

// head resolves the first name of a chain. One that is neither imported nor defined is a built-in.
func (c *code) head(i int) (name string, next int) {
	written, next := c.variableAt(i)
	if alias, ok := c.aliases[written]; ok {
		return alias, next
	}
	if defined := c.functions[written]; defined != nil && !defined.isMethod || c.isParameter(written, i) {
		return "local:" + written, next
	}
	for _, module := range c.wildcards {
		if _, ok := c.library.byName[module+"."+written]; ok {
			return module + "." + written, next
		}
	}
	return c.library.normal(c.library.global + "." + written), next
}

// variableAt returns the variable that starts at an index, where "self.x" counts as one.
func (c *code) variableAt(i int) (name string, next int) {
	name = c.tokens.At(i).Text
	if (name == "self" || name == "this" || name == "cls") && c.isDot(i+1) && c.tokens.At(i+2).Kind == lex.Name {
		return "self." + c.tokens[i+2].Text, i + 3
	}
	return name, i + 1
}

// callAt returns the index of the bracket if a call starts at an index, and otherwise 0.
func (c *code) callAt(i int) int {
	token := c.tokens.At(i)
	if token.Is("(") {
		return i
	}
	if c.language != command.JavaScript {
		return 0
	}
	if token.Is("`") && token.Kind == lex.Open && !has("return case yield await", c.tokens.At(i-1).Text) {
		return i
	}
	const longestTypeArguments = 24
	for j := i + 1; token.Is("<") && j < i+longestTypeArguments && !c.tokens.At(j).StartsLine; j++ {
		if (c.tokens.At(j).Is(">") || c.tokens.At(j).Is(">>")) && c.tokens.At(j+1).Is("(") {
			return j + 1
		}
	}
	return 0
}

// resultOf names what a call returns. Calls that load a module or hand back a function are seen through.
func (c *code) resultOf(name string, open int) string {
	first := c.tokens.At(open + 1)
	switch {
	case has(moduleLoaders, name) && first.Kind == lex.String:
		return c.library.normal(first.Text)
	case name == "module.createRequire":
		return "globalThis.require"
	case first.Kind != lex.Name:
	case has("util.promisify builtins.getattr", name):
		inner, next := c.head(open + 1)
		if c.isDot(next) || c.tokens.At(next).Is(",") && c.tokens.At(next+1).Kind == lex.String {
			inner += "." + c.tokens.At(next+1).Text
		}
		return c.library.normal(inner)
	}
	return name + "()"
}
