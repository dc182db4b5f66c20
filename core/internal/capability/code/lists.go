package code

import (
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
)

// list returns the strings of an expression that is a list, or several joined with "+".
func (c *code) list(start int) (values []string, ok bool) {
	if start == 0 || c.nesting == maxNesting {
		return nil, false
	}
	c.nesting++
	defer func() { c.nesting-- }()

	for i := start; c.steps <= maxSteps; c.steps++ {
		part, next, isList := c.listOperand(i)
		if !isList {
			part = []string{signature.Unknown}
		}
		values, ok = append(values, part...), ok || isList
		if !c.tokens.At(next).Is("+") {
			break
		}
		i = next + 1
	}
	return values, ok
}

func (c *code) listOperand(i int) (values []string, next int, ok bool) {
	token := c.tokens.At(i)
	if token.Is("[") || token.Is("(") && len(c.elements(i)) > 1 {
		return c.listOf(c.elements(i)), token.Partner + 1, true
	}
	if token.Kind != lex.Name {
		return nil, i + 1, false
	}
	name, next := c.variableAt(i)
	if token.Is("list") && c.tokens.At(next).Is("(") {
		values, ok = c.list(next + 1)
		return values, c.tokens[next].Partner + 1, ok
	}
	bound, isBound := c.lookup(name, i)
	switch {
	case !isBound || c.isDot(next) || c.tokens.At(next).Kind == lex.Open:
	case bound.isRest && c.given != nil && c.given.to == bound.owner:
		arguments := c.elements(c.given.open)
		return c.listOf(arguments[min(bound.position, len(arguments)):]), next, true
	default:
		c.follow(name, bound, func(expression int) { values, ok = c.list(expression) })
	}
	return values, next, ok
}

func (c *code) listOf(elements []int) []string {
	var values []string
	for _, i := range elements {
		c.steps++
		switch {
		case c.isNamed(i):
		case c.tokens[i].Is("*") || c.tokens[i].Is("..."):
			spread, _ := c.list(i + 1)
			values = append(values, spread...)
		default:
			values = append(values, c.value(i))
		}
	}
	return values
}
