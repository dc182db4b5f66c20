package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/command"
)

// function is one that the script defines. Its numbers are token indexes.
type function struct {
	// name is the token that names it, or -1; open starts its parameters; end follows its body.
	name, open, end int
	isMethod        bool
	// sites are the calls inside it that depend on its parameters.
	sites []site
	// shows is the evidence that those calls give whatever the parameters are.
	shows []capability.Evidence
}

// binding gives a variable a value between two tokens.
type binding struct {
	from, to int
	// value is the token that starts the expression, or 0 if there is none, as for a loop's variable.
	value int
	// owner is the function whose parameter it is, at that position; or nil.
	owner    *function
	position int
	isRest   bool
}

// define records a function and binds its parameters.
func (c *code) define(f *function) {
	if f.name >= 0 {
		c.functions[c.tokens[f.name].Text] = f
		c.isDeclaration[f.name] = true
	}
	c.scopes = append(c.scopes, f)
	position := 0
	for _, i := range c.elements(f.open) {
		isRest := c.tokens[i].Is("*") || c.tokens[i].Is("...")
		if isRest {
			i++
		}
		name := c.tokens.At(i)
		if name.Is("self") || name.Is("cls") {
			f.isMethod = true
			continue
		}
		if name.Kind == lex.Name {
			parameter := binding{
				from:     i,
				to:       f.end,
				value:    c.initialiser(i + 1),
				owner:    f,
				position: position,
				isRest:   isRest,
			}
			c.bindings[name.Text] = append(c.bindings[name.Text], parameter)
		}
		position++
	}
}

// initialiser returns the token after the "=" that follows a variable and its type, or 0.
func (c *code) initialiser(i int) int {
	const longestType = 12
	if c.tokens.At(i).Is(":") {
		for limit := i + longestType; i < limit && !c.tokens.At(i).Is("="); i++ {
			token := c.tokens.At(i)
			if token.Kind == lex.Open {
				i = token.Partner
			} else if token.Kind == lex.Close || token.Kind == lex.End || token.Is(",") || token.Is(";") || token.StartsLine {
				return 0
			}
		}
	}
	if c.tokens.At(i).Is("=") || c.tokens.At(i).Is(":=") {
		return i + 1
	}
	return 0
}

// bindAssignments records each variable's values, and makes an alias of one that holds something imported.
func (c *code) bindAssignments() {
	slices.SortFunc(c.scopes, func(a, b *function) int { return cmp.Compare(a.open, b.open) })
	var ends []int // of the functions around the token, innermost last
	pending := c.scopes
	for i, token := range c.tokens {
		for len(ends) > 0 && ends[len(ends)-1] <= i {
			ends = ends[:len(ends)-1]
		}
		for ; len(pending) > 0 && pending[0].open <= i; pending = pending[1:] {
			ends = append(ends, pending[0].end)
		}
		if token.Kind != lex.Name || c.isDot(i-1) {
			continue
		}
		name, value, ok := c.assignmentAt(i)
		if !ok {
			continue
		}
		assigned := binding{from: i, to: len(c.tokens), value: value}
		if len(ends) > 0 && !strings.HasPrefix(name, "self.") {
			assigned.to = ends[len(ends)-1]
		}
		c.bindings[name] = append(c.bindings[name], assigned)
		if full := c.importedAt(value); full != "" && c.aliases[name] == "" {
			c.aliases[name] = full
		}
	}
	for _, bindings := range c.bindings {
		slices.SortStableFunc(bindings, func(a, b binding) int { return cmp.Compare(a.from, b.from) })
	}
}

// assignmentAt reports whether the variable at an index is given a value there.
func (c *code) assignmentAt(i int) (name string, value int, ok bool) {
	name, next := c.variableAt(i)
	before := c.tokens.At(i - 1)
	switch {
	case c.isDeclaration[i]:
		return name, 0, false
	case before.Is("as") && c.language == command.Python:
		if c.tokens.At(i-2).Kind == lex.Close {
			value = c.receiverStart(i - 1)
		}
		return name, value, true
	case before.Is("for") || has("of in", c.tokens.At(next).Text) && has("const let var", before.Text):
		return name, 0, true
	case c.language == command.Python && !c.tokens.StartsStatement(i) && !c.tokens.At(next).Is(":="):
		return name, 0, false // a keyword argument
	case c.language == command.JavaScript && !has("const let var", before.Text) &&
		(!c.tokens.At(next).Is("=") || has("( ,", before.Text)):
		return name, 0, false
	}
	value = c.initialiser(next)
	return name, value, value > 0
}

// importedAt returns the full name of an expression that is one chain from an import, or "".
func (c *code) importedAt(i int) string {
	for c.tokens.At(i).Is("await") || c.tokens.At(i).Is("new") {
		i++
	}
	if i == 0 || c.tokens.At(i).Kind != lex.Name {
		return ""
	}
	links := c.chain(i)
	end := links[len(links)-1]
	rest, isEnvironment := c.library.inEnvironment(end.name)
	isLocal := strings.HasPrefix(end.name, "local:") ||
		strings.HasPrefix(end.name, c.library.global+".") && len(c.library.lookup(end.name)) == 0 &&
			end.name != "globalThis.require"
	if isLocal || isEnvironment && rest != "" || !c.endsExpression(end.last+1) && !c.tokens.At(end.last+1).Is("as") {
		return ""
	}
	return end.name
}

// lookup returns the binding that a variable has at a token.
func (c *code) lookup(name string, at int) (binding, bool) {
	const maxCandidates = 32
	bindings := c.bindings[name]
	before, _ := slices.BinarySearchFunc(bindings, at, func(b binding, at int) int { return cmp.Compare(b.from, at) })
	for i := before - 1; i >= max(0, before-maxCandidates); i-- {
		// In "a = a + b" the second a is the earlier one.
		if at < bindings[i].to && !slices.Contains(c.evaluating, bindings[i].from) {
			return bindings[i], true
		}
	}
	// A function may use a constant that is set further down.
	if before < len(bindings) && bindings[before].to == len(c.tokens) && bindings[before].owner == nil {
		return bindings[before], !slices.Contains(c.evaluating, bindings[before].from)
	}
	return binding{}, false
}

func (c *code) isParameter(name string, at int) bool {
	bound, ok := c.lookup(name, at+1)
	return ok && bound.owner != nil && bound.value == 0
}
