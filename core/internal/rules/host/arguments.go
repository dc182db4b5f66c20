package host

import (
	"fmt"
	"iter"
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
	// maxIndexDigits leaves out "$100" for Claude Code, which keeps a placeholder that has no argument.
	// No one gives a hundred.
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
			"enough arguments, so the $1 of $1.35 becomes the user's word. OpenCode erases one that has no " +
			"argument, even $100 or the $5 of $5M. A plain $1 is left alone. It is only info where Claude Code " +
			"would need more than ten arguments, or only a comment in code would change. A skill gets one finding " +
			"for its prose and one for its code.",
		Bad:   lint.ExampleWithText("\nAdd $1.35 of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Good:  lint.ExampleWithText("\nAdd 1.35 USD of postage to each order.\n").Using("--host", hosts.ClaudeCode),
		Check: onBody("$", checkArguments, hosts.ClaudeCode, hosts.OpenCode),
	}
}

func checkArguments(p *lint.Pass, b *body, host *hosts.Profile) {
	for _, inCode := range []bool{false, true} {
		found := findAccidents(p, b, host, inCode)
		// OpenCode erases what Claude Code would leave alone.
		if host.Name != hosts.OpenCode && isTarget(p, hosts.OpenCode) && !slices.ContainsFunc(found, isHarmful) {
			if more := findAccidents(p, b, hosts.Named([]string{hosts.OpenCode})[0], inCode); len(more) > 0 {
				found = more
			}
		}
		if len(found) > 0 {
			reportAccidents(p, found, inCode)
		}
	}
}

// accident is a placeholder that its author did not mean as one.
type accident struct {
	diag.Span
	host  *hosts.Profile
	block *markdown.Block
	// harmless says that it takes more than ten arguments to overwrite, or that it stands in a comment.
	harmless bool
}

func isHarmful(a accident) bool { return !a.harmless }

// findAccidents searches either the code blocks or all the others.
func findAccidents(p *lint.Pass, b *body, host *hosts.Profile, inCode bool) (found []accident) {
	// Placeholders that are meant count up from $0, $1 or $2 without a gap.
	search := accidentSearch{host: host, highest: '2'}
	for search.highest < '9' && strings.Contains(b.source.Text, "$"+string(search.highest)) &&
		strings.Contains(b.source.Text, "$"+string(search.highest+1)) {
		search.highest++
	}
	if front := p.Unit.Fields(); front != nil {
		search.takesArguments = front.Field("argument-hint") != nil || front.Field("arguments") != nil
	}
	for i := range b.Blocks {
		if block := &b.Blocks[i]; (block.Kind == markdown.Code) == inCode {
			found = slices.AppendSeq(found, search.in(block, b.source.Slice(block.Span)))
		}
	}
	return found
}

// reportAccidents reports the first accident, and names the line of the first in each further block.
func reportAccidents(p *lint.Pass, found []accident, inCode bool) {
	source, first := p.Unit.Main.Text(), found[0]
	placeholder, when := source.Slice(first.Span), "as a command"
	issue := lint.Issue{Span: first.Span, Claim: placeholder, Suggestion: "write it without the dollar sign"}
	if first.host.Name == hosts.ClaudeCode {
		index, _ := strconv.Atoi(placeholder[1:])
		when = fmt.Sprintf("with %d or more arguments", index+1)
		issue.Suggestion = "put a backslash before the dollar sign"
	}
	if inCode {
		// Every other host would leave a backslash in the code.
		issue.Suggestion = "move the block to a file of its own"
	}
	message := first.host.Title + " overwrites " + diag.Quote(placeholder) + " when the skill is called " + when
	switch worst := slices.IndexFunc(found, isHarmful); {
	case worst < 0:
		issue.AtMost = diag.Info
	case worst > 0:
		message += fmt.Sprintf(", and also %s on line %d", diag.Quote(source.Slice(found[worst].Span)),
			source.LineNumber(found[worst].Start))
	}
	spans := slices.CompactFunc(found, func(a, b accident) bool { return a.block == b.block })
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
	issue.Message = message
	p.Report(issue)
}

// accidentSearch tells the placeholders of one skill from what only looks like them.
type accidentSearch struct {
	host *hosts.Profile
	// highest is the digit of the last placeholder that may be meant.
	highest byte
	// takesArguments outweighs the weaker cues: a block's language, and the words around a price.
	takesArguments bool
}

// in yields the placeholders of a block that are plainly not meant as such.
func (s accidentSearch) in(block *markdown.Block, text string) iter.Seq[accident] {
	isCode, isClaude := block.Kind == markdown.Code, s.host.Name == hosts.ClaudeCode
	hasOwn := isCode && (!s.takesArguments && slices.Contains(ownDollars, block.Language) ||
		strings.Contains(text, "#!/") || strings.Contains(text, "() {"))
	return func(yield func(accident) bool) {
		for at := 0; strings.Contains(text[at:], "$"); {
			dollar := at + strings.IndexByte(text[at:], '$')
			after := strings.TrimLeft(text[dollar+1:], digits)
			at = len(text) - len(after)
			number, before := text[dollar+1:at], text[max(0, dollar-cueBytes):dollar]
			inWord := after != "" && isWordByte(after[0])
			if number == "" || isClaude && (len(number) > maxIndexDigits || inWord || strings.HasSuffix(before, `\`)) {
				continue
			}
			before = before[strings.LastIndexByte(before, '\n')+1:]
			if !hasOwn && !s.isAccident(before, number, after) {
				continue
			}
			span := diag.Span{Start: block.Span.Start + dollar, End: block.Span.Start + at}
			if !yield(accident{span, s.host, block, isClaude && len(number) > 1 || isCode && endsInComment(before)}) {
				return
			}
		}
	}
}

func (s accidentSearch) isAccident(before, number, after string) bool {
	inAwk := strings.Contains(before, "awk ") && strings.Count(before, "'")%2 == 1
	hasFraction := len(after) > 1 && (after[0] == '.' || after[0] == ',') && strings.IndexByte(digits, after[1]) >= 0
	// As in "$2M" and "$1k".
	hasScale := after != "" && strings.IndexByte("kKMB", after[0]) >= 0 && (len(after) == 1 || !isWordByte(after[1]))
	return inAwk || hasFraction || hasScale || len(number) > 1 || number[0] > s.highest ||
		!s.takesArguments && readsAsPrice(before, after)
}

// endsInComment reports whether the start of a line of code opens a comment, outside any quotes.
func endsInComment(line string) bool {
	for _, opener := range []string{" // ", " # "} {
		if code, _, found := strings.Cut(" "+line, opener); found && strings.Count(code, `"`)%2 == 0 &&
			strings.Count(code, "'")%2 == 0 {
			return true
		}
	}
	return false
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
