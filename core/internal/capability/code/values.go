package code

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
)

const (
	// maxSteps and maxNesting bound the work of reading the arguments of one call.
	maxSteps   = 600
	maxNesting = 16
	// maxVariableLength bounds a value that comes through a variable, which many calls can share.
	maxVariableLength = 4096
)

// evaluator is the state of working out what string an expression holds. It knows literals,
// variables, concatenation, defaults and the joining of paths; anything else is [signature.Unknown].
type evaluator struct {
	steps, nesting int
	// stop is a token that ends the expression early, or 0.
	stop int
	// evaluating holds the bindings being followed, by their first token.
	evaluating []int
	// dependsOn is the function whose parameter was last met without a value.
	dependsOn *function
	// given supplies the parameters of one function from one of its calls.
	given *givenArguments
}

type givenArguments struct {
	to   *function
	open int
}

func (c *code) endsExpression(i int) bool {
	token, before := c.tokens.At(i), c.tokens.At(i-1)
	switch token.Kind {
	case 0, lex.Close, lex.End:
		return true
	case lex.Operator:
		return token.Is(",") || token.Is(";")
	}
	return c.language == command.JavaScript && token.StartsLine && before.Kind != lex.Operator &&
		before.Kind != lex.Open
}

func (c *code) valueBefore(start, stop int) string {
	c.stop = stop
	defer func() { c.stop = 0 }()
	return c.valueFrom(start)
}

// value returns the string that the expression at a token holds. Token 0 stands for no expression.
func (c *code) value(start int) string {
	if start == 0 {
		return signature.Unknown
	}
	return c.valueFrom(start)
}

func (c *code) valueFrom(start int) string {
	if c.nesting == maxNesting {
		return signature.Unknown
	}
	c.nesting++
	defer func() { c.nesting-- }()

	value := ""
	for i := start; i == start && i < len(c.tokens) || !c.endsExpression(i) && i != c.stop; {
		if c.steps++; c.steps > maxSteps {
			return value + signature.Unknown
		}
		token, next := c.tokens[i], i+1
		switch {
		case token.Kind == lex.String || token.Kind == lex.Number:
			value += token.Text
		case token.Is("or") || token.Is("||") || token.Is("??") || token.Is("else") || token.Is(":"):
			if value != "" && !strings.HasPrefix(value, signature.Unknown) {
				return value
			}
			value = ""
		case token.Is("?"):
			value = ""
		case token.Is("if") || token.Is("as") || token.Is("%") || token.Is("for"):
			return value
		case token.Is("/"):
			value += "/"
		case token.Is("+") || token.Is("await") || token.Is("new") || token.Is("!"):
		case c.isDot(i):
			next = c.skipMethod(i, &value)
		case token.Is("`") && token.Kind == lex.Open:
			value, next = value+c.template(i), token.Partner+1
		case token.Is("("):
			value, next = value+c.value(i+1), token.Partner+1
		case token.Kind == lex.Name:
			var part string
			part, next = c.nameValue(i)
			value += part
		case token.Kind == lex.Open:
			value, next = signature.Unknown, token.Partner+1
		default:
			return signature.Unknown
		}
		i = next
	}
	return value
}

// skipMethod passes a method call or attribute, and keeps the value only for one of passThroughMethods.
func (c *code) skipMethod(dot int, value *string) int {
	name, next := c.tokens.At(dot+1).Text, dot+2
	if c.tokens.At(next).Is("(") {
		if name == "joinpath" {
			*value += "/" + c.joinedArguments(next)
		}
		next = c.tokens[next].Partner + 1
	}
	if !has(passThroughMethods, name) {
		*value = signature.Unknown
	}
	return next
}

func (c *code) template(open int) string {
	var text strings.Builder
	for i := open + 1; i < c.tokens[open].Partner && c.steps <= maxSteps; i++ {
		c.steps++
		if token := c.tokens[i]; token.Kind == lex.Open {
			text.WriteString(c.value(i + 1))
			i = token.Partner
		} else {
			text.WriteString(token.Text)
		}
	}
	return text.String()
}

// nameValue returns the value of the variable or the call that starts at a name, and the token after it.
func (c *code) nameValue(i int) (value string, next int) {
	name, next := c.variableAt(i)
	// A module that was required into a variable, as in os.homedir(), has no value of its own.
	isModule := c.isDot(next) && c.aliases[name] != "" && !strings.Contains(c.aliases[name], "(")
	if bound, ok := c.lookup(name, i); ok && c.callAt(next) == 0 && !isModule {
		value = signature.Unknown
		c.follow(name, bound, func(expression int) { value = c.value(expression) })
		if len(value) > maxVariableLength || has("None null undefined", value) {
			value = signature.Unknown
		}
		return value, next
	}

	first := c.chain(i)[0]
	if c.stop > i && first.last > c.stop {
		return signature.Unknown, c.stop
	}
	if variable, ok := c.library.inEnvironment(first.name); ok && first.open == 0 {
		return signature.WellKnownValue(variable), first.last + 1
	}
	return c.resultValue(first), first.last + 1
}

// follow calls visit with the expression that a binding stands for, if it has one.
func (c *code) follow(name string, bound binding, visit func(expression int)) {
	expression := bound.value
	if bound.owner != nil {
		if c.given == nil {
			c.dependsOn = bound.owner
		} else if c.given.to == bound.owner {
			if given := c.argumentIndex(site{open: c.given.open}, bound.position, c.keyword(name)); given > 0 {
				expression = given
			}
		}
	}
	if expression > 0 && len(c.evaluating) < maxNesting {
		c.evaluating = append(c.evaluating, bound.from)
		visit(expression)
		c.evaluating = c.evaluating[:len(c.evaluating)-1]
	}
}

// keyword returns the name by which a parameter can be passed, which only Python allows.
func (c *code) keyword(parameter string) string {
	if c.language == command.Python {
		return parameter
	}
	return ""
}

func (c *code) resultValue(call link) string {
	switch {
	case call.name == "sys.executable":
		return "python"
	case call.name == "process.execPath":
		return "node"
	case call.open == 0:
	case has(pathJoiners, call.name):
		return c.joinedArguments(call.open)
	case has(passThroughFunctions, call.name):
		return c.value(c.argumentIndex(site{open: call.open}, 0, "url"))
	case call.name == "globalThis.URL":
		if base := c.argumentIndex(site{open: call.open}, 1, ""); base > 0 {
			return c.value(base) + "/" + signature.Unknown
		}
		return c.value(call.open + 1)
	case has("os.getenv os.environ.get Deno.env.get", call.name):
		if known := signature.WellKnownValue(c.tokens.At(call.open + 1).Text); known != signature.Unknown {
			return known
		}
		return c.value(c.argumentIndex(site{open: call.open}, 1, "default"))
	case has("pathlib.Path.home os.homedir", call.name):
		return "~"
	case has("io.BytesIO io.StringIO", call.name):
		return signature.InMemory
	case strings.HasPrefix(call.name, "tempfile.") ||
		has("os.tmpdir fs.mkdtemp fs.mkdtempSync Deno.makeTempDir Deno.makeTempFile", call.name):
		return signature.Temporary
	}
	return signature.Unknown
}

func (c *code) joinedArguments(open int) string {
	var parts []string
	for _, argument := range c.elements(open) {
		parts = append(parts, c.value(argument))
	}
	return strings.Join(parts, "/")
}
