package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillvet/skillvet/core/internal/capability/lex"
	"github.com/skillvet/skillvet/core/internal/literal"
)

// Parser is a closed argparse parser: one whose script spells out every name that it accepts.
type Parser struct {
	// Flags holds the flags of the parser and all its subcommands, and Subcommands their names. Each
	// maps to the rest of the call that declares it.
	Flags, Subcommands map[string]string
	// TakesSubcommandFirst tells that a first argument that is no flag must be a subcommand.
	TakesSubcommandFirst bool

	sortedFlags []string
}

// openers are the names by which a parser comes to accept what its script does not spell out.
const openers = "parse_known_args parse_known_intermixed_args REMAINDER PARSER fromfile_prefix_chars " +
	"prefix_chars _actions _add_action _option_string_actions"

// Argparse returns the parser of a Python script, or nil unless it has one that is closed.
func Argparse(text string) *Parser {
	if !strings.Contains(text, "ArgumentParser") {
		return nil
	}
	tokens, problem := lex.Python(text)
	if problem != nil {
		return nil
	}
	r := &parserReader{
		Parser:       Parser{Flags: map[string]string{"-h": "", "--help": ""}, Subcommands: map[string]string{}},
		pythonTokens: pythonTokens{text, tokens}, functions: map[string]bool{}, madeBy: map[string]string{},
	}
	for i, token := range tokens {
		if token.Is("def") {
			r.functions[r.at(i+1).Text] = true
		}
	}
	for i := range tokens {
		if tokens[i].Kind == lex.Name && !r.readUse(i) {
			return nil
		}
	}
	if r.parsers == 0 || !r.parses {
		return nil
	}
	if strings.Contains(text, "argv") {
		r.acceptLiterals()
	}
	r.TakesSubcommandFirst = len(r.Subcommands) > 0 && r.parsers == 1 && !r.hasOwnOperands
	r.sortedFlags = slices.Sorted(maps.Keys(r.Flags))
	return &r.Parser
}

// Accepts reports whether the parser takes a flag, written without its value. Like argparse, it
// allows a long flag to be cut short, and a short one to run into the next or into its value.
func (p *Parser) Accepts(flag string) bool {
	_, isShort := p.Flags[flag[:min(len(flag), len("-x"))]]
	next, _ := slices.BinarySearch(p.sortedFlags, flag)
	return isShort || next < len(p.sortedFlags) && strings.HasPrefix(p.sortedFlags[next], flag)
}

type parserReader struct {
	Parser
	pythonTokens
	// functions are those that the script defines.
	functions map[string]bool
	// madeBy holds, for each variable, the function whose result it was last given so far.
	madeBy map[string]string

	parsers                int
	parses, hasOwnOperands bool
}

// readAssignment takes in "name = a.b(...)" at a token.
func (r *parserReader) readAssignment(i int) {
	last := i + 2
	for r.at(last + 1).Is(".") {
		last += 2
	}
	if r.at(last).Kind == lex.Name && r.at(last+1).Is("(") {
		// In "name: Type = ...", the variable stands before its type.
		for typed := i; typed > i-maxTypeTokens && r.at(typed).Kind != lex.End; typed-- {
			if r.at(typed).Is(":") && r.at(typed-1).StartsLine && r.at(typed-1).Kind == lex.Name && !r.at(typed+1).StartsLine {
				i = typed - 1
				break
			}
		}
		r.madeBy[r.tokens[i].Text] = r.at(last).Text
	}
}

// maxTypeTokens is the length of ": argparse.ArgumentParser".
const maxTypeTokens = 4

// parserMakers return a parser, or something that adds to one.
const parserMakers = "ArgumentParser add_parser add_subparsers add_argument_group add_mutually_exclusive_group"

func (r *parserReader) isParser(variable string) bool {
	return literal.InList(parserMakers, r.madeBy[variable])
}

// readUse takes in the name at a token, and reports whether the parser is still closed.
func (r *parserReader) readUse(i int) bool {
	name := r.tokens[i].Text
	switch {
	case literal.InList(openers, name):
		return false
	case name == "argv" && r.at(i-1).Is("."):
		return r.onlyReadsArgv(i)
	case r.at(i + 1).Is("="):
		r.readAssignment(i)
		return true
	case !r.at(i + 1).Is("("):
		// A method that is put in a variable may be called with any name.
		return !r.at(i-1).Is(".") || name != "add_argument" && name != "add_parser" || r.at(i+1).Is(".")
	case r.at(i - 1).Is("def"):
		return name != "parse_args" || !r.at(i+2).Is("self") || !strings.Contains(r.text, "ArgumentParser)")
	}
	arguments := r.arguments(i + 1)
	switch name {
	case "ArgumentParser":
		r.parsers++
		return keyword(arguments, "parents") == nil || r.areOwnParsers(keyword(arguments, "parents"))
	case "add_argument":
		return r.addArgument(i, arguments)
	case "add_parser":
		return r.addSubcommand(arguments)
	case "parse_args", "parse_intermixed_args":
		if r.at(i - 1).Is(".") {
			r.parses = true
			return r.isOwnParser(i-2) && !slices.ContainsFunc(arguments, isFiltered)
		}
	}
	// A function from another module may add to a parser that it is given.
	return r.functions[name] || !slices.ContainsFunc(arguments, func(argument []lex.Token) bool {
		last := argument[len(argument)-1]
		return (len(argument) == 1 || len(argument) == 3 && argument[1].Is("=")) &&
			last.Kind == lex.Name && r.isParser(last.Text)
	}) || name == "set_defaults" || name == "autocomplete"
}

// isFiltered reports whether a parser is given a list that the script has picked from its arguments.
func isFiltered(argument []lex.Token) bool {
	return slices.ContainsFunc(argument, func(t lex.Token) bool { return t.Is("for") })
}

// onlyReadsArgv reports whether a use of sys.argv leaves all the arguments to the parser.
func (r *parserReader) onlyReadsArgv(i int) bool {
	next := r.at(i + 1)
	if next.Is("[") {
		next = r.at(next.Partner + 1)
		if slice := r.at(i + 3).Is(":"); slice && r.at(i+2).Text != "1" || r.at(i+2).Is(":") {
			return false
		}
	}
	return !next.Is("=") && !next.Is("+=") && (!next.Is(".") || !literal.InList("pop remove insert", r.at(i+2).Text))
}

// isOwnParser reports whether the expression that ends at a token is a parser that this script built.
func (r *parserReader) isOwnParser(end int) bool {
	isOwn := func(function string) bool { return function == "ArgumentParser" || r.functions[function] }
	if r.at(end).Is(")") {
		return isOwn(r.at(r.at(end).Partner - 1).Text)
	}
	return isOwn(r.madeBy[r.at(end).Text])
}

// areOwnParsers reports whether a list holds only parsers that this script built.
func (r *parserReader) areOwnParsers(list []lex.Token) bool {
	return !slices.ContainsFunc(list, func(t lex.Token) bool { return t.Kind == lex.Name && !r.isParser(t.Text) })
}

func (r *parserReader) addArgument(i int, arguments [][]lex.Token) bool {
	names := 0
	for names < len(arguments) && len(arguments[names]) == 1 && arguments[names][0].Kind == lex.String {
		names++
	}
	rest := arguments[names:]
	if len(rest) > 0 && !isKeyword(rest[0]) && (names == 0 || !isKeywordMap(rest[0])) {
		return false // A name is computed.
	}
	if count := keyword(rest, "nargs"); len(count) == 1 && strings.HasSuffix(count[0].Text, "...") {
		return false
	}
	action := keyword(rest, "action")
	for _, argument := range arguments[:names] {
		name := argument[0].Text
		if !strings.HasPrefix(name, "-") {
			r.hasOwnOperands = r.hasOwnOperands || r.mayBeTopParser(r.at(i-2))
			continue
		}
		r.Flags[name] = r.spell(rest)
		// An action of its own, such as BooleanOptionalAction, may add the opposite flag.
		if len(action) > 0 && action[0].Kind != lex.String && strings.HasPrefix(name, "--") {
			r.Flags["--no-"+name[2:]] = ""
		}
	}
	return true
}

// mayBeTopParser reports whether the receiver of a call is not known to be a subcommand's parser.
func (r *parserReader) mayBeTopParser(receiver lex.Token) bool {
	if receiver.Is(")") {
		return !r.at(receiver.Partner - 1).Is("add_parser")
	}
	return r.madeBy[receiver.Text] != "add_parser"
}

func (r *parserReader) addSubcommand(arguments [][]lex.Token) bool {
	if parents := keyword(arguments, "parents"); len(arguments) == 0 || !r.areOwnParsers(parents) {
		return false
	}
	for _, token := range slices.Concat(arguments[0], keyword(arguments, "aliases")) {
		switch token.Kind {
		case lex.String:
			r.Subcommands[token.Text] = r.spell(arguments[1:])
		case lex.Name:
			r.hasOwnOperands = true // The flags are still known, but not the subcommands.
		default:
		}
	}
	return true
}

// acceptLiterals allows for a script that looks at its arguments before its parser does.
func (r *parserReader) acceptLiterals() {
	for i, token := range r.tokens {
		if token.Kind != lex.String {
			continue
		}
		if flag := strings.TrimSuffix(token.Text, "="); isFlag(flag) {
			r.Flags[flag] += ""
		} else if len(r.Subcommands) > 0 && r.at(i+1).Is("in") {
			r.Subcommands[token.Text] += ""
		}
	}
	// With "argv[1] not in COMMANDS" the script picks a subcommand itself.
	for i, token := range r.tokens {
		if token.Is("argv") && r.at(i+1).Is("[") && r.at(i+3).Is("]") {
			r.hasOwnOperands = r.hasOwnOperands || r.at(i+2).Text != "0" || !r.at(i-1).Is(".")
		}
	}
}
