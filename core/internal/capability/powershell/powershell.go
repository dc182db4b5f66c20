// Package powershell finds what a PowerShell script can do.
package powershell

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

// maxDepth bounds the brackets that the analyser follows.
const maxDepth = 100

// powerShell judges a script by its command names, and by the .NET methods in capabilityOfMethod.
type powerShell struct {
	*scan.Scanner
	tokens    lex.Tokens
	variables map[string]command.Word
	nesting   int
	// called holds the offset of each token that follows the call operator.
	called map[int]bool
}

// Scan analyses the scanner's text.
func Scan(s *scan.Scanner) *command.Problem {
	tokens, problem := lex.PowerShell(s.Text)
	p := powerShell{Scanner: s, tokens: tokens, variables: map[string]command.Word{}, called: map[int]bool{}}
	for i, token := range tokens {
		if p.tokens.At(i - 1).Is("&") {
			p.called[token.Start] = true
		}
	}
	p.block(0, len(tokens))
	return problem
}

// block analyses the pipelines in a range of tokens, and returns the value of the last.
func (p *powerShell) block(from, to int) command.Word {
	var words []command.Word
	var input, output command.Word
	target := ""
	for i := from; i <= to; i++ {
		token := p.tokens.At(i)
		switch {
		case i == to || token.Kind == lex.End || token.Is("|"):
			if len(words) > 0 {
				output = p.command(words, input)
			}
			words, input = nil, command.Word{}
			if token.Is("|") {
				input = output
			} else if target != "" {
				p.assign(target, output)
				target = ""
			}
		case token.Is("=") && !p.isInCommand(words):
			if len(words) > 0 {
				target = strings.ToLower(p.tokens.At(i - 1).Text)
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

func (p *powerShell) assign(name string, value command.Word) {
	if len(value.Text) > scan.MaxExpansion {
		value.Text = signature.Unknown
	}
	p.variables[name] = value
}

func (p *powerShell) group(open int) command.Word {
	at := diag.Span{Start: p.tokens[open].Start, End: p.tokens[min(p.tokens[open].Partner, len(p.tokens)-1)].End}
	if p.nesting == maxDepth {
		p.Refuse(at)
		return command.Word{Text: signature.Unknown, Span: at}
	}
	p.nesting++
	value := p.block(open+1, p.tokens[open].Partner)
	p.nesting--
	if !p.tokens[open].Is("(") {
		value = command.Word{Text: signature.Unknown}
	}
	value.Span = at
	p.method(open, &value)
	return value
}

// method analyses a .NET call, given the bracket that opens its arguments.
func (p *powerShell) method(open int, value *command.Word) {
	name := p.tokens.At(open - 1)
	if name.Kind != lex.Name || name.End != value.Start {
		return
	}
	method := strings.ToLower(name.Text[strings.LastIndexAny(name.Text, ".:")+1:])
	if strings.HasPrefix(name.Text, "::") {
		class := strings.ToLower(p.tokens.At(open - 3).Text)
		method = class[strings.LastIndexByte(class, '.')+1:] + "::" + method
	}
	at, first := diag.Span{Start: name.Start, End: value.End}, ""
	if argument := p.tokens.At(open + 1); argument.Kind == lex.String || argument.Kind == lex.Name {
		first = p.fill(argument.Text)
	}
	switch does := capabilityOfMethod(method); does {
	case "":
	case capability.Network:
		p.Add(capability.Network, signature.HostOfURL(first), at)
		value.Marks |= scan.DownloadMarks(signature.ConcernOf(first))
	case capability.DynamicCode:
		if !p.RunsHiddenCode(command.PowerShell, *value, at) {
			p.Add(capability.DynamicCode, "eval", at)
		}
	case capability.Persistence:
		p.Add(capability.Persistence, "environment variable", at)
	default:
		p.Add(does, first, at)
	}
	if method == "convert::frombase64string" {
		value.Marks |= p.Decode(first)
	}
	if value.Text = signature.Unknown; strings.HasPrefix(method, "path::gettemp") {
		value.Text = signature.Temporary
	}
}

func capabilityOfMethod(name string) capability.Name {
	switch name {
	case "downloadstring", "downloadfile", "downloaddata", "uploadstring", "uploadfile", "uploaddata",
		"getasync", "getstringasync", "postasync", "sendasync", "webrequest::create":
		return capability.Network
	case "file::writealltext", "file::writeallbytes", "file::writealllines", "file::appendalltext", "file::create":
		return capability.FSWrite
	case "file::delete", "directory::delete":
		return capability.FSDelete
	case "environment::getenvironmentvariable":
		return capability.Env
	case "environment::setenvironmentvariable":
		return capability.Persistence
	case "scriptblock::create", "assembly::load":
		return capability.DynamicCode
	}
	return ""
}

func (p *powerShell) word(i int) command.Word {
	token := p.tokens[i]
	value := command.Word{Text: token.Text, Span: diag.Span{Start: token.Start, End: token.End}}
	p.NoteLiteral(value.Span)
	if !strings.Contains(token.Text, "$") || p.Text[token.Start] == '\'' ||
		strings.HasPrefix(p.Text[token.Start:], "@'") {
		return value
	}
	if !p.tokens.At(i + 1).Is("=") {
		lower := strings.ToLower(token.Text)
		for _, rest := range strings.Split(lower, "$env:")[1:] {
			name := strings.ToUpper(rest[:identifierLength(rest)])
			if signature.WellKnownValue(name) == signature.Unknown && name != "PATH" {
				p.Add(capability.Env, name, value.Span)
			}
		}
		value.Marks = p.variables[strings.TrimSuffix(lower, ".content")].Marks
	}
	start, end := strings.Index(token.Text, "$("), strings.LastIndexByte(token.Text, ')')
	if start >= 0 && start < end {
		value.Marks = p.MarksOf(func() { p.subexpressions(token.Text[start:end+1], value.Span) })
	}
	value.Text = p.fill(token.Text)
	return value
}

// subexpressions analyses a string's subexpressions. The text between two of them need not be code.
func (p *powerShell) subexpressions(text string, at diag.Span) {
	depth, start := 0, 0
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '(' && (depth > 0 || text[i-1] == '$'):
			if depth++; depth == 1 {
				start = i + 1
			}
		case text[i] == ')' && depth > 0:
			if depth--; depth == 0 && strings.Contains(text[start:i], " ") {
				p.Embed(command.PowerShell, text[start:i], at, false)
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
		value := signature.WellKnownValue(strings.ToUpper(name[:length]))
		if known, ok := p.variables["$"+strings.ToLower(name[:length])]; ok && !isEnv &&
			filled.Len() < scan.MaxExpansion {
			value = known.Text
		} else if strings.EqualFold(name, "profile") {
			value = "Microsoft.PowerShell_profile.ps1"
		} else if strings.EqualFold(name, "null") {
			value = signature.InMemory
		}
		filled.WriteString(value + name[length:])
	}
	return filled.String()
}

func identifierLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"))
}

// command analyses one stage of a pipeline and returns its output.
func (p *powerShell) command(words []command.Word, input command.Word) command.Word {
	all := scan.Joined(words)
	for i, each := range words {
		if has("> >> 2> *>", each.Text) && i+1 < len(words) {
			p.Add(capability.FSWrite, words[i+1].Text, all.Span)
			words = words[:i]
			break
		}
	}
	if len(words) > 1 && has("return throw", words[0].Text) {
		words = words[1:]
	}
	output := command.Word{Text: signature.Unknown, Span: all.Span, Marks: all.Marks | input.Marks}
	switch {
	case len(words) == 0:
	case !p.isCommand(words[0]):
		// A call such as [IO.Path]::GetTempPath() is several words, of which the last has the value.
		if last := words[len(words)-1].Text; len(words) == 1 || last == signature.Temporary {
			output.Text = last
		}
	case strings.EqualFold(words[0].Text, "join-path"):
		output.Text = strings.Join(command.Texts(words[1:]), "/")
	default:
		if program := command.ProgramName(words[0].Text); has("iex invoke-expression", program) && len(words) > 1 {
			words = []command.Word{words[0], scan.Joined(words[1:])}
		} else if has("del erase rd ri", program) {
			words[0].Text = "remove-item"
		}
		output.Marks |= p.MarksOf(func() { p.Run(scan.Invocation{Words: words, Input: input, Span: all.Span}) })
	}
	return output
}

// isInCommand tells the "=" of "tool --set $key=$value" from that of an assignment or a table's entry.
func (p *powerShell) isInCommand(words []command.Word) bool {
	return len(words) > 1 && p.isCommand(words[0])
}

// isCommand tells a program from a value, which is run only after the call operator.
func (p *powerShell) isCommand(first command.Word) bool {
	return !strings.ContainsRune(`$"'@([{`, rune(p.Text[first.Start])) || p.called[first.Start]
}

func has(list, word string) bool { return literal.InList(list, word) }
