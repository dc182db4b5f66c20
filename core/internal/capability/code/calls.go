package code

import (
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability"
	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/capability/signature"
	"github.com/skillvet/skillvet/core/internal/command"
	"github.com/skillvet/skillvet/core/internal/diag"
)

// callCost and stepCost are for a call that has a signature, and for each step of working out its arguments.
const callCost, stepCost = 64, 8

// site is a place where a signature's function is called. Its numbers are token indexes.
type site struct {
	signature call
	name      string
	// first starts the expression, dot is a method's dot or 0, and open is the bracket of the call or 0.
	first, dot, open int
}

// use records the evidence of a call. If the call depends on a parameter, it is remembered for followHelpers.
func (c *code) use(at site, place diag.Span) {
	// The steps of the call before this one are charged here.
	if !c.Spend(callCost+c.steps*stepCost, place) {
		return
	}
	c.steps, c.dependsOn = 0, nil
	known := at.signature
	if known.when != nil && !known.when(c, at) {
		return
	}
	detail := ""
	if known.detail != nil {
		detail = known.detail(c, at)
	} else if signature.NamesMeans(known.does) {
		detail = strings.TrimPrefix(at.name, c.library.global+".")
	}
	c.findEncodedCode(at, place)
	first := len(c.Found)
	switch {
	case known.does == capability.Exec && known.detail == nil:
		c.spawn(at, place)
	case known.does == reads:
		c.AddRead(detail, place)
	default:
		c.Add(known.does, detail, place)
		c.lacksDetail[known.does] = c.lacksDetail[known.does] || detail == "" || detail == signature.Unknown
	}
	c.noteEffects(at, first, place)
	if known.light {
		c.Lighten(first, known.does)
	}
	const maxSitesPerFunction = 8
	if helper := c.dependsOn; helper != nil && c.given == nil && len(helper.sites) < maxSitesPerFunction {
		helper.sites = append(helper.sites, at)
		helper.shows = append(helper.shows, c.Found[first:min(len(c.Found), first+maxSitesPerFunction)]...)
	}
}

// spawn analyses the command line that a call starts.
func (c *code) spawn(at site, place diag.Span) {
	first := len(c.Found)
	if values, isLine := c.commandLine(at); isLine {
		c.Embed(command.Shell, values[0], place, true)
	} else {
		c.RunArguments(values, place)
	}
	isExec := func(e capability.Evidence) bool { return e.Capability == capability.Exec }
	if !slices.ContainsFunc(c.Found[first:], isExec) {
		c.Add(capability.Exec, "", place)
	}
}

// commandLine returns the arguments of a spawning call, or one string for a shell to split.
func (c *code) commandLine(at site) (values []string, isLine bool) {
	arguments := c.elements(at.open)
	if at.open > 0 && c.tokens[at.open].Is("`") {
		arguments = []int{at.open}
	} else if named := c.named(at.open, "args cmd command"); named > 0 &&
		(c.isNamed(arguments[0]) || c.tokens[arguments[0]].Is("{")) {
		arguments = []int{named}
	}
	if len(arguments) == 0 {
		return nil, false
	}
	values, isList := c.list(arguments[0])
	if !isList {
		values = []string{c.value(arguments[0])}
		for _, argument := range arguments[1:] {
			if named := c.property(argument, "args"); named > 0 {
				argument = named
			}
			if more, ok := c.list(argument); ok {
				values, isList = append(values, more...), true
			} else if has(variadicSpawners, at.name) && !c.isNamed(argument) {
				values, isList = append(values, c.value(argument)), true
			}
		}
	}
	return values, !isList
}

// followHelpers analyses each call of the script's own functions, such as run(["git", "push"]),
// by reading the calls inside them again with the parameters filled in.
func (c *code) followHelpers() {
	for i, token := range c.tokens {
		helper := c.functions[token.Text]
		if c.IsSpent() || token.Kind != lex.Name || helper == nil || len(helper.sites) == 0 || c.isDeclaration[i] {
			continue
		}
		open := c.callAt(i + 1)
		if open == 0 || c.isDot(i-1) && !helper.isMethod {
			continue
		}
		first := len(c.Found)
		c.given = &givenArguments{to: helper, open: open}
		for _, inner := range helper.sites {
			c.use(inner, c.spanOf(i, c.tokens[open].Partner))
		}
		c.given = nil
		// Evidence that the function gives for any arguments is not repeated at each call.
		kept := slices.DeleteFunc(c.Found[first:], func(e capability.Evidence) bool {
			return slices.ContainsFunc(helper.shows, func(own capability.Evidence) bool {
				return own.Capability == e.Capability && (own.Detail == e.Detail || e.Detail == "") && (!own.Light || e.Light)
			})
		})
		c.Found = c.Found[:first+len(kept)]
	}
}
