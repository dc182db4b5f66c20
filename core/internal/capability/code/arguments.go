package code

import (
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/command"
)

// elements returns the token that starts each comma-separated part of a bracket.
func (c *code) elements(open int) []int {
	const maxTokens = 256
	bracket := c.tokens.At(open)
	if open == 0 || bracket.Kind != lex.Open {
		return nil
	}
	var starts []int
	isStart := true
	for i, steps := open+1, 0; i < bracket.Partner && steps < maxTokens; i, steps = i+1, steps+1 {
		token := c.tokens[i]
		if isStart && !token.Is(",") {
			starts = append(starts, i)
		}
		if isStart = token.Is(","); token.Kind == lex.Open {
			i = token.Partner
		}
	}
	return starts
}

func (c *code) isNamed(argument int) bool {
	return c.language == command.Python && c.tokens.At(argument+1).Is("=")
}

// named returns the value of a keyword argument, or of a property of an argument that is an object, or 0.
func (c *code) named(open int, names string) int {
	if names == "" {
		return 0
	}
	for _, argument := range c.elements(open) {
		if c.isNamed(argument) && has(names, c.tokens[argument].Text) {
			return argument + 2
		}
		if value := c.property(argument, names); value > 0 {
			return value
		}
	}
	return 0
}

func (c *code) property(object int, names string) int {
	if c.language != command.JavaScript || !c.tokens.At(object).Is("{") {
		return 0
	}
	for _, key := range c.elements(object) {
		if !has(names, c.tokens[key].Text) {
			continue
		}
		if c.tokens.At(key + 1).Is(":") {
			return key + 2
		}
		return key
	}
	return 0
}

// argumentIndex returns the token that starts a positional argument, or one given by any of some names, or 0.
func (c *code) argumentIndex(at site, position int, names string) int {
	if named := c.named(at.open, names); named > 0 {
		return named
	}
	if arguments := c.elements(at.open); position < len(arguments) && !c.isNamed(arguments[position]) {
		return arguments[position]
	}
	return 0
}
