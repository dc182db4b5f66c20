package capability

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// maxNameLength ends a chain such as a.b().c().d(); no signature is longer.
const maxNameLength = 120

// code analyses Python or JavaScript, which look alike once they are tokens. The two differ in how
// they import and how they define functions, which code_python.go and code_javascript.go read beforehand.
type code struct {
	*scanner
	language Language
	tokens   tokenList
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

	// unsure holds the capabilities that were seen without their detail.
	unsure map[Name]bool
}

func newCode(s *scanner, language Language, tokens []lex.Token, library *library) *code {
	return &code{
		scanner: s, language: language, tokens: tokens, library: library,
		aliases: map[string]string{}, isDeclaration: make([]bool, len(tokens)),
		functions: map[string]*function{}, bindings: map[string][]binding{}, unsure: map[Name]bool{},
	}
}

func (c *code) spanOf(first, last int) span {
	return span{c.tokens[first].Start, c.tokens[max(first, min(last, len(c.tokens)-1))].End}
}

func (c *code) isDot(i int) bool { return c.tokens.at(i).Is(".") || c.tokens.at(i).Is("?.") }

// analyse finds the uses of every signature.
func (c *code) analyse() {
	c.bindAssignments()
	for i, token := range c.tokens {
		switch {
		case c.isSpent():
			return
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
		if step.open > 0 && has(moduleLoaders, step.name) && c.tokens.at(step.open+1).Kind == lex.String {
			c.noteImport(c.tokens[step.open+1].Text, step.open+1)
		}
		for _, signature := range c.library.lookup(step.name) {
			// A function that is handed over, as in map(os.remove, paths), will be called.
			isHandedOver := len(links) == 1 && c.tokens.at(start-1).Is("(") && has(", )", c.tokens.at(step.last+1).Text) &&
				signature.when == nil && !strings.HasPrefix(step.name, c.library.global) && strings.Contains(step.name, ".")
			if step.open > 0 || isHandedOver && signature.does != Network && signature.does != Credentials {
				c.use(site{signature: signature, name: step.name, first: start, open: step.open}, c.spanOf(start, step.last))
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
	for _, signature := range signatures {
		c.use(site{
			signature: signature, name: c.tokens[i].Text, first: first, dot: i - 1, open: open,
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
			if before := c.tokens.at(i - 1); before.End == c.tokens[i].Start &&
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
	at, after := c.spanOf(start, first.last), c.tokens.at(first.last+1)
	variable, _, _ := strings.Cut(rest, ".")
	switch {
	case after.Is("=") || c.tokens.at(start-1).Is("delete") || c.tokens.at(start-1).Is("del") || has("update set", rest):
	case after.Is("[") && rest == "":
		if !c.tokens.at(after.Partner + 1).Is("=") {
			c.use(site{signature: call{does: Env, detail: argument(0)}, first: start, open: first.last + 1}, at)
		}
	case rest != "" && (first.open == 0 || variable != rest):
		c.add(Env, variable, at)
	case c.tokens.at(start-1).Is("in") && c.tokens.at(start-2).Kind == lex.String:
		c.add(Env, c.tokens[start-2].Text, at)
	case c.tokens.at(start-1).Is("=") && c.tokens.at(start-2).Is("}") && c.tokens[start-2].Kind == lex.Close:
		for _, element := range c.elements(c.tokens[start-2].Partner) {
			c.add(Env, c.tokens[element].Text, c.spanOf(element, element))
		}
	default:
		c.add(Env, "", at)
	}
	return true
}

// noteImport records a dependency, unless the module is the language's own or a file nearby.
func (c *code) noteImport(module string, token int) {
	switch name := c.library.packageOf(module); {
	case name == "":
	case len(c.imports) >= maxEvidence:
		c.spend(maxBudget+1, span{c.tokens[token].Start, c.tokens[token].End})
	default:
		c.imports = append(c.imports, Dependency{
			Ecosystem: c.library.ecosystem, Name: name, Start: c.tokens[token].Start, isImport: true,
		})
	}
}

// guessDetails looks through the script's strings when a host or a variable came from somewhere
// that the evaluator cannot follow, such as a table or another function.
func (c *code) guessDetails() {
	for i, token := range c.tokens {
		if token.Kind != lex.String || strings.ContainsAny(token.Text, " \n") {
			continue
		}
		if c.unsure[Env] && isVariableName(token.Text) && strings.Contains(token.Text, "_") &&
			isCredentialVariable(token.Text) {
			c.add(Credentials, token.Text, c.spanOf(i, i))
		}
		if host := hostOfURL(token.Text); host != "" && c.unsure[Network] && c.isNamedAsEndpoint(i) {
			c.add(Network, host, c.spanOf(i, i))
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
		if c.tokens[j].Kind == lex.Name && containsAny(name, notEndpointWords) {
			return false
		}
		named = named || !strings.Contains(name, "/") && containsAny(name, endpointWords)
		if named && c.tokens[j].StartsLine || c.tokens[j].Is(",") && c.tokens[j+1].StartsLine {
			break
		}
	}
	return named
}

func containsAny(text, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if literal.Contains(text, word) {
			return true
		}
	}
	return false
}
