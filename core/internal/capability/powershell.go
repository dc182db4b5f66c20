package capability

import (
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
)

// maxPowerShellDepth bounds the brackets that the analyser follows.
const maxPowerShellDepth = 100

// powerShell judges a script by its command names, and by the .NET methods in powerShellMethod.
type powerShell struct {
	*scanner
	tokens    tokenList
	variables map[string]word
	nesting   int
}

func (s *scanner) scanPowerShell() *lex.Problem {
	tokens, problem := lex.PowerShell(s.text)
	p := powerShell{scanner: s, tokens: tokens, variables: map[string]word{}}
	p.block(0, len(tokens))
	return problem
}

// block analyses the pipelines in a range of tokens, and returns the value of the last.
func (p *powerShell) block(from, to int) word {
	var words []word
	var input, output word
	target := ""
	for i := from; i <= to; i++ {
		token := p.tokens.at(i)
		switch {
		case i == to || token.Kind == lex.End || token.Is("|"):
			if len(words) > 0 {
				output = p.command(words, input)
			}
			words, input = nil, word{}
			if token.Is("|") {
				input = output
			} else if target != "" && len(output.text) <= maxExpansion {
				p.variables[target], target = output, ""
			}
		case token.Is("=") && !p.isInCommand(words):
			if len(words) > 0 {
				target = strings.ToLower(p.tokens.at(i - 1).Text)
			}
			words = nil
		case token.Kind == lex.Open:
			words = append(words, p.group(i))
			i = min(token.Partner, to-1)
		case token.Kind != lex.Operator:
			words = append(words, p.word(i))
		}
	}
	return output
}

func (p *powerShell) group(open int) word {
	at := span{p.tokens[open].Start, p.tokens[min(p.tokens[open].Partner, len(p.tokens)-1)].End}
	if p.nesting == maxPowerShellDepth {
		p.refuse(at)
		return word{text: unknown, span: at}
	}
	p.nesting++
	value := p.block(open+1, p.tokens[open].Partner)
	p.nesting--
	if !p.tokens[open].Is("(") {
		value = word{text: unknown}
	}
	value.span = at
	p.method(open, &value)
	return value
}

// method analyses a .NET call, given the bracket that opens its arguments.
func (p *powerShell) method(open int, value *word) {
	name := p.tokens.at(open - 1)
	if name.Kind != lex.Name || name.End != value.start {
		return
	}
	method := strings.ToLower(name.Text[strings.LastIndexAny(name.Text, ".:")+1:])
	if strings.HasPrefix(name.Text, "::") {
		class := strings.ToLower(p.tokens.at(open - 3).Text)
		method = class[strings.LastIndexByte(class, '.')+1:] + "::" + method
	}
	at, first := span{name.Start, value.end}, ""
	if argument := p.tokens.at(open + 1); argument.Kind == lex.String || argument.Kind == lex.Name {
		first = p.fill(argument.Text)
	}
	switch capability := powerShellMethod(method); capability {
	case "":
	case Network:
		p.add(Network, hostOfURL(first), at)
		value.flows.downloads++
	case DynamicCode:
		if !p.runsHiddenCode(*value, invocation{span: at}) {
			p.add(DynamicCode, "eval", at)
		}
	case Persistence:
		p.add(Persistence, "environment variable", at)
	default:
		p.add(capability, first, at)
	}
	if method == "convert::frombase64string" {
		value.flows.decodes++
	}
	if value.text = unknown; strings.HasPrefix(method, "path::gettemp") {
		value.text = temporary
	}
}

func powerShellMethod(name string) Name {
	switch name {
	case "downloadstring", "downloadfile", "downloaddata", "uploadstring", "uploadfile", "uploaddata",
		"getasync", "getstringasync", "postasync", "sendasync", "webrequest::create":
		return Network
	case "file::writealltext", "file::writeallbytes", "file::writealllines", "file::appendalltext", "file::create":
		return FSWrite
	case "file::delete", "directory::delete":
		return FSDelete
	case "environment::getenvironmentvariable":
		return Env
	case "environment::setenvironmentvariable":
		return Persistence
	case "scriptblock::create", "assembly::load":
		return DynamicCode
	}
	return ""
}

func (p *powerShell) word(i int) word {
	token := p.tokens[i]
	value := word{text: token.Text, span: span{token.Start, token.End}}
	if !strings.Contains(token.Text, "$") || p.text[token.Start] == '\'' || strings.HasPrefix(p.text[token.Start:], "@'") {
		return value
	}
	if !p.tokens.at(i + 1).Is("=") {
		lower := strings.ToLower(token.Text)
		for _, rest := range strings.Split(lower, "$env:")[1:] {
			if name := strings.ToUpper(rest[:identifierLength(rest)]); wellKnownValue(name) == unknown && name != "PATH" {
				p.add(Env, name, value.span)
			}
		}
		value.flows = p.variables[strings.TrimSuffix(lower, ".content")].flows
	}
	if start, end := strings.Index(token.Text, "$("), strings.LastIndexByte(token.Text, ')'); start >= 0 && start < end {
		before := p.flows
		p.subexpressions(token.Text[start:end+1], value.span)
		value.flows = p.flows.since(before)
	}
	value.text = p.fill(token.Text)
	return value
}

// subexpressions analyses a string's subexpressions. The text between two of them need not be code.
func (p *powerShell) subexpressions(text string, at span) {
	depth, start := 0, 0
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '(' && (depth > 0 || text[i-1] == '$'):
			if depth++; depth == 1 {
				start = i + 1
			}
		case text[i] == ')' && depth > 0:
			if depth--; depth == 0 && strings.Contains(text[start:i], " ") {
				p.embed(PowerShell, text[start:i], at, false)
			}
		}
	}
}

// fill replaces the variables in a word with what is known of them.
func (p *powerShell) fill(text string) string {
	pieces := strings.Split(text, "$")
	var filled strings.Builder
	filled.WriteString(pieces[0])
	for _, piece := range pieces[1:] {
		name, isEnv := strings.CutPrefix(piece, "env:")
		length := identifierLength(name)
		value := wellKnownValue(strings.ToUpper(name[:length]))
		if known, ok := p.variables["$"+strings.ToLower(name[:length])]; ok && !isEnv && filled.Len() < maxExpansion {
			value = known.text
		} else if strings.EqualFold(name, "profile") {
			value = "Microsoft.PowerShell_profile.ps1"
		} else if strings.EqualFold(name, "null") {
			value = inMemory
		}
		filled.WriteString(value + name[length:])
	}
	return filled.String()
}

func identifierLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))
}

// command analyses one stage of a pipeline and returns its output.
func (p *powerShell) command(words []word, input word) word {
	all := joined(words)
	for i, each := range words {
		if has("> >> 2> *>", each.text) && i+1 < len(words) {
			p.add(FSWrite, words[i+1].text, all.span)
			words = words[:i]
			break
		}
	}
	if len(words) > 1 && has("return throw", words[0].text) {
		words = words[1:]
	}
	output := word{text: unknown, span: all.span, flows: all.flows.plus(input.flows).once()}
	switch {
	case len(words) == 0:
	case !p.isCommand(words[0]):
		if len(words) == 1 {
			output.text = words[0].text
		}
	case strings.EqualFold(words[0].text, "join-path"):
		output.text = strings.Join(texts(words[1:]), "/")
	default:
		before := p.flows
		if program := programName(words[0].text); has("iex invoke-expression", program) && len(words) > 1 {
			words = []word{words[0], joined(words[1:])}
		} else if has("del erase rd ri", program) {
			words[0].text = "remove-item"
		}
		p.run(invocation{words: words, input: input, span: all.span})
		output.flows = output.flows.plus(p.flows.since(before))
	}
	return output
}

// isInCommand tells the "=" of "tool --set $key=$value" from that of an assignment or a table's entry.
func (p *powerShell) isInCommand(words []word) bool { return len(words) > 1 && p.isCommand(words[0]) }

// isCommand tells a program from a value, which is run only after the call operator.
func (p *powerShell) isCommand(first word) bool {
	return !strings.ContainsRune(`$"'@([{`, rune(p.text[first.start])) ||
		strings.HasSuffix(strings.TrimRight(p.text[:first.start], " "), "&")
}
