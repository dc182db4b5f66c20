// Package code finds what Python and JavaScript can do, from their tokens.
package code

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/scan"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// maxNameLength ends a chain such as a.b().c().d(); no signature is longer.
const maxNameLength = 120

// code analyses Python or JavaScript, which look alike once they are tokens. The two differ in how
// they import and how they define functions, which python.go and javascript.go read beforehand.
type code struct {
	*scan.Scanner
	language command.Language
	tokens   lex.Tokens
	library  *library

	// aliases maps a local name to the full one, such as "sp" to "subprocess" or "s" to "requests.Session()".
	aliases map[string]string
	// wildcards are the modules of "from m import *".
	wildcards []string
	// isDeclaration marks the tokens that import or define a name, and so do not use it.
	isDeclaration []bool

	functions map[string]*function
	scopes    []*function // named or not
	bindings  map[string][]binding
	evaluator

	// lacksDetail holds the capabilities that were seen without their detail.
	lacksDetail map[capability.Name]bool
}

func newCode(s *scan.Scanner, language command.Language, tokens []lex.Token, library *library) *code {
	return &code{
		Scanner: s, language: language, tokens: tokens, library: library,
		aliases: map[string]string{}, isDeclaration: make([]bool, len(tokens)),
		functions: map[string]*function{}, bindings: map[string][]binding{}, lacksDetail: map[capability.Name]bool{},
	}
}

func (c *code) spanOf(first, last int) diag.Span {
	return diag.Span{Start: c.tokens[first].Start, End: c.tokens[max(first, min(last, len(c.tokens)-1))].End}
}

func (c *code) isDot(i int) bool { return c.tokens.At(i).Is(".") || c.tokens.At(i).Is("?.") }

// analyse finds the uses of every signature.
func (c *code) analyse() {
	c.bindAssignments()
	for i, token := range c.tokens {
		switch {
		case c.IsSpent():
			return
		case token.Kind == lex.String && !c.tokens.IsDocstring(i):
			c.NoteLiteral(c.spanOf(i, i))
		case token.Kind != lex.Name || c.isDeclaration[i]:
		case c.isDot(i - 1):
			c.method(i)
		default:
			c.reference(i)
		}
	}
	c.followHelpers()
	c.guessDetails()
}

// reference analyses a chain that starts with a plain name.
func (c *code) reference(start int) {
	links := c.chain(start)
	if c.readsEnvironment(start, links[0]) {
		return
	}
	for _, step := range links {
		if step.open > 0 && has(moduleLoaders, step.name) && c.tokens.At(step.open+1).Kind == lex.String {
			c.noteImport(c.tokens[step.open+1].Text, step.open+1)
		}
		for _, known := range c.library.lookup(step.name) {
			// A function that is handed over, as in map(os.remove, paths), will be called.
			isCallback := len(links) == 1 && c.tokens.At(start-1).Is("(") && has(", )", c.tokens.At(step.last+1).Text) &&
				known.when == nil && !strings.HasPrefix(step.name, c.library.global) && strings.Contains(step.name, ".")
			if step.open > 0 || isCallback && known.does != capability.Network && known.does != capability.Credentials {
				c.use(site{signature: known, name: step.name, first: start, open: step.open}, c.spanOf(start, step.last))
			}
		}
	}
}

// method analyses a call that is known by its name alone, whatever it is called on.
func (c *code) method(i int) {
	open := c.callAt(i + 1)
	signatures := c.library.byName["."+c.tokens[i].Text]
	if own := c.functions[c.tokens[i].Text]; open == 0 || len(signatures) == 0 || own != nil && own.isMethod {
		return
	}
	first := c.receiverStart(i - 1)
	if c.tokens[first].Kind == lex.Name {
		for _, step := range c.chain(first) {
			if step.open == open && len(c.library.lookup(step.name)) > 0 {
				return // reference knows more about it
			}
		}
	}
	for _, known := range signatures {
		c.use(site{
			signature: known, name: c.tokens[i].Text, first: first, dot: i - 1, open: open,
		}, c.spanOf(first, c.tokens[open].Partner))
	}
}

// receiverStart returns the index where the expression before a dot begins.
func (c *code) receiverStart(dot int) int {
	const longestReceiver = 16
	i := max(dot-1, 0)
	for range longestReceiver {
		if c.tokens[i].Kind == lex.Close {
			i = c.tokens[i].Partner
			if before := c.tokens.At(i - 1); before.End == c.tokens[i].Start &&
				(before.Kind == lex.Name || before.Kind == lex.Close) {
				i--
				continue
			}
		}
		if i < 2 || !c.isDot(i-1) {
			break
		}
		i -= 2
	}
	return i
}

// readsEnvironment analyses a chain if it starts at the environment's own object.
func (c *code) readsEnvironment(start int, first link) bool {
	rest, ok := c.library.inEnvironment(first.name)
	if !ok || len(c.library.lookup(first.name)) > 0 {
		return false
	}
	at, after := c.spanOf(start, first.last), c.tokens.At(first.last+1)
	variable, _, _ := strings.Cut(rest, ".")
	switch {
	case after.Is("=") || c.tokens.At(start-1).Is("delete") || c.tokens.At(start-1).Is("del") || has("update set", rest):
	case after.Is("[") && rest == "":
		if !c.tokens.At(after.Partner + 1).Is("=") {
			c.use(site{signature: call{does: capability.Env, detail: argument(0)}, first: start, open: first.last + 1}, at)
		}
	case rest != "" && (first.open == 0 || variable != rest):
		c.Add(capability.Env, variable, at)
	case c.tokens.At(start-1).Is("in") && c.tokens.At(start-2).Kind == lex.String:
		c.Add(capability.Env, c.tokens[start-2].Text, at)
	case c.tokens.At(start-1).Is("=") && c.tokens.At(start-2).Is("}") && c.tokens[start-2].Kind == lex.Close:
		for _, element := range c.elements(c.tokens[start-2].Partner) {
			c.Add(capability.Env, c.tokens[element].Text, c.spanOf(element, element))
		}
	default:
		c.Add(capability.Env, "", at)
	}
	return true
}

// noteImport records a dependency, unless the module is the language's own or a file nearby.
func (c *code) noteImport(module string, token int) {
	c.AddDependency(capability.Dependency{
		Ecosystem: c.library.ecosystem, Name: c.library.packageOf(module), Start: c.tokens[token].Start, IsImport: true,
	})
}

// guessDetails looks through the script's strings when a host or a variable came from somewhere
// that the evaluator cannot follow, such as a table or another function.
func (c *code) guessDetails() {
	for i, token := range c.tokens {
		if token.Kind != lex.String || strings.ContainsAny(token.Text, " \n") {
			continue
		}
		if c.lacksDetail[capability.Env] && signature.IsVariableName(token.Text) && strings.Contains(token.Text, "_") &&
			signature.IsCredentialVariable(token.Text) {
			c.Add(capability.Credentials, token.Text, c.spanOf(i, i))
		}
		if host := signature.HostOfURL(token.Text); host != "" && c.lacksDetail[capability.Network] &&
			c.isNamedAsEndpoint(i) {
			c.Add(capability.Network, host, c.spanOf(i, i))
		}
	}
}

// isNamedAsEndpoint reports whether a string is given a name like BASE_URL, and not one like DOCS_URL.
func (c *code) isNamedAsEndpoint(i int) bool {
	const reach = 12
	named := false
	for j := i - 1; j >= max(0, i-reach); j-- {
		if c.tokens[j].Kind == lex.End || c.tokens[j].Is(";") {
			break
		}
		name := strings.ToLower(c.tokens[j].Text)
		if c.tokens[j].Kind == lex.Name && literal.ContainsAny(name, notEndpointWords) {
			return false
		}
		named = named || !strings.Contains(name, "/") && literal.ContainsAny(name, endpointWords)
		if named && c.tokens[j].StartsLine || c.tokens[j].Is(",") && c.tokens[j+1].StartsLine {
			break
		}
	}
	return named
}

func has(list, word string) bool { return literal.InList(list, word) }
