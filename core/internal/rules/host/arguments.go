package host

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillvet/skillvet/core/internal/diag"
	"github.com/skillvet/skillvet/core/internal/hosts"
	"github.com/skillvet/skillvet/core/internal/lint"
	"github.com/skillvet/skillvet/core/internal/markdown"
)

const (
	digits = "0123456789"
	// maxIndexDigits leaves out "$100": Claude Code keeps a placeholder that has no argument, and no one
	// gives a hundred.
	maxIndexDigits = 2
	// cueBytes is how far around a placeholder cues are looked for.
	cueBytes = 80
	// linesShown is how many further places a finding names.
	linesShown = 10
)

var (
	// Words that make "$5" a price, before and after it.
	priceBefore = []string{
		"cost", "costs", "charge", "charges", "pay", "price", "priced", "fee", "budget", "spend", "worth", "~",
	}
	priceAfter = []string{
		"/mo", "/month", "/yr", "/year", "/day", "/hour", "/hr", "/user", "/seat", " per ", " a month", " USD",
		" million", " billion", "+",
	}
	// ownDollars are the languages in which "$1" is a parameter or a match of their own.
	ownDollars = []string{
		"sql", "pgsql", "postgresql", "awk", "perl", "nginx", "javascript", "js", "typescript", "ts", "jsx",
		"tsx", "go", "rust", "swift", "php", "ruby",
	}
)

func accidentalArgument() *lint.Rule {
	return &lint.Rule{
		Name:    "accidental-argument",
		Summary: "the host would overwrite a price, or a script's own $1, with an argument",
		Why: "Claude Code and OpenCode replace $ and a number anywhere in the body when the skill is called with " +
			"enough arguments, so $1.35 becomes a word and .35. A plain $1 is taken as meant. A skill gets one " +
			"finding for its prose and one for its code, which names the other lines.",
		Bad:   lint.ExampleWithText("\nAdd $1.35 of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Good:  lint.ExampleWithText("\nAdd 1.35 USD of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Check: onBody("$", checkArguments, hosts.ClaudeCode, hosts.OpenCode),
	}
}

func checkArguments(p *lint.Pass, b *body, host *hosts.Profile) {
	// Placeholders that are meant count up from $0, $1 or $2 without a gap.
	search := accidentSearch{host: host, highest: '2'}
	for search.highest < '9' && strings.Contains(b.source.Text, "$"+string(search.highest)) &&
		strings.Contains(b.source.Text, "$"+string(search.highest+1)) {
		search.highest++
	}
	if front := p.Unit.Fields(); front != nil {
		search.takesArguments = front.Field("argument-hint") != nil || front.Field("arguments") != nil
	}
	var inProse, inCode []diag.Span
	for i := range b.Blocks {
		block := &b.Blocks[i]
		switch span, found := search.first(block, b.source.Slice(block.Span)); {
		case found && block.Kind == markdown.Code:
			inCode = append(inCode, span)
		case found:
			inProse = append(inProse, span)
		}
	}
	suggestion := "write it without the dollar sign"
	if host.Name == hosts.ClaudeCode {
		suggestion = "put a backslash before the dollar sign"
	}
	reportAccidents(p, host, inProse, suggestion)
	// Every other host would leave a backslash in the code.
	reportAccidents(p, host, inCode, "move the block to a file of its own")
}

func reportAccidents(p *lint.Pass, host *hosts.Profile, spans []diag.Span, suggestion string) {
	if len(spans) == 0 {
		return
	}
	source := p.Unit.Main.Text()
	placeholder, when := source.Slice(spans[0]), "as a command"
	if host.Name == hosts.ClaudeCode {
		index, _ := strconv.Atoi(placeholder[1:])
		when = fmt.Sprintf("with %d or more arguments", index+1)
	}
	message := host.Title + " overwrites " + diag.Quote(placeholder) + " when the skill is called " + when
	var lines []string
	for _, span := range spans[1:min(len(spans), 1+linesShown)] {
		line, _ := source.Position(span.Start)
		lines = append(lines, strconv.Itoa(line))
	}
	if len(spans) > 1+linesShown {
		lines = append(lines, "...")
	}
	switch {
	case len(lines) == 1:
		message += " (more on line " + lines[0] + ")"
	case len(lines) > 1:
		message += " (more on lines " + strings.Join(lines, ", ") + ")"
	}
	p.Report(lint.Issue{Span: spans[0], Claim: placeholder, Message: message, Suggestion: suggestion})
}

// accidentSearch tells the placeholders of one skill from what only looks like them.
type accidentSearch struct {
	host *hosts.Profile
	// highest is the digit of the last placeholder that may be meant.
	highest byte
	// takesArguments outweighs the weaker cues: a block's language, and the words around a price.
	takesArguments bool
}

// first returns the first placeholder of a block that is plainly not meant as one.
func (s accidentSearch) first(block *markdown.Block, text string) (diag.Span, bool) {
	hasOwn := block.Kind == markdown.Code &&
		(!s.takesArguments && slices.Contains(ownDollars, block.Language) || strings.Contains(text, "#!/") ||
			strings.Contains(text, "() {"))
	for at := 0; ; {
		found := strings.IndexByte(text[at:], '$')
		if found < 0 {
			return diag.Span{}, false
		}
		dollar := at + found
		after := strings.TrimLeft(text[dollar+1:], digits)
		at = len(text) - len(after)
		number, before := text[dollar+1:at], text[max(0, dollar-cueBytes):dollar]
		if number == "" || len(number) > maxIndexDigits || after != "" && isWordByte(after[0]) ||
			s.host.Name == hosts.ClaudeCode && strings.HasSuffix(before, `\`) {
			continue
		}
		before = before[strings.LastIndexByte(before, '\n')+1:]
		inAwk := strings.Contains(before, "awk ") && strings.Count(before, "'")%2 == 1
		hasFraction := len(after) > 1 && (after[0] == '.' || after[0] == ',') && strings.IndexByte(digits, after[1]) >= 0
		if hasOwn || inAwk || hasFraction || len(number) > 1 || number[0] > s.highest ||
			!s.takesArguments && readsAsPrice(before, after) {
			return diag.Span{Start: block.Span.Start + dollar, End: block.Span.Start + at}, true
		}
	}
}

func readsAsPrice(before, after string) bool {
	words := strings.Fields(strings.ToLower(before))
	return slices.ContainsFunc(priceAfter, func(cue string) bool {
		// "$1/users" is a path.
		rest, found := strings.CutPrefix(after, cue)
		return found && (rest == "" || !isWordByte(cue[len(cue)-1]) || !isWordByte(rest[0]))
	}) ||
		len(words) > 0 && slices.Contains(priceBefore, words[len(words)-1])
}

func isWordByte(b byte) bool { return b == '_' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }
