package code

import (
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/command"
)

// Python analyses the scanner's text.
func Python(s *scan.Scanner) *command.Problem {
	tokens, problem := lex.Python(s.Text)
	c := newCode(s, command.Python, tokens, pythonLibrary())
	for i, token := range tokens {
		isStatement := c.tokens.StartsStatement(i) || c.tokens.At(i-1).Is(":")
		switch {
		case c.isDeclaration[i] || !isStatement:
		case token.Is("import"):
			c.pythonImports(i, "")
		case token.Is("from"):
			if module, next := c.dottedName(i + 1); c.tokens.At(next).Is("import") {
				c.noteImport(module, i)
				c.markDeclaration(i, next)
				c.pythonImports(next, module)
			}
		}
	}
	c.pythonFunctions()
	c.analyse()
	return problem
}

func (c *code) markDeclaration(from, to int) {
	for i := from; i < min(to, len(c.tokens)); i++ {
		c.isDeclaration[i] = true
	}
}

func (c *code) dottedName(i int) (name string, next int) {
	for len(name) < maxNameLength {
		token := c.tokens.At(i)
		isPart := token.Kind == lex.Name && !token.Is("import") && (name == "" || c.isDot(i-1))
		if !isPart && !token.Is(".") {
			break
		}
		name, i = name+token.Text, i+1
	}
	return name, i
}

// pythonImports reads the list after the keyword "import", of modules or of one module's names.
func (c *code) pythonImports(keyword int, module string) {
	const maxWildcards = 16
	i := keyword + 1
	for i < len(c.tokens) && c.tokens[i].Kind != lex.End {
		name, next := c.dottedName(i)
		if name == "" {
			if c.tokens[i].Is("*") && len(c.wildcards) < maxWildcards {
				c.wildcards = append(c.wildcards, module)
			}
			i++
			continue
		}
		local, full := c.tokens[i].Text, c.tokens[i].Text
		if c.tokens.At(next).Is("as") && c.tokens.At(next+1).Kind == lex.Name {
			local, full, next = c.tokens.At(next+1).Text, name, next+2
		}
		if module == "" {
			c.noteImport(name, i)
		} else {
			full = module + "." + name
		}
		c.aliases[local], i = full, next
	}
	c.markDeclaration(keyword, i)
}

// pythonFunctions defines each function, whose body runs to the Dedent that leaves its level.
func (c *code) pythonFunctions() {
	blockEnds := map[int]int{}
	var open []int
	for i, token := range c.tokens {
		if token.Kind == lex.Indent {
			open, blockEnds[i] = append(open, i), len(c.tokens)
		} else if token.Kind == lex.Dedent && len(open) > 0 {
			blockEnds[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	lineEnd := len(c.tokens)
	for i := len(c.tokens) - 1; i >= 0; i-- {
		if c.tokens[i].Kind == lex.End {
			lineEnd = i
		}
		if c.tokens[i].Is("def") && c.tokens.At(i+2).Is("(") {
			c.define(&function{name: i + 1, open: i + 2, end: max(lineEnd, blockEnds[lineEnd+1])})
		}
	}
}
